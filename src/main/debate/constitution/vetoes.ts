import type { Terms } from '../../../shared/debate/events';
import type { Dossier, FactIndex } from '../../../shared/dossier/dossier';
import { formatPercent, plural } from '../../../shared/figures';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
import type { CheckedText } from '../../../shared/debate/statement';
import { DAY_MS, describeDuration, isoTime } from '../../../shared/time';
import { timeframeMs } from '../../../shared/timeframe';
import type { Article, Plan } from '../../../shared/debate/verdict';
import { roundTo } from '../../analysis/statistics';
import { forecastToPlanBy } from './exit-plan';

export type Finding = Pick<Article, 'result' | 'detail'>;

function freshData({ asOf, bars, timeframe, instrument }: Dossier, rules: Rules): Finding {
  const ageMs = Date.parse(asOf) - Date.parse(bars.lastClosedAt);
  const allowedMs =
    instrument.assetClass === 'crypto'
      ? rules.staleCryptoBars * timeframeMs(timeframe)
      : timeframeMs(timeframe) + rules.staleStockDays * DAY_MS;
  const detail = `the last bar closed ${ageMs === 0 ? 'at' : `${describeDuration(ageMs)} before`} the as-of time`;
  return ageMs <= allowedMs
    ? { result: 'passed', detail }
    : { result: 'vetoed', detail: `${detail}, and the limit is ${describeDuration(allowedMs)}` };
}

/** Whether the dossier's prices are too old to trade on at that time. */
export function isStaleAt(dossier: Dossier, rules: Rules, atMs: number): boolean {
  return freshData({ ...dossier, asOf: isoTime(atMs) }, rules).result === 'vetoed';
}

export function liveMarket(dossier: Dossier, { rules, oldPrices }: Terms): Finding {
  const { halted, last } = dossier.bars;
  if (halted) {
    return {
      result: 'vetoed',
      detail: `the market looks halted, as its last ${halted === 1 ? 'bar stands' : `${halted} bars stand`} at one price`,
    };
  }
  if (!oldPrices) return freshData(dossier, rules);
  return { result: 'not-applicable', detail: `the verdict is about ${last.slice(0, 10)}, not today` };
}

/**
 * In percent: one standard deviation over the horizon, or the last month's trend carried on if that is more.
 * The deviation is the forecast's, or else the last month's. The ATR stands in where there are too few days for those.
 */
function likelyMove(facts: FactIndex, dossier: Dossier, { rules, horizonDays }: Terms): number | undefined {
  const [volatility, month = 0, atr, close] = ['volatility.30d', 'change.30d', 'atr.14', 'price.close'].map(
    (id) => facts.get(id)?.value,
  );
  const forecast = forecastToPlanBy(dossier, rules);
  const trend = (Math.abs(month) * horizonDays) / 30;
  if (forecast) return Math.max(100 * forecast.volatility, trend);
  if (volatility !== undefined) return Math.max(volatility * Math.sqrt(horizonDays / 365), trend);
  if (atr === undefined || close === undefined) return undefined;
  return ((100 * atr) / close) * Math.sqrt((horizonDays * DAY_MS) / timeframeMs(dossier.timeframe));
}

/** The veto of a trade that would end, at its horizon or sooner at its stop or target, before it had paid its costs. */
export function withinCosts(
  plan: Plan | null,
  facts: FactIndex,
  dossier: Dossier,
  terms: Terms,
): Finding | null {
  const [{ roundTripCost }, { horizonDays }] = [terms.rules, terms];
  const away = (price: number, { entry }: Plan): number => (100 * Math.abs(price - entry)) / entry;
  const moves: [what: string, size: number | null | undefined][] = [
    [`the likely move in ${plural(horizonDays, 'day')}`, likelyMove(facts, dossier, terms)],
    ['the move to the target', plan && away(plan.target, plan)],
    ['the move to the stop', plan && away(plan.stop, plan)],
  ];
  const [what, size] = moves.find(([, move]) => (move ?? Infinity) <= roundTripCost) ?? [];
  if (typeof size !== 'number') return null;
  return {
    result: 'vetoed',
    detail: `${what} is ${formatPercent(size)}, within the ${roundTripCost}% that it costs to buy and sell`,
  };
}

export function soundEvidence(winningPoints: readonly CheckedText[], rules: Rules): Finding {
  const withFigures = winningPoints.filter(({ marks }) => marks.length > 0);
  if (withFigures.length === 0)
    return { result: 'unchecked', detail: 'the winning side gave no figure to check' };
  const verified = withFigures.filter(({ check }) => check === 'verified').length;
  return {
    result: verified * 100 >= withFigures.length * rules.verifiedShare ? 'passed' : 'vetoed',
    detail: `${verified} of the winning side's ${withFigures.length} points with figures ${verified === 1 ? 'is' : 'are'} verified`,
  };
}

export function varLimit({ instrument }: Pick<Dossier, 'instrument'>, rules: Rules): number {
  return instrument.assetClass === 'crypto' ? rules.cryptoVarLimit : rules.stockVarLimit;
}

/** Article 4, and the share of a purchase's size that it leaves. The textbook's rules veto where the default ones cut. */
export function bearableVar(facts: FactIndex, dossier: Dossier, rules: Rules): Finding & { leaves: number } {
  const [valueAtRisk, limit] = [facts.get('var.1d')?.value, varLimit(dossier, rules)];
  if (valueAtRisk === undefined)
    return { result: 'unchecked', detail: 'there are no daily returns to find VaR from', leaves: 1 };
  const worse = roundTo(valueAtRisk, 9) < limit;
  const detail = `1-day VaR of ${formatPercent(valueAtRisk)} is ${worse ? 'worse than' : 'within'} the limit of ${limit}%`;
  if (!worse || isTextbook(rules)) return { result: worse ? 'vetoed' : 'passed', detail, leaves: 1 };
  const leaves = limit / valueAtRisk;
  return {
    result: 'reduced',
    detail: `${detail}, so the size is cut by ${formatPercent(100 - 100 * leaves)}`,
    leaves,
  };
}
