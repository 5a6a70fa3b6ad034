import { isOnOneAsset, type AnyEvent, type AnySession } from '../../../shared/debate/any-session';
import type { CallOptions } from '../../../shared/debate/request';
import { modelNames } from '../../../shared/debate/seats';
import type { LiveTurn } from '../../../shared/debate/session-views';
import { stopsDebate } from '../../../shared/debate/standing';
import { partsOfError } from '../../../shared/errors';
import type { Candle } from '../../../shared/market';
import { partsOf, say, textOf } from '../../../shared/message';
import type { CallProgress, ModelChoice, Estimate } from '../../../shared/models';
import type { Clock } from '../../../shared/time';
import type { Turn } from '../../debate/format';
import { formatOf } from '../../debate/formats';
import { previewOf } from '../../debate/prompt/preview';
import { withPlannedResearch } from '../../debate/research/research';
import type { ToolSources } from '../../debate/research/tools/tool';
import { debateInMemory, runDebate } from '../../debate/round-loop';
import type { SessionLog } from '../../debate/sessions/session-log';
import type { ScoreStore } from '../../debate/war-room/scoring/score-store';
import { ModelFault, type ModelCall, type Models } from '../../models/models';
import type { Services } from '../../sources/services';
import type { Leases, LeasedRun } from '../../store/leases';

export interface RunParts {
  log: SessionLog;
  leases: Leases;
  models: Models;
  clock: Clock;
  scores: ScoreStore;
  /** Made afresh for each debate, with the settings of that moment. */
  services(): Services;
  /** Lets the window's other work in between a debate's steps. Undefined where no window is waiting. */
  pause: (() => Promise<void>) | undefined;
}

export function overridesOf({
  budgetUsd,
  tokenCap,
  concurrency,
}: CallOptions): ModelCall<unknown>['overrides'] {
  return {
    ...(budgetUsd !== undefined && { debateUsd: budgetUsd }),
    ...(tokenCap !== undefined && { debateTokens: tokenCap }),
    ...(concurrency !== undefined && { concurrency }),
  };
}

/** What a session's tools read. Its candles are unpacked only if one asks for them. */
export function toolSourcesOf(
  { log, services, pause }: Pick<RunParts, 'log' | 'services' | 'pause'>,
  id: string,
): ToolSources {
  let daily: Candle[] | undefined;
  return { services: services(), pause, candles: () => (daily ??= log.candles(id, 'daily')) };
}

/** The cost of the longest course that `count` runs of a debate could take; null when no model speaks. */
export async function estimateOf(models: Models, session: AnySession, count = 1): Promise<Estimate | null> {
  const debate = formatOf(session).plan(session);
  const steps = isOnOneAsset(session) ? withPlannedResearch(session, debate) : debate;
  return steps.length > 0 ? models.estimate(steps, overridesOf(session.terms.calls), count) : null;
}

/** One stretch of a session running in this process, which holds its lease. */
export class DebateRun implements LeasedRun {
  /** Settles once the session has ended and the lease is given up. It rejects only if the end could not be stored. */
  readonly finished: Promise<void>;
  readonly stop: () => void;
  /** Aborts with the fault that is about to stop the debate. */
  private readonly halting = new AbortController();
  private readonly calls = new Map<Turn<AnyEvent>, CallProgress>();

  constructor(
    private session: AnySession,
    private readonly parts: RunParts,
    private readonly onChange: () => void,
  ) {
    const { finished, stop } = parts.leases.hold(session.id, (signal) => this.run(signal));
    this.finished = finished;
    this.stop = stop;
  }

  get hasModels(): boolean {
    return modelNames(this.session.terms.seating).length > 0;
  }

  live(): LiveTurn[] {
    return [...this.calls].map(([{ seat, round }, progress]) => ({
      seat,
      round,
      progress: progress.kind === 'text' ? { kind: 'text', text: previewOf(progress.text) } : progress,
    }));
  }

  private async run(signal: AbortSignal): Promise<void> {
    try {
      await this.recordRulesVerdict();
      await runDebate(this.session, {
        signal,
        pause: this.parts.pause,
        tools: toolSourcesOf(this.parts, this.session.id),
        record: (event) => this.record(event),
        ask: (turn, choice) => this.ask(turn, choice, signal),
      });
    } catch (error) {
      const why = say`The debate broke off: ${partsOfError(error)}`;
      const failure = { message: textOf(why), fault: null, parts: partsOf(why) };
      if (this.parts.leases.isMine(this.session.id)) {
        this.record(signal.aborted ? { type: 'stopped' } : { type: 'failed', failure });
      }
    }
  }

  private async recordRulesVerdict(): Promise<void> {
    if (!isOnOneAsset(this.session)) return;
    const { terms, rulesVerdict, rounds } = this.session;
    if (!this.hasModels || rulesVerdict || rounds.length > 0) return;
    // With no seating, not even a model's stored scores of the headlines count.
    const unseated = { ...this.session, terms: { ...terms, seating: {} } };
    const { verdict } = (await debateInMemory(unseated, { pause: this.parts.pause })).ended;
    if (verdict) this.record({ type: 'rules-verdict', verdict });
  }

  private record(event: AnyEvent): void {
    const { log, leases, scores } = this.parts;
    this.session = leases.writeAsHolder(this.session.id, () => {
      const next = log.append(this.session, event);
      if (event.type === 'headlines-scored' && isOnOneAsset(next)) scores.keep(next.dossier, next.terms);
      return next;
    });
    this.onChange();
  }

  private async ask(turn: Turn<AnyEvent>, choice: ModelChoice, stopped: AbortSignal): Promise<AnyEvent> {
    const { models } = this.parts;
    const { id, terms } = this.session;
    const [halted, withdrawn] = [this.halting.signal, new AbortController()];
    // Once the debate is to stop, a call that is being paid for may finish, but none sits out a wait.
    const withdrawIfWaiting = (): void => {
      if (halted.aborted && this.calls.get(turn)?.kind === 'waiting') withdrawn.abort(halted.reason);
    };
    halted.addEventListener('abort', withdrawIfWaiting);
    const onProgress = (progress: CallProgress): void => {
      this.calls.set(turn, progress);
      withdrawIfWaiting();
      this.onChange();
    };
    onProgress({ kind: 'queued' });
    try {
      return await models.ask({
        ...turn.byModel(choice),
        choice,
        panel: Object.values(terms.seating).filter((seated) => seated !== null),
        sessionId: id,
        turn: { seat: turn.seat, round: turn.round },
        fresh: terms.calls.fresh ?? false,
        sample: terms.sample?.index ?? 0,
        overrides: overridesOf(terms.calls),
        signal: AbortSignal.any([stopped, withdrawn.signal]),
        onProgress,
      });
    } catch (error) {
      if (error instanceof ModelFault && stopsDebate(error.fault)) this.halting.abort(error);
      throw error;
    } finally {
      halted.removeEventListener('abort', withdrawIfWaiting);
      this.calls.delete(turn);
      this.record({ type: 'usage', usage: models.usage(id) });
    }
  }
}
