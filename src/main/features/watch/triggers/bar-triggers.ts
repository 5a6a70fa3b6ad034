import { formatNumber, formatPrice } from '../../../../shared/figures';
import { isoDate, utcMinute } from '../../../../shared/time';
import { isIntraday } from '../../../../shared/timeframe';
import { valueAt } from '../../../analysis/indicators';
import { pivotsKnownAt } from '../../../analysis/pivots';
import type { StudyAt } from '../../../analysis/study';
import { volumeFact } from '../../../dossier/bar-facts';
import { latch, type Trigger } from './trigger';

const RSI_CLEAR_POINTS = 10;

/** Names the last bar in a sentence: `on 2024-11-12`. */
export function whenOf({ last, timeframe }: StudyAt): string {
  if (timeframe === '1d') return `on ${isoDate(last.time)}`;
  return `in the ${timeframe} bar of ${isIntraday(timeframe) ? utcMinute(last.time) : isoDate(last.time)}`;
}

/**
 * A level is a pivot that no close has yet passed by the margin, so each can break only once.
 * A run through one level after another is one event: it clears with a close that goes the other way.
 */
const breakout: Trigger<'breakout', StudyAt> = (bars, { atr }, memory) => {
  const { index, closes, last } = bars;
  const range = valueAt(bars.atr14, index - 1);
  if (range === null) return { memory, news: [] };
  const known = pivotsKnownAt(bars.pivots, index - 1);
  const conditions = ([1, -1] as const).map((sign) => {
    const isPast = (price: number, at: number): boolean =>
      sign * ((closes[at] ?? price) - price) > atr * (valueAt(bars.atr14, at - 1) ?? range);
    const stoodUntilNow = (price: number, from: number): boolean => {
      for (let at = from + 1; at < index; at++) if (isPast(price, at)) return false;
      return true;
    };
    const broken = known
      .filter(({ kind, price }) => kind === (sign > 0 ? 'high' : 'low') && isPast(price, index))
      .filter((pivot) => stoodUntilNow(pivot.price, pivot.index))
      .map(({ price }) => sign * price);
    const name = sign > 0 ? 'above the resistance' : 'below the support';
    return {
      key: name,
      met: broken.length > 0,
      cleared: broken.length === 0 && sign * (last.close - (closes[index - 1] ?? last.close)) < 0,
      text: () =>
        `Closed at ${formatPrice(last.close)} ${whenOf(bars)}, ${name} of ${formatPrice(sign * Math.max(...broken))}.`,
    };
  });
  return latch(conditions, memory, last.closedAt);
};

const rsi: Trigger<'rsi', StudyAt> = (bars, { low, high }, memory) => {
  const value = valueAt(bars.rsi14, bars.index);
  if (value === null) return { memory, news: [] };
  const text = (bound: string) => (): string =>
    `RSI-14 was ${formatNumber(value, 1)} ${whenOf(bars)}, at or ${bound}.`;
  const conditions = [
    { key: 'low', met: value <= low, cleared: value >= low + RSI_CLEAR_POINTS, text: text(`below ${low}`) },
    {
      key: 'high',
      met: value >= high,
      cleared: value <= high - RSI_CLEAR_POINTS,
      text: text(`above ${high}`),
    },
  ];
  return latch(conditions, memory, bars.last.closedAt);
};

/** It clears halfway back to the mean. */
const volume: Trigger<'volume', StudyAt> = (bars, { times }, memory) => {
  const { value } = volumeFact(bars);
  if (typeof value !== 'number') return { memory, news: [] };
  const text = (): string => `Volume was ${formatNumber(value, 1)} times its 20-bar mean ${whenOf(bars)}.`;
  const surge = { key: 'surge', met: value >= times, cleared: value < (1 + times) / 2, text };
  return latch([surge], memory, bars.last.closedAt);
};

/** These see each new bar with its indicators. */
export const BAR_TRIGGERS = { breakout, rsi, volume };
