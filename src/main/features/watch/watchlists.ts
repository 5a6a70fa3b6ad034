import { badInput } from '../../../shared/errors';
import { withParts } from '../../../shared/message';
import { DAY_MS, isoTime } from '../../../shared/time';
import { timeframeMs } from '../../../shared/timeframe';
import type { EntryUpdate, ListUpdate } from '../../../shared/watch/api';
import type { Alert, WatchEntry, WatchList, WatchView } from '../../../shared/watch/views';
import { percentChange } from '../../analysis/statistics';
import { isOnYahoo, scheduleOf, type Entry } from './entry';
import { problemOf } from './failures';
import type { WatchParts } from './parts';
import { planViewOf } from './plans';
import { isAfterClose, nextBarAt, nextCheckAt } from './schedule';
import { newestAlerts } from './store/alerts';
import { changeEntry, readEntries, readEntry, removeEntry } from './store/entries';
import { createList, readList, readLists, removeList, saveList } from './store/lists';
import { lastDebate, type PastDebate } from './store/past-debates';

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The stored lists and their symbols. Nothing here makes a request. */
export class Watchlists {
  constructor(private readonly parts: WatchParts) {}

  view(): WatchView {
    const { database, clock } = this.parts;
    const [lists, alerts] = [readLists(database), newestAlerts(database)];
    const entries = readEntries(database).map((entry) => {
      const list = lists.find(({ id }) => id === entry.listId)?.name ?? '';
      const view = viewOf(entry, list, lastDebate(database, entry), alerts.get(entry.id));
      return { ...view, plan: planViewOf(entry.plan, clock.now()) };
    });
    return { lists, entries };
  }

  /** Those that have been removed meanwhile are left out. */
  entries(ids: readonly number[]): Entry[] {
    return [...new Set(ids)].flatMap((id) => readEntry(this.parts.database, id) ?? []);
  }

  createList(name: string): WatchList {
    return this.parts.log.atomically(() => createList(this.parts.database, name));
  }

  updateList({ id, name, setup }: ListUpdate): WatchList {
    const { database, log } = this.parts;
    return log.atomically(() => {
      const before = readList(database, id);
      const list = { ...before, ...setup, name: name ?? before.name };
      saveList(database, list);
      if (isSame(before.schedule, list.schedule)) return list;
      for (const entry of readEntries(database)) {
        if (entry.listId === id) changeEntry(database, entry.id, (stored) => this.rescheduled(stored, list));
      }
      return list;
    });
  }

  removeList(id: number): void {
    removeList(this.parts.database, id);
  }

  updateEntry({ id, listId, setup }: EntryUpdate): void {
    const { database, clock } = this.parts;
    if (!readEntry(database, id)) throw badInput('That symbol is no longer on a list; add it again.');
    changeEntry(database, id, (before) => {
      const list = readList(database, listId ?? before.listId);
      const entry = { ...before, listId: list.id, setup: setup ?? before.setup };
      if (!isSame(before.setup.levels, entry.setup.levels)) entry.levelsSetAt = clock.now();
      const scheduleBefore = scheduleOf(before, readList(database, before.listId));
      return isSame(scheduleBefore, scheduleOf(entry, list)) ? entry : this.rescheduled(entry, list);
    });
  }

  remove(ids: readonly number[]): void {
    this.parts.log.atomically(() => ids.forEach((id) => removeEntry(this.parts.database, id)));
  }

  pause(ids: readonly number[]): void {
    this.changeEach(ids, (entry) => ({
      ...entry,
      paused: { by: 'user', reason: 'You paused it.' },
      dueAt: null,
    }));
  }

  resume(ids: readonly number[]): void {
    const dueAt = this.parts.clock.now();
    this.changeEach(ids, (entry) =>
      entry.paused ? { ...entry, paused: null, trouble: null, quoteTrouble: undefined, dueAt } : entry,
    );
  }

  private changeEach(ids: readonly number[], change: (entry: Entry) => Entry): void {
    this.parts.log.atomically(() => ids.forEach((id) => changeEntry(this.parts.database, id, change)));
  }

  /** A retry, or a first check, keeps its own deadline. */
  private rescheduled(entry: Entry, list: WatchList): Entry {
    if (entry.paused || entry.trouble || !entry.seen) return entry;
    return { ...entry, dueAt: nextCheckAt(entry, scheduleOf(entry, list), this.parts.clock.now()) };
  }
}

type Price = Pick<WatchEntry, 'price' | 'changePercent'>;

/** Null unless the quote is newer than the last close. It has no change where that close may not be the one before it. */
function livePriceOf(entry: Entry): Price | null {
  const { quote, seen, timeframe } = entry;
  if (!quote || !seen || !isAfterClose(quote, seen.last, entry)) return null;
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

function viewOf(
  entry: Entry,
  list: string,
  debate: PastDebate | undefined,
  alert: Alert | undefined,
): Omit<WatchEntry, 'plan'> {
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
          odds: verdict.odds ?? null,
          plan: verdict.plan ?? null,
          at: debate.asOf,
          models: debate.models,
        }
      : null,
    changed: alert
      ? { alertId: alert.id, text: alert.title.slice(alert.symbol.length).replace(/^:? /, ''), at: alert.at }
      : null,
    checkedAt: seen && isoTime(seen.atMs),
    nextCheckAt: paused || dueAt === null ? null : isoTime(dueAt),
    problem: problemOf(entry),
    paused,
    ...withParts(entry.trouble?.parts ?? ''),
  };
}
