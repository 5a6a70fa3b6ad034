import type { AnySession } from '../../../shared/debate/any-session';
import { badInput } from '../../../shared/errors';
import { findSeat, isSameSymbol } from '../../../shared/harvest/seats';
import { everySeat, type Hearing, type Speaker } from '../../debate/followup/hearing';
import { formatOf } from '../../debate/formats';

const PRESIDING = /^(chair|judge|supervisor)$/i;

/** The position that is asked for, or the only one that the text names, or the only one that there is. */
export function hearingFor(
  session: AnySession,
  { position, text }: { position?: string | undefined; text: string },
): Hearing {
  const hearings = formatOf(session).hearings(session);
  if (hearings.length === 0)
    throw badInput(`Session ${session.id} debated no position, so there is nobody to ask.`);
  const names = position === undefined ? (text.match(/[A-Z\d][A-Z\d.&-]*[A-Z\d]/g) ?? []) : [position];
  const [found, another] =
    position === undefined && hearings.length === 1
      ? hearings
      : hearings.filter(({ symbol }) => names.some((name) => isSameSymbol(name, symbol)));
  if (found && !another) return found;
  throw badInput(`Say which one position this is about: ${hearings.map(({ symbol }) => symbol).join(', ')}.`);
}

export function speakerFor(hearing: Hearing, name: string | undefined): Speaker {
  if (name === undefined || PRESIDING.test(name)) return hearing.presiding;
  const seats = everySeat(hearing).map(({ seat }) => seat);
  const found = findSeat(name, seats);
  const speaker = everySeat(hearing).find(({ seat }) => seat === found);
  if (!speaker) throw badInput(`No "${name}" sat in this debate; choose from ${seats.join(', ')}.`);
  return speaker;
}
