import { stopsDebate } from '../../../shared/debate/standing';
import { badInput, partsOfError, unavailable } from '../../../shared/errors';
import { textOf, withParts } from '../../../shared/message';
import type { FaultKind } from '../../../shared/models';
import { problemWith } from '../../../shared/watch/problems';
import type { DebateAllEstimate, DebateAllProgress, Problem } from '../../../shared/watch/views';
import { formatOf } from '../../debate/formats';
import type { PlannedDebate } from '../../models/models';
import { sourceOf, type Entry } from './entry';
import { inLanes } from './lanes';
import { requestOf, untilEnded, type WatchParts } from './parts';

/** The next debate would meet the same fault. */
const isLasting = (fault: FaultKind | null): boolean =>
  stopsDebate(fault) || fault === 'unknown-model' || fault === 'unreachable';

const problemsOf = (entries: readonly Entry[], message: string): Problem[] =>
  entries.map(({ instrument }) => ({ symbol: instrument.symbol, message }));

function withoutPaused(entries: readonly Entry[]): { active: Entry[]; skipped: Problem[] } {
  const { active = [], paused = [] } = Object.groupBy(entries, (entry) =>
    entry.paused ? 'paused' : 'active',
  );
  return { active, skipped: problemsOf(paused, 'Not tried while paused.') };
}

/** The user's own debates on many symbols, one after another, with the models in Settings. */
export class DebateAll {
  progress: DebateAllProgress | null = null;
  private stopping = new AbortController();
  private current: string | null = null;

  constructor(
    private readonly parts: WatchParts,
    private readonly closing: AbortSignal,
  ) {}

  async estimate(entries: readonly Entry[]): Promise<DebateAllEstimate> {
    const { debates, models } = this.parts;
    const { active, skipped } = withoutPaused(entries);
    const planned: PlannedDebate[] = [];
    await inLanes(this.parts, this.closing, active, sourceOf, async (entry) => {
      try {
        const [session] = (await debates.prepare(await requestOf(entry), 'estimate')).sessions;
        planned.push({ steps: formatOf(session).plan(session), times: 1 });
      } catch (error) {
        skipped.push(problemWith(entry.instrument.symbol, partsOfError(error)));
      }
    });
    const hasModels = planned.some(({ steps }) => steps.length > 0);
    return {
      symbols: planned.length,
      estimate: hasModels ? await models.estimateRun(planned, {}) : null,
      skipped,
    };
  }

  start(entries: readonly Entry[]): void {
    if (this.progress?.running)
      throw badInput('"Debate all" is still running; wait for it, or stop it first.');
    const { active, skipped } = withoutPaused(entries);
    const progress: DebateAllProgress = { running: true, total: active.length, done: [], untried: skipped };
    this.progress = progress;
    this.stopping = new AbortController();
    void this.run(active, progress, AbortSignal.any([this.closing, this.stopping.signal])).finally(() => {
      progress.running = false;
    });
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    if (this.current) await this.parts.debates.stop(this.current);
  }

  private async run(
    entries: readonly Entry[],
    { done, untried }: DebateAllProgress,
    signal: AbortSignal,
  ): Promise<void> {
    const { debates, host } = this.parts;
    const giveUp = (why: string): void => void untried.push(...problemsOf(entries.slice(done.length), why));
    for (const entry of entries) {
      if (signal.aborted) return giveUp('Not tried, as you stopped it first.');
      const { symbol } = entry.instrument;
      try {
        const prepared = await debates.prepare(await requestOf(entry));
        signal.throwIfAborted();
        const { origin } = prepared.research.dossier;
        if (origin.cachedAt && !host.offline)
          throw unavailable(`${origin.label} could not be reached, and its cached prices were not debated.`);
        this.current = debates.start(prepared);
        const { id, verdict, failure } = await untilEnded(this.parts, this.current, signal);
        done.push({
          symbol,
          sessionId: id,
          message: verdict ? null : (failure?.message ?? 'It was stopped.'),
          ...withParts(failure?.parts ?? ''),
        });
        if (isLasting(failure?.fault ?? null))
          return giveUp(`Not tried, as what stopped ${symbol} would stop these too.`);
      } catch (error) {
        const why = signal.aborted ? 'It was stopped.' : partsOfError(error);
        done.push({ symbol, sessionId: this.current, message: textOf(why), ...withParts(why) });
      } finally {
        this.current = null;
      }
    }
  }
}
