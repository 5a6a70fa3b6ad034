import { formatPrice } from '../../shared/figures';
import type { Quote } from '../../shared/market';
import { MINUTE_MS } from '../../shared/time';
import { sizeOf } from '../analysis/price-gate/evidence';
import type { AskedQuote } from '../sources/markets/quotes';
import { isOpen } from './calendar';
import type { Entry } from './entry';
import type { LastClose } from './triggers/trigger';
import { withFailure } from './failures';

/** From here on a stock's jump is as likely a split as a move. It is 2 for 1, less a day's drift. */
const LEAST_SPLIT = 1.9;
/** A coin has no splits and can lose everything in a day, but it does not rise so far. */
const ABSURD_RISE = 20;

/** Whether a quote is of trading since that close. A shut market repeats its last trade. */
export function isAfterClose(quote: Quote, last: LastClose, entry: Entry): boolean {
  const atMs = Date.parse(quote.at);
  return atMs > last.closedAt + (entry.hours ? MINUTE_MS : 0) && isOpen(entry, atMs);
}

/** Why the triggers can't be given this price. The gate judges a jump by its volume and range, which a quote lacks. */
export function doubtAbout(quote: Quote, last: LastClose, entry: Entry): string | null {
  const move = quote.price / last.price;
  const isStock = entry.instrument.assetClass === 'stock';
  const isInDoubt = isStock ? sizeOf(move) >= LEAST_SPLIT : move >= ABSURD_RISE;
  if (!isInDoubt || !isAfterClose(quote, last, entry)) return null;
  const causes = isStock
    ? 'a real move, a split or a fault in the data'
    : 'a real move or a fault in the data';
  return `${quote.source} quotes ${formatPrice(quote.price)} after a close of ${formatPrice(last.price)}. That may be ${causes}, so the triggers wait for the next close.`;
}

/** The entry with its live price, or with why it has none. */
export function withQuote(entry: Entry, asked: AskedQuote, nowMs: number): Entry {
  const failure = (message: string): ReturnType<typeof withFailure> =>
    withFailure(entry.quoteTrouble, message, nowMs);
  if ('missing' in asked) return { ...entry, quoteTrouble: failure(asked.missing) };
  const doubt = entry.seen && doubtAbout(asked, entry.seen.last, entry);
  if (doubt) return { ...entry, quoteTrouble: { ...failure(doubt), isDoubt: true } };
  return { ...entry, quote: asked, quoteTrouble: undefined };
}
