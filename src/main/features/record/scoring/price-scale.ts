import type { PriceRange } from '../../../../shared/debate/odds';
import type { Plan } from '../../../../shared/debate/verdict';
import type { Candle } from '../../../../shared/market';
import type { Call } from '../../../../shared/record/call';
import { countLeading } from '../../../analysis/search';
import { percentile, sum } from '../../../analysis/statistics';

export const ANCHOR_BARS = 20;
const FEWEST_MATCHES = 5;
/** Two sources of one asset's prices differ by no more than this share of its moves. */
const MOST_DISAGREEMENT = 0.25;

/** The last closes that a debate saw, by which its asset and its price scale are known again. */
export type Anchor = [timeMs: number, close: number][];

export function anchorOf(candles: readonly Candle[]): Anchor {
  return candles.slice(-ANCHOR_BARS).map(({ time, close }) => [time, close]);
}

const steps = (values: readonly number[]): number[] =>
  values.slice(1).map((value, index) => Math.abs(Math.log(value / (values[index] ?? value))));

/**
 * What to multiply these bars by to put them on the anchor's scale, as after a split. Null unless they hold the
 * anchor's last bar and move as it does.
 */
export function scaleOnto(anchor: Anchor, candles: readonly Candle[]): number | null {
  const matches = anchor.flatMap(([timeMs, close]) => {
    const candle = candles[countLeading(candles, ({ time }) => time < timeMs)];
    return candle?.time === timeMs ? [{ timeMs, close, ratio: close / candle.close }] : [];
  });
  if (matches.length < FEWEST_MATCHES || matches.at(-1)?.timeMs !== anchor.at(-1)?.[0]) return null;
  const ratios = matches.map(({ ratio }) => ratio);
  // One step may be a dividend that only one of the two is adjusted for.
  const disagreement = sum(
    steps(ratios)
      .sort((a, b) => b - a)
      .slice(1),
  );
  const moves = sum(steps(matches.map(({ close }) => close)));
  if (disagreement > moves * MOST_DISAGREEMENT + 1e-9) return null;
  return Number(percentile(ratios.slice(-3), 0.5).toPrecision(6));
}

export function rescaled<Bar extends Candle>(candles: readonly Bar[], scale: number): Bar[] {
  return candles.map((bar) => ({
    ...bar,
    open: bar.open * scale,
    high: bar.high * scale,
    low: bar.low * scale,
    close: bar.close * scale,
    volume: bar.volume === null ? null : bar.volume / scale,
  }));
}

/** Ten digits hold any price, and drop the noise of the multiplication. */
export const rescaledPrice = (price: number, scale: number): number =>
  Number((price * scale).toPrecision(10));

export function rescaledPlan({ entry, stop, target }: Plan, scale: number): Plan {
  return {
    entry: rescaledPrice(entry, scale),
    stop: rescaledPrice(stop, scale),
    target: rescaledPrice(target, scale),
  };
}

function rescaledRange(range: PriceRange, scale: number): PriceRange {
  const points = Object.entries(range).map(([point, price]) => [point, rescaledPrice(price, scale)]);
  return Object.fromEntries(points) as PriceRange;
}

export function rescaledCall(call: Call, scale: number): Call {
  const { plan, odds, price } = call;
  return {
    ...call,
    plan: plan && rescaledPlan(plan, scale),
    odds: odds && { ...odds, range: rescaledRange(odds.range, scale) },
    price: price && rescaledPrice(price, scale),
  };
}
