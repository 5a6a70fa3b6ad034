import { regimeNameSchema, type RegimeName } from '../../../../shared/dossier/dossier';
import type { Performance, Stretch } from '../../../../shared/paper/performance';
import { DAY_MS } from '../../../../shared/time';
import { mean, sum } from '../../../analysis/statistics';
import type { EquityRun, Sleeve } from '../ledger';
import { barReturn } from './combine';
import { at, maxDrawdown, type Series } from './curve';
import { winRateOf } from './figures';

/** Markets shut for a few days around the turn of a year. */
const YEAR_END_MS = 5 * DAY_MS;

const yearOf = (timeMs: number): number => new Date(timeMs).getUTCFullYear();

function stretchOf(equity: Series): Stretch {
  if (!(at(equity, 0) > 0)) return { return: null, maxDrawdown: null };
  return { return: at(equity, equity.length - 1) / at(equity, 0) - 1, maxDrawdown: maxDrawdown(equity) };
}

/** Each year runs from the last close of the year before. A trade counts in the year of its exit. */
export function byYear(
  sleeves: readonly Sleeve[],
  times: Float64Array,
  equity: Record<'strategy' | 'buyAndHold', Float64Array>,
): Performance['byYear'] {
  const exits = Map.groupBy(
    sleeves.flatMap(({ trades }) => trades),
    ({ closedAt }) => yearOf(closedAt),
  );
  const years = Map.groupBy([...times.keys()].slice(1), (index) => yearOf(at(times, index)));
  return [...years].map(([year, points]) => {
    const [from, to] = [at(points, 0) - 1, at(points, points.length - 1) + 1];
    const startsLate = at(times, 0) > Date.UTC(year, 0) + YEAR_END_MS;
    return {
      year,
      isPartial: startsLate || at(times, times.length - 1) < Date.UTC(year + 1, 0) - YEAR_END_MS,
      strategy: stretchOf(equity.strategy.subarray(from, to)),
      buyAndHold: stretchOf(equity.buyAndHold.subarray(from, to)),
      trades: winRateOf(exits.get(year) ?? []),
    };
  });
}

function inRegime(sleeves: readonly Sleeve[], regime: RegimeName | null): Performance['byRegime'][number] {
  const seen = sleeves
    .map((sleeve) => ({
      sleeve,
      bars: [...sleeve.times.keys()].filter((bar) => sleeve.regimes[bar] === regime),
    }))
    .filter(({ bars }) => bars.length > 0);
  const joined = (courseOf: (sleeve: Sleeve) => EquityRun): Stretch => {
    const stretches = seen.map(({ sleeve, bars }) => {
      let grown = 1;
      return stretchOf([1, ...bars.map((bar) => (grown *= 1 + barReturn(sleeve, courseOf(sleeve), bar)))]);
    });
    const meanOf = (field: keyof Stretch): number =>
      mean(stretches.flatMap((stretch) => stretch[field] ?? []));
    return { return: meanOf('return'), maxDrawdown: meanOf('maxDrawdown') };
  };
  const timeIn = ({ times, startsAt }: Sleeve, bars: number[]): number =>
    sum(bars.map((bar) => at(times, bar) - (times[bar - 1] ?? startsAt ?? 0)));
  return {
    regime,
    share:
      sum(seen.map(({ sleeve, bars }) => timeIn(sleeve, bars))) /
      sum(sleeves.map((sleeve) => timeIn(sleeve, [...sleeve.times.keys()]))),
    strategy: joined((sleeve) => sleeve),
    buyAndHold: joined(({ buyAndHold }) => buyAndHold),
    trades: winRateOf(sleeves.flatMap(({ trades }) => trades.filter((trade) => trade.regime === regime))),
  };
}

/** Each sleeve's bars in a regime are joined end to end. A trade counts in the regime in which it was opened. */
export function byRegime(sleeves: readonly Sleeve[]): Performance['byRegime'] {
  return [...regimeNameSchema.options, null]
    .filter((regime) => sleeves.some(({ regimes }) => regimes.includes(regime)))
    .map((regime) => inRegime(sleeves, regime));
}
