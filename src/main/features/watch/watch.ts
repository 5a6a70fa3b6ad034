import { textOf, withParts } from '../../../shared/message';
import { isoTime } from '../../../shared/time';
import type { AddRequest, AlertQuery } from '../../../shared/watch/api';
import type { PlanStatus } from '../../../shared/watch/plans';
import { messageOfProblem } from '../../../shared/watch/problems';
import type { AddResult, Alert, MonitorStatus, PassReport } from '../../../shared/watch/views';
import type { Engine } from '../engine';
import { addEntries, notChecked } from './adding';
import { DebateAll } from './debate-all';
import type { Delivery } from './delivery/delivery';
import type { WatchedFile } from './entry';
import { liveQuotes } from './live-quotes';
import { ModelDebates } from './model-debates';
import { Monitor } from './monitor';
import type { WatchParts } from './parts';
import { Passes } from './passes';
import { choosePlan, dropPlan, planStatus } from './plans';
import { countAlerts, markRead, readAlert, readInbox } from './store/alerts';
import { countEntries, readEntries } from './store/entries';
import { readSymbolFile, readSymbols } from './symbol-list';
import { Watchlists } from './watchlists';

const QUOTES_KEPT_MS = 30_000;

/** The watchlists, their monitor and the inbox. */
export class Watch {
  readonly lists: Watchlists;
  readonly monitor: Monitor;
  readonly modelDebates: ModelDebates;
  readonly debateAll: DebateAll;
  private readonly parts: WatchParts;
  private readonly passes: Passes;
  private readonly listeners: ((alert: Alert) => void)[] = [];
  private readonly closing = new AbortController();
  private readonly quotedAt = new Map<number, number>();

  constructor(engine: Engine, delivery: Delivery) {
    const { signal } = this.closing;
    this.parts = { ...engine, delivery, published: (id) => queueMicrotask(() => this.announce(id)) };
    this.lists = new Watchlists(this.parts);
    this.modelDebates = new ModelDebates(this.parts);
    this.passes = new Passes(this.parts, this.modelDebates, signal);
    this.monitor = new Monitor(this.parts, this.passes, this.modelDebates, signal);
    this.debateAll = new DebateAll(this.parts, signal);
  }

  /** Begins the work that goes on while a window or a server is open. */
  start(): void {
    this.monitor.start();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.monitor.ended();
  }

  /** `prices` is watched in place of a market, and then the whole text is its symbol. */
  async add({
    text = '',
    file,
    ...placement
  }: AddRequest & { prices?: WatchedFile | undefined }): Promise<AddResult[]> {
    const symbols = placement.prices
      ? [{ text, symbol: text.trim() }].filter(({ symbol }) => symbol)
      : [...readSymbols(text), ...(file ? readSymbolFile(file) : [])];
    const results = await addEntries(this.parts, symbols, placement, this.closing.signal);
    const found = results.flatMap(({ status, checked, id }) =>
      status === 'added' && checked && id ? id : [],
    );
    const failures = new Map(
      (await this.checkNow(found)).failed.map((failure) => [failure.id, messageOfProblem(failure)]),
    );
    return results.map((result) => {
      const failure = failures.get(result.id ?? 0);
      if (!failure) return result;
      const message = notChecked(failure);
      return { ...result, checked: false, message: textOf(message), ...withParts(message) };
    });
  }

  planStatus(sessionId: string): PlanStatus {
    return planStatus(this.parts, sessionId);
  }

  /** Watches a verdict's stop, target and levels, in place of the symbol's earlier plan, and checks them at once. */
  async watchPlan(sessionId: string): Promise<PlanStatus> {
    await this.checkNow([await choosePlan(this.parts, sessionId, this.closing.signal)]);
    return this.planStatus(sessionId);
  }

  unwatchPlan(sessionId: string): PlanStatus {
    dropPlan(this.parts, sessionId);
    return this.planStatus(sessionId);
  }

  async checkNow(ids: readonly number[]): Promise<PassReport> {
    const report = await this.passes.now(this.lists.entries(ids));
    this.monitor.wake();
    return report;
  }

  /** Checks every symbol that the user has not paused, or only those that are due, and sees their alerts through. */
  runOnce({ dueOnly = false } = {}): Promise<PassReport> {
    const { database, settings } = this.parts;
    return this.monitor.once(() =>
      dueOnly
        ? this.passes.scheduled({ live: settings.get().watch.quoteMinutes > 0 })
        : this.passes.now(readEntries(database).filter(({ paused }) => paused?.by !== 'user')),
    );
  }

  async refreshQuotes(ids: readonly number[]): Promise<void> {
    const nowMs = this.parts.clock.now();
    const stale = ids.filter(
      (id) => Math.abs(nowMs - (this.quotedAt.get(id) ?? -Infinity)) >= QUOTES_KEPT_MS,
    );
    for (const id of stale) this.quotedAt.set(id, nowMs);
    await liveQuotes(this.parts, this.lists.entries(stale), this.closing.signal);
  }

  /** Hears of each alert that this process puts in the inbox, and again when its model debate ends. */
  onAlert(listener: (alert: Alert) => void): void {
    this.listeners.push(listener);
  }

  alerts(query: AlertQuery = {}): Alert[] {
    return readInbox(this.parts.database, query);
  }

  markRead(ids?: readonly number[]): void {
    markRead(this.parts.database, ids);
  }

  status(): MonitorStatus {
    const { database, clock, host } = this.parts;
    const { dueAt, ...counts } = countEntries(database);
    const nextCheckAt = dueAt === null ? null : isoTime(dueAt);
    return {
      monitor: this.monitor.holder(),
      ...counts,
      offline: host.offline,
      nextCheckAt,
      ...countAlerts(database, clock.now()),
    };
  }

  private announce(id: number): void {
    const alert = this.listeners.length > 0 && readAlert(this.parts.database, id);
    if (alert) for (const listener of this.listeners) listener(alert);
  }
}
