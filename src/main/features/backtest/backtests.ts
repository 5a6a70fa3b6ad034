import type { BacktestRequest, BacktestResume } from '../../../shared/backtest/request';
import type {
  AssetFills,
  BacktestReport,
  BacktestSummary,
  DecisionRow,
  OpenedDecision,
} from '../../../shared/backtest/views';
import { RULES_PANEL } from '../../../shared/debate/seats';
import { badInput, unavailable } from '../../../shared/errors';
import { NO_USAGE } from '../../../shared/models';
import { costsSchema } from '../../../shared/record/costs';
import { panelModels } from '../../../shared/roles/model-name';
import { isoTime } from '../../../shared/time';
import { newSessionId } from '../../debate/sessions/session-log';
import type { LeasedRun } from '../../store/leases';
import type { Engine } from '../engine';
import { Bin } from '../library/bin';
import { runBacktest, leaseOf } from './backtest-run';
import { BacktestStore, unpack } from './backtest-store';
import { rowOf } from './decision';
import { decisionLines, type DecisionLine } from './decision-lines';
import { Pool } from './pool';
import { prepare, type PreparedBacktest } from './prepare';
import { assetNamed, reopen } from './reopen';
import type { AssetRef } from './walk';

const ABANDONED = 'Rostrum ended while this backtest was running. Resume it to go on from where it stood.';
/** Two sums of the same fills differ by less. */
const SAME_RETURN = 1e-6;

/** Starts, stops, resumes and reads backtests. One that was broken off may cost money, so it never resumes by itself. */
export class Backtests {
  private readonly runs = new Map<string, LeasedRun>();
  private readonly closing = new AbortController();
  private readonly store: BacktestStore;

  constructor(private readonly engine: Engine) {
    this.store = new BacktestStore(engine.database);
  }

  prepare(request: BacktestRequest): Promise<PreparedBacktest> {
    return this.withPool(request.workers, (pool) => prepare(request, this.engine, pool));
  }

  /** Returns the id at once; the run goes on by itself. */
  launch({ plan, setup, inputs }: PreparedBacktest): string {
    const { log, leases, clock } = this.engine;
    const [id, createdAt] = [newSessionId(), isoTime(clock.now())];
    const begun = { status: 'running' as const, problem: null, decided: 0, usage: NO_USAGE, headline: null };
    log.atomically(() => {
      this.store.create({ id, createdAt, ...begun, ...plan }, setup, inputs);
      leases.take(leaseOf(id));
    });
    this.run(id);
    return id;
  }

  /** A run that is done is left as it is. */
  resume({ id, ...limits }: BacktestResume): void {
    const { log, leases, models } = this.engine;
    const resumed = log.atomically(() => {
      const { status, options: before, usage } = this.store.summary(id);
      if (status === 'done') return false;
      const given = Object.entries(limits).filter(([, value]) => value !== undefined);
      const options = { ...before, ...Object.fromEntries(given) };
      models.requireKeepableBudget(options.budgetUsd, panelModels(options.panel ?? RULES_PANEL), usage);
      if (!leases.take(leaseOf(id)))
        throw badInput(`Backtest ${id} is still running; wait for it, or stop it first.`);
      this.store.update(id, { status: 'running', problem: null, parts: undefined, options });
      return true;
    });
    if (resumed) this.run(id);
  }

  async stop(id: string): Promise<void> {
    const run = this.runs.get(this.store.summary(id).id);
    if (!run) return this.engine.leases.requestStop(leaseOf(id));
    run.stop();
    await run.finished;
  }

  /** Resolves once this process is no longer running it. */
  async ended(id: string): Promise<BacktestSummary> {
    await this.runs.get(id)?.finished;
    return this.summary(id);
  }

  /** Its debates go to the bin. */
  delete(id: string): void {
    this.engine.log.atomically(() => {
      if (this.summary(id).status === 'running')
        throw badInput(`Backtest ${id} is still running; stop it first.`);
      new Bin(this.engine).put(this.store.sessionIds(id).filter((session) => this.engine.log.has(session)));
      this.store.remove(id);
    });
  }

  /** Newest first. */
  list(): BacktestSummary[] {
    return this.engine.database.transaction(() => this.store.list().map((one) => this.asItStands(one)))();
  }

  summary(id: string): BacktestSummary {
    return this.engine.database.transaction(() => this.asItStands(this.store.summary(id)))();
  }

  report(id: string): BacktestReport | null {
    return this.store.report(this.store.summary(id).id);
  }

  /** One asset's, oldest first. */
  decisions(id: string, name: string): DecisionRow[] {
    const summary = this.store.summary(id);
    const costs = costsSchema.parse(summary.options);
    return this.store
      .decisions(id, assetNamed(summary, name).asset)
      .map((decision) => rowOf(decision, name, costs));
  }

  /** Every asset's, as far as the run has come. */
  decisionLines(id: string): AsyncGenerator<DecisionLine[]> {
    return decisionLines(id, this.engine);
  }

  /** One asset's, once the run is done. */
  async fills(id: string, name: string): Promise<AssetFills> {
    const summary = this.store.summary(id);
    const ref = assetNamed(summary, name);
    if (summary.status !== 'done')
      throw badInput(`Backtest ${id} is traded once all of its decisions are made; let it finish first.`);
    return this.store.fills(id, ref.asset) ?? this.tradeAgain(ref);
  }

  open({ id, ...wanted }: { id: string; asset: string; asOf: string }): Promise<OpenedDecision> {
    return reopen(this.store.summary(id), wanted, { foundation: this.engine, store: this.store });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([...this.runs.keys()].map((id) => this.stop(id)));
  }

  /** For a run that was stored without its fills. They are given only if they come to the return that it reported. */
  private async tradeAgain(ref: AssetRef): Promise<AssetFills> {
    const [settled] = await this.withPool(1, (pool) => pool.map('settle', [{ ...ref, byRules: false }]));
    const reported = this.store.report(ref.id)?.byAsset[ref.asset]?.return ?? 0;
    if (!settled || Math.abs((settled.result.return ?? 0) - reported) > SAME_RETURN) {
      throw unavailable(
        'This backtest did not keep its fills, and its prices now give another return than it reported; run it again.',
      );
    }
    this.store.saveFills(ref.id, ref.asset, settled.fills);
    return unpack(settled.fills);
  }

  private async withPool<Result>(
    size: number | undefined,
    work: (pool: Pool) => Promise<Result>,
  ): Promise<Result> {
    const done = new AbortController();
    try {
      return await work(new Pool(this.engine, AbortSignal.any([done.signal, this.closing.signal]), size));
    } finally {
      done.abort();
    }
  }

  private run(id: string): void {
    const run = runBacktest(id, this.engine, this.store);
    this.runs.set(id, run);
    // If even its end could not be stored, it has no lease and so shows as broken off.
    void run.finished.catch(() => {}).finally(() => this.runs.get(id) === run && this.runs.delete(id));
  }

  private asItStands(summary: BacktestSummary): BacktestSummary {
    const isAbandoned = summary.status === 'running' && !this.engine.leases.isLive(leaseOf(summary.id));
    return isAbandoned ? { ...summary, status: 'stopped', problem: ABANDONED } : summary;
  }
}
