import type { AssetPlan } from '../../../shared/backtest/views';
import type { Session } from '../../../shared/debate/session';
import type { Action } from '../../../shared/debate/statement';
import { badInput } from '../../../shared/errors';
import type { Candle } from '../../../shared/market';
import { costsSchema } from '../../../shared/record/costs';
import type { Services } from '../../sources/services';
import type { Foundation } from '../foundation';
import { Learner } from '../record/learning/learner';
import { callOf } from '../record/scoring/call-of';
import { withCourse } from '../record/scoring/course';
import { outcomeOf } from '../record/scoring/outcome';
import { rescaledCall } from '../record/scoring/price-scale';
import { BacktestStore, pack, type Batch } from './backtest-store';
import { scoredOf, type Decision } from './decision';
import { openReplay, type Replay, type ReplayedDebate } from './replay/replay';
import { storedServices } from './replay/stored-services';
import { scheduleOf } from './schedule';
import { debateRequestOf, settingsOf, type Inputs, type Setup } from './setup';

/** One asset of a stored run. */
export interface AssetRef {
  id: string;
  asset: number;
}

export interface Opened extends ReplayedDebate {
  index: number;
}

/** One asset's past under a run's settings, with nothing in it from after the run's end. */
export async function replayOf(inputs: Inputs, setup: Setup, services: Services): Promise<Replay> {
  const { untilMs, options } = setup;
  const { from, off = [], blind = false } = options;
  const settings = settingsOf(setup);
  return openReplay(
    debateRequestOf(setup, inputs),
    { fromMs: from === undefined ? undefined : Date.parse(from), toMs: untilMs, off, blind },
    { services: { ...services, settings: settings.sources }, settings },
  );
}

/** One asset's decisions, in the order of time. It learns from its own calls alone, as each outcome becomes known. */
export class Walk {
  readonly decisions: Decision[] = [];
  /** The run's bars, adjusted for dividends. A market's cache may have grown since. */
  readonly candles: Candle[];
  private readonly learner: Learner | null;
  private saved: number;

  private constructor(
    readonly replay: Replay,
    readonly setup: Setup,
    readonly plan: AssetPlan,
    private readonly asset: number,
    stored: Decision[],
  ) {
    const lastMs = Date.parse(plan.to);
    this.candles = replay.traded.filter(({ closedAt }) => closedAt <= lastMs);
    this.learner = setup.options.off?.includes('learning')
      ? null
      : new Learner(costsSchema.parse(setup.options));
    for (const decision of stored) this.add(decision);
    this.saved = stored.length;
  }

  /** From what is stored alone, as far as it has come. */
  static async load({ id, asset }: AssetRef, foundation: Foundation): Promise<Walk> {
    const store = new BacktestStore(foundation.database);
    const [setup, plan] = [store.setup(id), store.summary(id).assets[asset]];
    if (!plan) throw badInput(`Backtest ${id} has no such asset.`);
    const replay = await replayOf(store.inputs(id, asset), setup, storedServices(foundation.services()));
    return new Walk(replay, setup, plan, asset, store.decisions(id, asset));
  }

  /** The bars that are still to be decided. */
  remaining(): number[] {
    const { candles, plan, replay } = this;
    const lastMs = this.decisions.at(-1)?.closedAt ?? -Infinity;
    const span = { firstIndex: replay.firstIndex, fromMs: Date.parse(plan.from), every: plan.every };
    return scheduleOf(candles, span).filter((index) => this.bar(index).closedAt > lastMs);
  }

  async open(index: number, { factsOnly = false } = {}): Promise<Opened> {
    const { session, research, close } = await this.replay.open(index, { factsOnly });
    return { index, research, close, session: this.learner?.apply(session) ?? session };
  }

  decisionOf({ index, research, close: seen }: Opened, ended: Session, plain?: Action): Decision {
    const { closedAt, close } = this.bar(index);
    const made = callOf(ended, research.daily?.candles ?? []);
    const dated = { closedAt, asOfMs: Date.parse(ended.asOf) };
    if (!made) return { ...dated, failure: ended.failure?.message ?? 'The debate reached no verdict.' };
    const call = ended.terms.blind ? rescaledCall(made, seen / research.bars.last.close) : made;
    const [plan, sellShare] = [ended.verdict?.plan ?? null, ended.verdict?.sellShare ?? 1];
    const [outcome, quoted] = [outcomeOf(call, this.candles, this.setup.untilMs), this.replay.candles];
    return {
      ...dated,
      close: seen,
      call: plain ? { ...call, plain } : call,
      outcome: outcome && withCourse(outcome, call, quoted, seen / (quoted[index]?.close ?? close)),
      stop: plan && plan.stop * (close / plan.entry),
      target: plan && plan.target * (close / plan.entry),
      ...(sellShare < 1 && { sellShare }),
    };
  }

  add(decision: Decision): void {
    this.decisions.push(decision);
    // A model may remember the past, so its hits here must not raise its odds.
    for (const call of scoredOf(decision)) this.learner?.add(call, { movesOdds: !call.models });
  }

  /** For a bar whose debate could not even be set up. */
  addFailure(index: number, failure: string): void {
    const { closedAt } = this.bar(index);
    this.add({ closedAt, asOfMs: closedAt, failure });
  }

  /** The decisions made since the last batch. */
  takeBatch(): Batch {
    const [first, fresh] = [this.saved, this.decisions.slice(this.saved)];
    this.saved = this.decisions.length;
    return { asset: this.asset, first, count: fresh.length, packed: pack(fresh) };
  }

  bar(index: number): Candle {
    const candle = this.candles[index];
    if (!candle) throw new RangeError(`${this.plan.name} has no bar ${index}.`);
    return candle;
  }
}
