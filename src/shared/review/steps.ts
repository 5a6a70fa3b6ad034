import {
  foldStored,
  isOnOneAsset,
  isStart,
  type StoredEvent,
  type StoredSession,
} from '../debate/any-session';
import type { Audit } from '../harvest/audit';

export interface ReplayStep {
  kind: 'start' | 'research' | 'round' | 'jury' | 'challenge' | 'verdict' | 'failed' | 'stopped';
  label: string;
  round: number | null;
  /** How many events of the log have happened by its end; for an audit file, how many rounds. */
  reach: number;
}

type Stage = Omit<ReplayStep, 'reach'>;

const stage = (kind: Stage['kind'], label: string): Stage => ({ kind, label, round: null });
const roundStage = (round: number): Stage => ({ kind: 'round', label: `Round ${round}`, round });

/** Null for an event that belongs to whatever is going on. */
function stageOf(event: StoredEvent): Stage | null {
  if (isStart(event)) return stage('start', 'Dossier');
  if (event.type === 'challenged' || event.type === 'objected') return stage('challenge', "Devil's advocate");
  if (event.type === 'researched' || event.type === 'looked-up') return stage('research', 'Research');
  if ('round' in event) return roundStage(event.round);
  switch (event.type) {
    case 'ballot':
      return stage('jury', 'Jury');
    case 'verdict':
      return stage('verdict', 'Verdict');
    case 'planned':
      return stage('verdict', 'Plan');
    case 'failed':
      return stage('failed', 'Failed');
    case 'stopped':
      return stage('stopped', 'Stopped');
    default:
      return null;
  }
}

function auditSteps({ rounds }: Audit): ReplayStep[] {
  return [
    { ...stage('start', 'Positions'), reach: 0 },
    ...rounds.map(({ round_number: round }, index) => ({ ...roundStage(round), reach: index + 1 })),
    { ...stage('verdict', 'Result'), reach: rounds.length },
  ];
}

/** Cuts a log at the end of each round, and wherever it broke off. Never empty for a stored session. */
export function replaySteps(events: readonly StoredEvent[]): ReplayStep[] {
  const [first] = events;
  if (first?.type === 'audit-imported') return auditSteps(first.audit);
  const steps: ReplayStep[] = [];
  let isResumed = false;
  for (const [index, event] of events.entries()) {
    // Resuming wipes the failures, which the step that ended in them must still show.
    isResumed ||= event.type === 'resumed';
    const [next, current] = [stageOf(event), steps.at(-1)];
    if (next && (isResumed || next.kind !== current?.kind || next.round !== current.round)) {
      const label = isResumed && next.kind !== 'verdict' ? `${next.label} (resumed)` : next.label;
      steps.push({ ...next, label, reach: index + 1 });
      isResumed = false;
    } else if (current && !isResumed) current.reach = index + 1;
  }
  return steps;
}

/** The session as it stood at a step. An audit file always has its result, which a screen must hold back. */
export function sessionAt(id: string, events: readonly StoredEvent[], step: ReplayStep): StoredSession {
  const [first] = events;
  if (first?.type === 'audit-imported') {
    const audit = { ...first.audit, rounds: first.audit.rounds.slice(0, step.reach) };
    return foldStored(id, [{ ...first, audit }]);
  }
  const session = foldStored(id, events.slice(0, step.reach));
  // Both are stored before the verdict, and either would give it away.
  return isOnOneAsset(session) && !session.verdict
    ? { ...session, rulesVerdict: null, chair: null }
    : session;
}
