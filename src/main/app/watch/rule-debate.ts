import type { DebateRequest } from '../../../shared/debate/request';
import { RULES_PANEL } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { debateInMemory } from '../../debate/round-loop';
import { candlesOf, type Research } from '../debate/research';
import { FEWEST_BARS } from '../debate/terms';
import type { WatchParts } from './parts';

export interface RuleDebate {
  research: Research;
  /** Null when the history is too short for a debate. */
  debate: Session | null;
  /** Stores the debate as a finished session. Call it in a transaction. */
  store(): void;
}

/** A debate of rule agents that is held in memory, and asks no source that charges. */
export async function ruleDebate(
  { debates, log }: WatchParts,
  request: DebateRequest,
  barCount: number,
  signal: AbortSignal,
): Promise<RuleDebate> {
  if (barCount < FEWEST_BARS) return { research: await debates.research(request), debate: null, store() {} };
  const { research, sessions } = await debates.prepare({ ...request, panel: RULES_PANEL }, 'estimate');
  const opened: Session = { ...sessions[0], terms: { ...sessions[0].terms, startedBy: 'watch' } };
  const { events, ended } = await debateInMemory(opened, { signal });
  return { research, debate: ended, store: () => log.create(opened, candlesOf(research), events) };
}
