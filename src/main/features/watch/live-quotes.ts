import { formatPrice } from '../../../shared/figures';
import type { Quote } from '../../../shared/market';
import { sizeOf } from '../../analysis/price-gate/evidence';
import type { AskedQuote } from '../../sources/markets/quotes';
import { stockQuotes } from '../../sources/markets/yahoo/batch-quotes';
import { isOnYahoo, type Entry } from './entry';
import { withFailure } from './failures';
import type { WatchParts } from './parts';
import { isAfterClose, isOpen } from './schedule';
import { changeSameEntry } from './store/entries';
import type { LastClose } from './triggers/trigger';

/** A stock's jump of this size is as likely a split as a move. It is 2 for 1, less a day's drift. */
const LEAST_SPLIT = 1.9;
/** A coin has no splits and can lose everything in a day, but it does not rise so far. */
const ABSURD_RISE = 20;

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

/** By the entry's id. */
export type LiveQuotes = Map<number, AskedQuote>;

/**
 * Asks in as few requests as the sources allow, and stores each price or failure with its entry. Files and shut
 * markets are not asked about.
 */
export async function liveQuotes(
  { web, markets, clock, host, database, log }: WatchParts,
  entries: readonly Entry[],
  signal: AbortSignal,
): Promise<LiveQuotes> {
  const open = host.offline ? [] : entries.filter((entry) => entry.exchange && isOpen(entry, clock.now()));
  const quotes: LiveQuotes = new Map();
  const keep = (asked: Entry[], answers: AskedQuote[]): void => {
    signal.throwIfAborted();
    if (asked.length === 0) return;
    log.atomically(() =>
      asked.forEach((entry, at) => {
        const answer = answers[at];
        if (!answer) return;
        quotes.set(entry.id, answer);
        changeSameEntry(database, entry, (stored) => withQuote(stored, answer, clock.now()));
      }),
    );
  };
  const [stocks, pairs] = [open.filter(isOnYahoo), open.filter((entry) => !isOnYahoo(entry))];
  const symbols = stocks.map(({ instrument }) => instrument.symbol);
  await Promise.all([
    stockQuotes(web, markets, symbols).then((answers) => keep(stocks, answers)),
    markets.quotes(pairs).then((answers) => keep(pairs, answers)),
  ]);
  return quotes;
}
