import type { AnySession } from '../../../shared/debate/any-session';
import type { CallOptions } from '../../../shared/debate/request';
import { RULES_PANEL, type Panel, type Seating } from '../../../shared/debate/seats';
import { badInput } from '../../../shared/errors';
import { isAssistant } from '../../../shared/models';
import { formatOf } from '../../debate/formats';
import type { Engine } from '../engine';

export function readEnded({ sessions }: Engine, id: string): AnySession {
  const session = sessions.readAny(id);
  if (session.format === 'imported') {
    throw badInput(`Session ${id} is an imported audit file, which has no dossier to answer from.`);
  }
  if (session.status === 'running') throw badInput(`Session ${id} is still running; let it end first.`);
  return session;
}

/** An assistant speaks only in a debate that it has started, so rule agents answer for it afterwards. */
const withoutAssistant = (seating: Seating): Seating =>
  Object.fromEntries(
    Object.entries(seating).map(([seat, voice]) => [seat, isAssistant(voice) ? null : voice]),
  );

/**
 * The voices and spending limits: those asked for, else the debate's own. An imported session's are never used,
 * because its file could name any address for a call, or lift a cap.
 */
export function voicesFor(
  { log }: Engine,
  session: AnySession,
  { panel, ...asked }: CallOptions & { panel?: Panel | undefined },
): { seating: Seating; calls: CallOptions } {
  const isOwn = !log.isImported(session.id);
  const calls = isOwn ? session.terms.calls : {};
  return {
    seating:
      isOwn && !panel
        ? withoutAssistant(session.terms.seating)
        : formatOf(session).seat(panel ?? RULES_PANEL, session.terms),
    calls: {
      budgetUsd: asked.budgetUsd ?? calls.budgetUsd,
      tokenCap: asked.tokenCap ?? calls.tokenCap,
      concurrency: asked.concurrency ?? calls.concurrency,
    },
  };
}
