import { badInput } from '../../../shared/errors';
import type { Candle, Doubt, PriceHistory } from '../../../shared/market';
import { barLabel } from '../../../shared/timeframe';
import { textOf, withAsides, type Message } from '../../../shared/message';
import { countLeading } from '../search';
import { quotedAndAdjusted, type Split } from '../splits';
import { Inspection, type Answers } from './inspection';

export interface GatedPrices extends PriceHistory {
  doubts: Doubt[];
  /** The splits that the gate found, and restated the earlier bars for. */
  splits: Split[];
}

/** A debate's longest formula reads a year of a coin's days. */
export const RECENT_BARS = 400;

/**
 * The one check that every price history passes. It mends what the evidence settles and says so in the notes; what
 * it does not settle stays as it is, and is listed in `doubts`. It must be given no bar from after the as-of time.
 */
export function gatePrices(history: PriceHistory, answers: Answers): GatedPrices {
  const { bars, notes, doubts, splits } = new Inspection(history, answers);
  if (notes.length === 0) return { ...history, doubts, splits };
  const { candles, adjusted } = quotedAndAdjusted(bars);
  return {
    ...history,
    candles,
    ...(Array.isArray(history.adjusted) && { adjusted }),
    notes: [...history.notes, ...fewNotes(notes.map(textOf))],
    messages: [...(history.messages ?? []), ...withAsides(notes)],
    doubts,
    splits,
  };
}

const MOST_NOTES = 6;

function fewNotes(notes: string[]): string[] {
  if (notes.length <= MOST_NOTES) return notes;
  return [`Mended ${notes.length} faults in the prices. These are the latest.`, ...notes.slice(-MOST_NOTES)];
}

/**
 * The prices with no doubt in them. It asks about one among the last `recentBars`. The result need not depend on an
 * older one, so the bars before that are left out.
 */
export function settled(
  { doubts, splits: _, ...history }: GatedPrices,
  recentBars = RECENT_BARS,
): PriceHistory {
  const last = doubts.at(-1);
  if (!last) return history;
  const { candles, adjusted, timeframe, notes } = history;
  const from = countLeading(candles, ({ closedAt }) => closedAt < last.closedAt);
  if (candles.length - from <= recentBars) throw badInput(last.parts);
  const note = `The bars before ${barLabel(candles[from]?.time ?? 0, timeframe)} are left out, as the price jumps there for no known reason.`;
  return {
    ...history,
    candles: candles.slice(from),
    ...(Array.isArray(adjusted) && { adjusted: adjusted.slice(from) }),
    notes: [...notes, note],
  };
}

/** A backtest depends on every bar that it trades, and on those that its first debate reads. */
export function requireSettledFrom(
  { candles, doubts = [] }: PriceHistory,
  fromMs: number,
  recentBars = RECENT_BARS,
): void {
  const first = candles[countLeading(candles, ({ closedAt }) => closedAt < fromMs) - recentBars];
  const { question } = firstDoubt(doubts, first?.closedAt ?? -Infinity);
  if (question) throw badInput(question);
}

export function noPositivePrice(source: string, label: string): Error {
  return badInput(
    `The last bar of ${source}, on ${label}, has a price of zero or less, from which no return, stop or size can be worked out; choose an earlier or a later date.`,
  );
}

/** For what follows prices from a time on: the first doubt since then, and a test for the bars before it. */
export function firstDoubt(
  doubts: readonly Doubt[],
  afterMs: number,
): { question: Message | undefined; isBefore(bar: Candle): boolean } {
  const doubt = doubts.find(({ closedAt }) => closedAt > afterMs);
  return { question: doubt?.parts, isBefore: ({ closedAt }) => closedAt < (doubt?.closedAt ?? Infinity) };
}
