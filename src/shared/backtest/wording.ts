import { ODDS_HEADINGS, oddsCells } from '../debate/odds-cells';
import { formatDecimal, formatNumber, formatPercent, listed, plural, signed } from '../figures';
import { describeEstimate } from '../model-wording';
import { costsSchema } from '../record/costs';
import { FORMAT_NAMES } from '../debate/seats';
import { DEFAULT_CAPITAL } from './request';
import type { Switch } from './switches';
import type { AssetResult, BacktestPlan, BacktestSummary, DecisionRow, Headline } from './views';

const NONE = '–';

export const SWITCH_NAMES: Record<Switch, string> = {
  regime: 'regime calibration',
  learning: 'learning',
  rounds: 'debate rounds',
  constitution: 'the constitution',
};

export const RESULT_NAMES: Record<DecisionRow['result'], string> = {
  right: 'Right',
  wrong: 'Wrong',
  hold: 'No call',
  unscored: 'Not scored',
  failed: 'Failed',
};

export const share = (fraction: number | null): string =>
  fraction === null ? NONE : formatPercent(fraction * 100);
export const gain = (fraction: number | null): string => (fraction === null ? NONE : signed(share(fraction)));
export const counted = (count: number): string => formatNumber(count, 0);

export function labelOf({ kind }: BacktestPlan): string {
  return kind === 'rules-replay'
    ? 'replayed with rules'
    : 'replayed with a model, which may remember what happened';
}

export function titleOf({ assets }: BacktestPlan): string {
  const names = assets.map(({ name }) => name);
  return listed(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names);
}

export function periodOf({ assets }: BacktestPlan): string {
  const dates = assets.flatMap(({ from, to }) => [from.slice(0, 10), to.slice(0, 10)]).sort();
  return `${dates[0]} to ${dates.at(-1)}`;
}

/** The formats, the voices and whatever was turned off. A run that names no rules is from before there was a choice. */
export function variantOf({ assets, models, options }: BacktestPlan): string {
  const { rules = 'textbook', off = [], blind, shorts } = options;
  return [
    listed([...new Set(assets.map(({ format }) => FORMAT_NAMES[format]))]),
    models.length > 0 ? listed(models) : 'rule agents',
    ...(rules === 'textbook' ? ['textbook rules'] : []),
    ...(blind ? ['blind'] : []),
    ...(shorts ? ['with shorts'] : []),
    ...(off.length > 0 ? [`without ${listed(off.map((name) => SWITCH_NAMES[name]))}`] : []),
  ].join(', ');
}

export function describeTerms(plan: BacktestPlan): string {
  const { assets, options } = plan;
  const { feeBps, slippageBps } = costsSchema.parse(options);
  const each = (field: 'every' | 'horizonDays'): string =>
    [...new Set(assets.map((asset) => asset[field]))].sort((a, b) => a - b).join(' or ');
  const pace = each('every') === '1' ? 'every bar' : `every ${each('every')} bars`;
  const sleeves = assets.length > 1 ? ` in ${assets.length} equal sleeves` : '';
  return `${periodOf(plan)}. ${variantOf(plan)}. A decision ${pace}, scored after ${each('horizonDays')} days. Capital of ${formatDecimal(options.capital ?? DEFAULT_CAPITAL)}${sleeves}; ${feeBps} bp fees and ${slippageBps} bp slippage a fill.`;
}

export function describeCost({ planned, estimate }: BacktestPlan): string {
  if (!estimate) return `${plural(planned, 'decision')} by rule agents, which cost nothing.`;
  return `${plural(planned, 'debate')}. ${describeEstimate(estimate)}`;
}

export function describeProgress({ decided, planned }: BacktestSummary): string {
  return `${counted(decided)} of ${plural(planned, 'decision')}`;
}

export function describeCounts({ decisions, calls, failed, unscored }: Headline): string {
  const parts = [
    `${plural(calls, 'scored call')} to buy or sell`,
    `${counted(decisions - calls - failed - unscored)} to hold`,
    ...(unscored > 0 ? [`${counted(unscored)} not scored, as the prices do not cover the horizon`] : []),
    ...(failed > 0 ? [`${counted(failed)} failed, with no verdict`] : []),
  ];
  return `${plural(decisions, 'decision')}: ${parts.join('; ')}.`;
}

/** It says how much was invested, or a shallow fall that came from sitting in cash would read as skill. */
export function describeReturn({ return: own, maxDrawdown, exposure, baselines }: Headline): string {
  const { buyAndHold } = baselines;
  if (own === null) return 'No bar was left to trade on.';
  const invested = exposure ? ` On average the verdicts kept ${share(exposure)} of the money invested.` : '';
  return `Trading them returned ${gain(own)} after costs, with a deepest fall of ${share(maxDrawdown)}; buy and hold returned ${gain(buyAndHold.return)}, with ${share(buyAndHold.maxDrawdown)}.${invested}`;
}

export const INTERVAL_HEADING = '95% interval';

export const ASSET_HEADINGS = [
  'Asset',
  'Decisions',
  'Calls',
  'Right',
  INTERVAL_HEADING,
  'Always BUY',
  'Return',
  'Buy and hold',
  'Sharpe',
  'Drawdown',
];

export function assetCells(result: AssetResult): string[] {
  const { interval, baselines, sharpe } = result;
  return [
    result.name,
    counted(result.decisions),
    counted(result.calls),
    share(result.hitRate),
    interval ? `${share(interval.low)} to ${share(interval.high)}` : NONE,
    share(baselines.alwaysBuy.hitRate),
    gain(result.return),
    gain(baselines.buyAndHold.return),
    sharpe === null ? NONE : formatNumber(sharpe),
    share(result.maxDrawdown),
  ];
}

/** A daily or longer bar is decided at the end of a day, which needs no time. */
export function momentOf(asOf: string, isIntraday: boolean): string {
  return isIntraday ? asOf.slice(0, 16) : asOf.slice(0, 10);
}

/** A backtest's cap on an asset is its whole sleeve, so a position is a share of that. */
export const DECISION_HEADINGS = [
  'As of',
  'Verdict',
  ...Object.values(ODDS_HEADINGS),
  'Of sleeve',
  'Regime',
  'Move',
  'Result',
];
/** The places in that list of the columns that hold figures. */
export const DECISION_FIGURES = [2, 3, 4, 5, 6, 8];

export function decisionCells(row: DecisionRow, isIntraday: boolean): string[] {
  return [
    momentOf(row.asOf, isIntraday),
    row.verdict ?? NONE,
    ...Object.values(oddsCells(row)),
    row.position === null ? NONE : formatPercent(row.position),
    row.regime ?? NONE,
    gain(row.change),
    row.failure ? `Failed: ${row.failure}` : RESULT_NAMES[row.result],
  ];
}

/** An unadjusted split reads as a crash, which makes nearly any trading look better than holding. */
export function describeJumps({ assets }: Pick<BacktestPlan, 'assets'>): string[] {
  return assets.flatMap(({ name, jumps }) =>
    jumps
      ? `${name} jumps on ${listed(jumps)} as if at a split. If it was one, the returns and hit rates here are wrong, buy and hold's too; use prices that are adjusted for splits.`
      : [],
  );
}
