import { stat } from 'node:fs/promises';
import { RostrumError, partsOfError } from '../../../shared/errors';
import type { Message } from '../../../shared/message';
import { MINUTE_MS } from '../../../shared/time';
import { problemWith } from '../../../shared/watch/problems';
import type { PassReport } from '../../../shared/watch/views';
import { notifyOutages } from './alerting';
import { check, holdingsFor, recordFailure } from './check';
import { sourceOf, triggersOf, type Entry } from './entry';
import { wouldTrigger } from './evaluate';
import { withFailure } from './failures';
import { inLanes } from './lanes';
import { doubtAbout, liveQuotes, type LiveQuotes } from './live-quotes';
import type { ModelDebates } from './model-debates';
import type { WatchParts } from './parts';
import { readAlert } from './store/alerts';
import { changeSameEntry, dueEntries, fileEntries, readEntries, readEntry } from './store/entries';
import { readLists } from './store/lists';
import { plansToWatch } from './store/past-debates';

/** After this many failures in a row a source is taken to be down, and its other symbols wait a little. */
const FAILURES_OF_AN_OUTAGE = 8;
const NOT_TRIED = 'It was not tried, as its source is failing. The next try is in a minute.';
const OFFLINE = 'Rostrum is offline, so only cached prices were read.';

/** Differs whenever the file has been written, replaced or removed. */
async function fileStamp(path: string): Promise<string> {
  const found = await stat(path).catch(() => null);
  return found ? `${found.size} ${found.mtimeMs}` : 'unreadable';
}

/** A pass is one round of checks. Any process may make one at any time. */
export class Passes {
  constructor(
    private readonly parts: WatchParts,
    private readonly modelDebates: ModelDebates,
    private readonly signal: AbortSignal,
  ) {}

  /** Checks these in full, with their live prices. */
  async now(entries: readonly Entry[]): Promise<PassReport> {
    const isLive = this.parts.settings.get().watch.quoteMinutes > 0;
    const quotes = await liveQuotes(this.parts, isLive ? entries : [], this.signal);
    return this.withOutages(await this.run(entries, quotes));
  }

  /** Checks those whose deadline has passed or whose file has changed. With `live`, also those that a live price triggers. */
  async scheduled({ live }: { live: boolean }): Promise<PassReport> {
    const { database, clock, host } = this.parts;
    // Offline, a market's deadline is left for a process that can meet it.
    const due = dueEntries(database, clock.now()).filter(({ file }) => file || !host.offline);
    const entries = [...due, ...(await this.changedFiles())];
    const active = live ? readEntries(database).filter(({ paused }) => !paused) : [];
    const quotes = await liveQuotes(this.parts, active, this.signal);
    const triggered = this.screen(active, quotes);
    const routine = new Set(due.filter(({ file }) => !file).map(({ id }) => id));
    for (const { id } of triggered) routine.delete(id);
    const distinct = new Map([...triggered, ...entries].map((entry) => [entry.id, entry]));
    const report = await this.run([...distinct.values()], quotes, routine);
    for (const { id, instrument } of active) {
      const asked = quotes.get(id);
      if (asked && 'missing' in asked && !distinct.has(id))
        report.failed.push({ id, symbol: instrument.symbol, message: asked.missing });
    }
    return this.withOutages(report);
  }

  private async changedFiles(): Promise<Entry[]> {
    const changed: Entry[] = [];
    const lists = readLists(this.parts.database);
    for (const entry of fileEntries(this.parts.database)) {
      const schedule = entry.setup.schedule ?? lists.find(({ id }) => id === entry.listId)?.schedule;
      if (!entry.file || entry.paused?.by === 'user' || schedule?.kind !== 'close') continue;
      if ((await fileStamp(entry.file.path)) !== entry.fileStamp) changed.push(entry);
    }
    return changed;
  }

  /** The entries that need a full check. Only that can tell a split from a crash. */
  private screen(entries: readonly Entry[], quotes: LiveQuotes): Entry[] {
    if (quotes.size === 0) return [];
    const { database } = this.parts;
    const lists = new Map(readLists(database).map((list) => [list.id, list]));
    return entries.filter((entry) => {
      const [quote, list] = [quotes.get(entry.id), lists.get(entry.listId)];
      if (!quote || 'missing' in quote || !list) return false;
      if (entry.seen && doubtAbout(quote, entry.seen.last, entry)) return true;
      return wouldTrigger(entry, triggersOf(entry, list), quote, plansToWatch(database, entry));
    });
  }

  private withOutages(report: PassReport): PassReport {
    const { database, host } = this.parts;
    const id = report.failed.length > 0 && !host.offline ? notifyOutages(this.parts) : null;
    const alert = id === null ? undefined : readAlert(database, id);
    return alert ? { ...report, alerts: [...report.alerts, alert] } : report;
  }

  private async run(
    entries: readonly Entry[],
    quotes: LiveQuotes,
    routine = new Set<number>(),
  ): Promise<PassReport> {
    const { parts, modelDebates, signal } = this;
    const { database, clock, host } = parts;
    const report: PassReport = { checked: 0, failed: [], alerts: [] };
    const holdings = holdingsFor(parts);
    const failuresInARow = new Map<string, number>();
    const healthiestFirst = entries.toSorted((a, b) => (a.trouble?.count ?? 0) - (b.trouble?.count ?? 0));

    await inLanes(parts, signal, healthiestFirst, sourceOf, async (entry) => {
      const { id, file, instrument } = entry;
      const [source, isRoutine] = [sourceOf(entry), routine.has(id)];
      const fail = (message: Message): void =>
        void report.failed.push({ id, ...problemWith(instrument.symbol, message) });
      if (isRoutine && (failuresInARow.get(source) ?? 0) >= FAILURES_OF_AN_OUTAGE) {
        fail(NOT_TRIED);
        return changeSameEntry(database, entry, (stored) => ({
          ...stored,
          trouble: stored.trouble ?? withFailure(null, NOT_TRIED, clock.now()),
          dueAt: stored.dueAt && clock.now() + MINUTE_MS,
        }));
      }
      const stamp = file && (await fileStamp(file.path));
      let alertId: number | null = null;
      try {
        const asked = quotes.get(id) ?? null;
        const quote = asked && 'missing' in asked ? null : asked;
        alertId = await check(parts, entry, {
          quote,
          isRoutine,
          fileStamp: stamp,
          holdings,
          modelDebates,
          signal,
        });
        failuresInARow.delete(source);
        const problem = host.offline && !file ? OFFLINE : readEntry(database, id)?.quoteTrouble?.message;
        if (problem) fail(problem);
        else report.checked++;
      } catch (error) {
        signal.throwIfAborted();
        const isOutage = error instanceof RostrumError && error.kind === 'unavailable';
        if (isOutage) failuresInARow.set(source, (failuresInARow.get(source) ?? 0) + 1);
        fail(partsOfError(error));
        alertId = recordFailure(parts, entry, error, stamp);
      }
      const alert = alertId === null ? undefined : readAlert(database, alertId);
      if (alert) report.alerts.push(alert);
    });
    return report;
  }
}
