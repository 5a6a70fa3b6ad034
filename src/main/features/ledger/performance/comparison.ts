import type { Comparison, Gap } from '../../../../shared/paper/performance';
import { change } from '../../../../shared/paper/wording';
import { mean } from '../../../analysis/statistics';
import { meanEstimate } from '../../record/statistics/bootstrap';
import type { Sleeve } from '../ledger';
import { barReturn, equityAt, summed } from './combine';
import { at, dayEnds, returnsBetween } from './curve';
import { periodsPerYear, LEAST_YEAR_MS, spanOf } from './figures';

/** Fewer make too few blocks for a bootstrap to mean anything. */
const LEAST_DAYS = 60;
/** A holding lasts, so neighbouring days are resampled together, in blocks of one to four weeks. */
const LINKED_DAYS = 7;
const TOO_EARLY = `It is too early to tell the gap to buy and hold from luck: that needs ${LEAST_DAYS} days of returns.`;
/** A gap smaller than this is the float's rounding. */
const LEAST_GAP = 1e-9;

/** The running profit that a sleeve would have made if every bar had met it holding its average share. */
function untimedProfit(sleeve: Sleeve): Float64Array {
  const shares = Array.from(sleeve.equity, (equity, bar) =>
    equity > 0 ? at(sleeve.invested, bar) / equity : 0,
  );
  const usual = mean(shares);
  let profit = 0;
  return sleeve.equity.map(
    (_, bar) =>
      (profit +=
        usual * Math.max(0, equityAt(sleeve, sleeve, bar - 1)) * barReturn(sleeve, sleeve.buyAndHold, bar)),
  );
}

const sideOf = ({ low, high }: Gap): number => (low > LEAST_GAP ? 1 : high < -LEAST_GAP ? -1 : 0);

function wordsFor(growth: Gap, timing: Gap, per: Comparison['per']): string {
  const stated = ({ estimate, low, high }: Gap): string =>
    `${change(estimate)} ${per === 'year' ? 'a year' : 'over the run'} (95% interval ${change(low)} to ${change(high)})`;
  const against = [
    "which can't be told from luck",
    'ahead by more than luck explains',
    'behind by more than luck explains',
  ];
  const timed = [
    sideOf(growth) === 1
      ? 'so the lead may come only from holding less, and is no sign of skill'
      : 'which is no sign of skill',
    'better than luck explains on these prices',
    'worse than luck explains',
  ];
  return `Log growth against buy and hold: ${stated(growth)}, ${against.at(sideOf(growth))}. Timing, against holding the same average share throughout: ${stated(timing)}, ${timed.at(sideOf(timing))}.`;
}

/** Cash beats buy and hold in any falling market, so the timing is measured apart from how much was held. */
export function compare(
  sleeves: readonly Sleeve[],
  times: Float64Array,
  equity: Record<'strategy' | 'buyAndHold', Float64Array>,
): Comparison {
  const per = spanOf(times) >= LEAST_YEAR_MS ? 'year' : 'run';
  const without = (words: string): Comparison => ({ per, growth: null, timing: null, words });
  const days = dayEnds(times);
  if (sleeves.every(({ fills }) => fills.length === 0)) {
    return without(
      "Nothing was traded, so any gap to buy and hold is the market's doing and no sign of skill.",
    );
  }
  if (days.length <= LEAST_DAYS) return without(TOO_EARLY);
  const [own, held] = [returnsBetween(equity.strategy, days), returnsBetween(equity.buyAndHold, days)];
  if (!own || !held) return without('Everything was lost, so there is no growth to compare.');

  const profits = new Map(sleeves.map((sleeve) => [sleeve, untimedProfit(sleeve)]));
  const untimed = summed(sleeves, times, (sleeve, bar) => profits.get(sleeve)?.[bar] ?? 0);
  const scale = per === 'year' ? (periodsPerYear(times) ?? own.length) : own.length;
  const gapOf = (daily: (value: number, day: number) => number): Gap | null => {
    const gaps = own.map((value, day) => ({
      timeMs: at(times, at(days, day + 1)),
      value: daily(value, day) * scale,
    }));
    const found = meanEstimate(gaps, LINKED_DAYS);
    return found?.interval ? { estimate: found.value, ...found.interval } : null;
  };
  const growth = gapOf((value, day) => Math.log1p(value) - Math.log1p(at(held, day)));
  const timing = gapOf((value, day) => {
    const [from, to] = [at(days, day), at(days, day + 1)];
    return value - (at(untimed, to) - at(untimed, from)) / at(equity.strategy, from);
  });
  return growth && timing
    ? { per, growth, timing, words: wordsFor(growth, timing, per) }
    : without(TOO_EARLY);
}
