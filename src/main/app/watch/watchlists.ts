import { badInput } from '../../../shared/errors';
import type { EntrySetup, ListSetup } from '../../../shared/watch/lists';
import type { WatchList, WatchView } from '../../../shared/watch/views';
import { scheduleOf, type Entry } from '../../watch/entry';
import { viewOf } from '../../watch/entry-view';
import { nextCheckAt } from '../../watch/schedule';
import { newestAlerts } from '../../watch/store/alerts';
import { changeEntry, readEntries, readEntry, removeEntry } from '../../watch/store/entries';
import { createList, readList, readLists, removeList, saveList } from '../../watch/store/lists';
import { lastDebate } from '../../watch/store/past-debates';
import type { WatchParts } from './parts';

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The stored lists and their symbols. Nothing here makes a request. */
export class Watchlists {
  private readonly parts: WatchParts;

  constructor(parts: WatchParts) {
    this.parts = parts;
  }

  view(): WatchView {
    const { database } = this.parts;
    const [lists, alerts] = [readLists(database), newestAlerts(database)];
    const entries = readEntries(database).map((entry) =>
      viewOf(entry, {
        list: lists.find(({ id }) => id === entry.listId)?.name ?? '',
        debate: lastDebate(database, entry),
        alert: alerts.get(entry.id),
      }),
    );
    return { lists, entries };
  }

  /** Those that have been removed meanwhile are left out. */
  entries(ids: readonly number[]): Entry[] {
    return [...new Set(ids)].flatMap((id) => readEntry(this.parts.database, id) ?? []);
  }

  createList(name: string): WatchList {
    return this.parts.log.atomically(() => createList(this.parts.database, name));
  }

  updateList({
    id,
    name,
    setup,
  }: {
    id: number;
    name?: string | undefined;
    setup?: ListSetup | undefined;
  }): WatchList {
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

  updateEntry({
    id,
    listId,
    setup,
  }: {
    id: number;
    listId?: number | undefined;
    setup?: EntrySetup | undefined;
  }): void {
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
