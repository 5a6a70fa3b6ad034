import type { Dossier } from '../dossier/dossier';
import { formatPrice } from '../figures';
import type { Candle } from '../market';
import { horizonEnd } from '../record/call';
import { DAY_MS, isoDate, startOfDay } from '../time';
import { isIntraday, timeframeMs } from '../timeframe';
import type { PriceRange, RangePoint } from './odds';
import { levelsForUser, type WithLevels } from './user-levels';
import type { Verdict } from './verdict';

/** A verdict's range as a chart draws it: from the starting price to the horizon's end. */
export interface Cone {
  price: number;
  range: PriceRange;
  /** How many of the chart's bars the horizon will take. It is estimated, so that it tells nothing of later bars. */
  bars: number;
  endsOn: string;
}

/** The outer one first, since the inner one is painted over it. */
export const BANDS = [
  { name: '80%', low: 'p10', high: 'p90' },
  { name: '50%', low: 'p25', high: 'p75' },
] as const;

const LOG_SCALE_FROM = 4;
const EDGE_STEPS = 24;

function barsPerSession({ timeframe, instrument }: Dossier, candles: readonly Candle[]): number {
  if (instrument.assetClass === 'crypto') return DAY_MS / timeframeMs(timeframe);
  const days = Map.groupBy(candles, ({ time }) => startOfDay(time));
  return Math.max(1, ...[...days.values()].map((day) => day.length));
}

/** Null for a verdict without odds. */
export function coneOf(
  { odds, horizonDays }: Pick<Verdict, 'odds' | 'horizonDays'>,
  dossier: Dossier,
  candles: readonly Candle[],
): Cone | null {
  const { forecast, timeframe, asOf } = dossier;
  if (!odds || !forecast) return null;
  const bars = isIntraday(timeframe)
    ? forecast.sessions * barsPerSession(dossier, candles)
    : timeframe === '1d'
      ? forecast.sessions
      : (horizonDays * DAY_MS) / timeframeMs(timeframe);
  const endsOn = isoDate(horizonEnd({ madeAtMs: Date.parse(asOf), horizonDays }));
  return { price: forecast.price, range: odds.range, bars, endsOn };
}

/**
 * One edge, as pairs of the share of the horizon gone by and the price. In log price the middle moves with time, and
 * the edge leaves it with the square root of time. The points crowd at the start, where it bends most.
 */
export function edgeOf({ price, range }: Cone, point: RangePoint): [share: number, price: number][] {
  return Array.from({ length: EDGE_STEPS + 1 }, (_, step) => {
    const root = step / EDGE_STEPS;
    return [root ** 2, price * (range.p50 / price) ** (root ** 2) * (range[point] / range.p50) ** root];
  });
}

export function describeCone({ range, endsOn }: Cone): string {
  const [outer, inner] = BANDS.map(
    ({ low, high }) => `${formatPrice(range[low])} to ${formatPrice(range[high])}`,
  );
  return `The cone is where the price may be by ${endsOn}: ${outer} (80% chance), or ${inner} (50%).`;
}

/** The narrowest band that holds a close, in words. */
export function placeInCone(range: PriceRange, close: number): string {
  const band = BANDS.findLast(({ low, high }) => close >= range[low] && close <= range[high]);
  return band ? `inside the ${band.name} band` : `${close > range.p90 ? 'above' : 'below'} the cone`;
}

/** A price of the verdict's own, which its chart must show. */
export interface ChartLevel {
  name: string;
  price: number;
  kind: 'entry' | 'stop' | 'target' | 'change';
}

export function chartLevelsOf(verdict: WithLevels & Pick<Verdict, 'plan'>): ChartLevel[] {
  const [{ plan }, { stop, changes: levels }] = [verdict, levelsForUser(verdict)];
  const changes = levels
    .filter(({ basis }) => basis.kind !== 'stop')
    .map(({ action, side, price }): ChartLevel => ({
      name: action ? `${action} ${side}` : 'Review',
      price,
      kind: 'change',
    }));
  if (!plan) return stop ? [{ name: 'Stop', price: stop.price, kind: 'stop' }, ...changes] : changes;
  return [
    { name: 'Entry', price: plan.entry, kind: 'entry' },
    { name: 'Stop', price: plan.stop, kind: 'stop' },
    { name: 'Target', price: plan.target, kind: 'target' },
    ...changes,
  ];
}

export const hasPlan = (levels: readonly ChartLevel[]): boolean =>
  levels.some(({ kind }) => kind === 'entry');

/** What a chart's scale must reach, so that the whole verdict is on it. */
export const pricesToShow = (cone: Cone | null, levels: readonly ChartLevel[]): number[] => [
  ...(cone ? [cone.range.p10, cone.price, cone.range.p90] : []),
  ...levels.map(({ price }) => price),
];

/** Over years, a cone's top can be many times its bottom, and would flatten the candles on a plain scale. */
export function needsLogScale(prices: readonly number[]): boolean {
  const least = Math.min(...prices);
  return least > 0 && Math.max(...prices) > least * LOG_SCALE_FROM;
}
