import type { AskedQuote } from '../../sources/markets/quotes';
import { stockQuotes } from '../../sources/markets/yahoo/batch-quotes';
import { isOpen } from '../../watch/calendar';
import { isOnYahoo, type Entry } from '../../watch/entry';
import { withQuote } from '../../watch/live-price';
import { changeSameEntry } from '../../watch/store/entries';
import type { WatchParts } from './parts';

/** By entry. */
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
