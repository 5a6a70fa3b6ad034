import { DEVIL, letters } from '../harvest/seats';
import type { Roster } from '../roles/role';
import { seatName } from './seats';

/** A point's id is its speaker, its round and a letter. A role's name may itself end in a digit. */
function partsOf(id: string, roster: Roster | undefined): { seat: string; number: string } {
  const [, stem = id, number = ''] = /^(.*)(\d[a-z]+)$/.exec(id) ?? [];
  const role = roster?.roles.find(({ name }) => letters(name) === stem);
  if (role) return { seat: role.name, number };
  const seat = stem.replace(/\d+$/, '');
  return { seat: seat === 'devil' ? DEVIL : seat, number: id.slice(seat.length) };
}

/** `1a`, for the margin of its own speaker's statement. */
export const pointNumber = (id: string, roster?: Roster): string => partsOf(id, roster).number;

/** `Bull's point 1a` */
export function pointName(id: string, roster?: Roster): string {
  const { seat, number } = partsOf(id, roster);
  return `${seatName(seat)}'s point ${number}`;
}
