import { setImmediate as nextTurn } from 'node:timers/promises';
import { badInput } from '../../../shared/errors';
import type { Facets, LibraryPage } from '../../../shared/library/views';
import { MINUTE_MS } from '../../../shared/time';
import type { Engine } from '../engine';
import { Bin } from './bin';
import { facetsOf, findSessions, type SessionQuery } from './find';
import { Journals } from './journals';
import { SearchIndex } from './search/search-index';

/** Between batches of indexing, so that the window and other processes get their turns. */
const PAUSE_MS = 50;
/** The most batches that a page's search waits for. */
const STEPS_PER_SEARCH = 5;

/** Finding past sessions, writing about them and deleting them. It needs no network and no model. */
export class Library {
  readonly journals: Journals;
  readonly bin: Bin;
  readonly index: SearchIndex;
  private readonly closing = new AbortController();
  private indexing: Promise<void> | undefined;

  constructor(private readonly parts: Engine) {
    this.journals = new Journals(parts.database, parts.log);
    this.bin = new Bin(parts);
    this.index = new SearchIndex(parts.database, parts.log);
  }

  /** A page on which the verdicts that have just been given have their outcomes too. */
  async scoredPage(query: SessionQuery): Promise<LibraryPage> {
    // A full or locked database can still be listed. The Record screen does the same work, and reports the fault.
    if (query.before === undefined) await this.parts.record.scoreNew().catch(() => {});
    await this.bin.eraseExpiredOffThread();
    // The window gets a turn after each batch.
    for (let steps = 1; steps < STEPS_PER_SEARCH && this.indexFor(query); steps++) await nextTurn();
    return this.page(query, 1);
  }

  /** A search first indexes what has lately changed. If more is waiting than that, the page says how much. */
  page(query: SessionQuery, mostSteps = STEPS_PER_SEARCH): LibraryPage {
    const { text, from, to, backtests, bin } = query;
    if (from && to && from > to) throw badInput(`${from} is after ${to}; swap the two dates.`);
    this.parts.running.failAbandoned();
    this.bin.eraseExpired();
    if (!text?.trim()) return { ...findSessions(this.parts.database, query), unindexed: 0 };

    for (let steps = 0; steps < mostSteps && this.indexFor(query);) steps++;
    const unindexed = this.index.waiting(Boolean(backtests || bin));
    return { unindexed, ...findSessions(this.parts.database, query) };
  }

  facets(): Facets {
    return facetsOf(this.parts.database);
  }

  /** Begins the work that goes on while a window or a server is open. */
  start(): void {
    // Only closing makes it reject.
    this.indexing ??= this.keepIndexing().catch(() => {});
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.indexing;
  }

  /** Indexes one batch for a search. False when there is no search, or nothing to index. */
  private indexFor({ text, backtests, bin }: SessionQuery): boolean {
    return Boolean(text?.trim()) && this.index.step(Boolean(backtests || bin));
  }

  private async keepIndexing(): Promise<void> {
    for (let busy = true; ; busy = await this.indexBatch()) {
      await this.parts.clock.sleep(busy ? PAUSE_MS : MINUTE_MS, this.closing.signal);
    }
  }

  private async indexBatch(): Promise<boolean> {
    try {
      await this.bin.eraseExpiredOffThread();
      return this.index.step(true);
    } catch {
      // A locked or full database is tried again later. A search does the same work, and reports the fault.
      return false;
    }
  }
}
