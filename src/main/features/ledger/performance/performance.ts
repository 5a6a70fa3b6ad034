import { total } from '../../../../shared/decimal';
import { formatNumber, plural } from '../../../../shared/figures';
import type { Figures, Performance } from '../../../../shared/paper/performance';
import { DAY_MS, isoTime } from '../../../../shared/time';
import type { EquityRun, Sleeve } from '../ledger';
import { equityAt, summed, timeline } from './combine';
import { compare } from './comparison';
import { at, thinned } from './curve';
import { figuresOf, LEAST_RETURNS, LEAST_YEAR_MS, periodsPerYear, spanOf, winRateOf } from './figures';
import { byRegime, byYear } from './parts';

/** Calendars differ by this much through weekends and holidays alone. */
const SAME_DATES_MS = 7 * DAY_MS;

function notesOn(sleeves: readonly Sleeve[], times: Float64Array): string[] {
  if (times.length === 0) return ['No bar came after the first verdict, so nothing could be traded.'];
  const perYear = periodsPerYear(times);
  const count = (test: (sleeve: Sleeve) => boolean): number => sleeves.filter(test).length;
  const late = count(({ startsAt }) => (startsAt ?? Infinity) > at(times, 0) + SAME_DATES_MS);
  const early = count(
    (sleeve) => (sleeve.times.at(-1) ?? Infinity) < at(times, times.length - 1) - SAME_DATES_MS,
  );
  const ruined = count(({ equity }) => equity.some((value) => value <= 0));
  return [
    perYear === null
      ? `Sharpe and Sortino need ${LEAST_RETURNS} days of returns.`
      : `Sharpe and Sortino use each day's last close, ${formatNumber(perYear, 0)} a year in this run. Cash earns nothing and the risk-free rate is taken as 0.`,
    spanOf(times) < LEAST_YEAR_MS && 'A yearly rate (CAGR) needs a year of prices.',
    late > 0 &&
      `Starting late: ${plural(late, 'asset')}. Until then the sleeve is cash, for buy and hold too.`,
    early > 0 &&
      `Ending early: ${plural(early, 'asset')}. From then the sleeve keeps its last value, for buy and hold too.`,
    ruined > 0 &&
      `A short lost more than its sleeve held in ${plural(ruined, 'asset')}. The debt is counted.`,
  ].filter((note) => note !== false);
}

/** The report on sleeves that are summed and never rebalanced. The same sleeves always give the same report. */
export function performanceOf(sleeves: readonly Sleeve[]): Performance {
  const times = timeline(sleeves);
  const capital = total(sleeves.map(({ cash }) => cash));
  const measure = (courseOf: (sleeve: Sleeve) => EquityRun): [Float64Array, Figures] => {
    const equity = summed(sleeves, times, (sleeve, bar) => equityAt(sleeve, courseOf(sleeve), bar));
    const atRisk = summed(sleeves, times, (sleeve, bar) => Math.abs(courseOf(sleeve).invested[bar] ?? 0));
    return [equity, figuresOf({ times, equity, atRisk }, sleeves.map(courseOf), capital.toNumber())];
  };
  const [ownEquity, strategy] = measure((sleeve) => sleeve);
  const [heldEquity, buyAndHold] = measure((sleeve) => sleeve.buyAndHold);
  const equity = { strategy: ownEquity, buyAndHold: heldEquity };
  const [first, last] = [times[0], times.at(-1)];
  return {
    from: first === undefined ? null : isoTime(first),
    to: last === undefined ? null : isoTime(last),
    capital: capital.toFixed(),
    sleeves: sleeves.length,
    periodsPerYear: periodsPerYear(times),
    strategy,
    buyAndHold,
    trades: winRateOf(sleeves.flatMap(({ trades }) => trades)),
    openTrades: sleeves.filter(({ holding }) => holding).length,
    comparison: compare(sleeves, times, equity),
    curves: { strategy: thinned(times, ownEquity), buyAndHold: thinned(times, heldEquity) },
    byYear: byYear(sleeves, times, equity),
    byRegime: byRegime(sleeves),
    notes: notesOn(sleeves, times),
  };
}
