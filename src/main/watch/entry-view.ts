import { DAY_MS, isoTime } from '../../shared/time';
import { timeframeMs } from '../../shared/timeframe';
import type { Alert, WatchEntry } from '../../shared/watch/views';
import { percentChange } from '../analysis/statistics';
import { nextBarAt } from './calendar';
import { isOnYahoo, type Entry } from './entry';
import { isNewer } from './looks';
import type { PastDebate } from './store/past-debates';
import { problemOf } from './trouble';

type Price = Pick<WatchEntry, 'price' | 'changePercent'>;

/** Null unless the quote is newer than the last close. It has no change where that close may not be the one before it. */
function livePriceOf(entry: Entry): Price | null {
  const { quote, seen, timeframe } = entry;
  if (!quote || !seen || !isNewer(quote, seen.last, entry)) return null;
  const { closedAt, price } = seen.last;
  const barMs = timeframeMs(timeframe);
  const nextCloseMs = barMs > DAY_MS ? closedAt + barMs + 3 * DAY_MS : nextBarAt(entry, closedAt + 1);
  const isAdjacent = Date.parse(quote.at) <= nextCloseMs;
  return { price: quote, changePercent: isAdjacent ? percentChange(price, quote.price) : null };
}

function priceOf(entry: Entry): Price {
  const { seen } = entry;
  if (!seen) return { price: null, changePercent: null };
  const { last, closes, source } = seen;
  const before = closes.at(-2);
  return (
    livePriceOf(entry) ?? {
      price: { price: last.price, at: isoTime(last.closedAt), source },
      changePercent: before === undefined ? null : percentChange(before, last.price),
    }
  );
}

interface Around {
  list: string;
  debate: PastDebate | undefined;
  alert: Alert | undefined;
}

export function viewOf(entry: Entry, { list, debate, alert }: Around): WatchEntry {
  const { id, listId, instrument, timeframe, setup, seen, paused, dueAt } = entry;
  const verdict = debate?.verdict;
  return {
    id,
    ...instrument,
    listId,
    list,
    exchange: isOnYahoo(entry) ? null : entry.exchange,
    timeframe,
    file: entry.file?.path ?? null,
    setup,
    ...priceOf(entry),
    sparkline: seen?.closes ?? [],
    regime: seen?.regime ?? null,
    ruleAction: seen?.ruleAction ?? null,
    lastVerdict: verdict
      ? {
          sessionId: debate.id,
          action: verdict.action,
          confidence: verdict.confidence,
          at: debate.asOf,
          models: debate.models,
        }
      : null,
    changed: alert
      ? { alertId: alert.id, text: alert.title.slice(`${alert.symbol}: `.length), at: alert.at }
      : null,
    checkedAt: seen && isoTime(seen.atMs),
    nextCheckAt: paused || dueAt === null ? null : isoTime(dueAt),
    problem: problemOf(entry),
    paused,
  };
}
