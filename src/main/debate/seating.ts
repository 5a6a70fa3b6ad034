import type { Terms } from '../../shared/debate/events';
import { RESEARCHER, isResearcher } from '../../shared/debate/research';
import { fillSeats, isKnownSeat, type Panel, type Seating } from '../../shared/debate/seats';
import { badInput } from '../../shared/errors';
import { DEVIL, findSeat } from '../../shared/harvest/seats';
import { withRoleModels } from '../../shared/roles/model-name';
import { seatsUnder } from '../../shared/roles/roster';
import { resolveChoice } from '../models';

/** Refuses an address that is malformed or holds credentials, before it can be stored. */
export function requirePlainAddresses(panel: Panel | undefined): void {
  for (const choice of [panel?.model, ...Object.values(panel?.seats ?? {})]) {
    if (choice) resolveChoice({ ...choice, baseUrl: choice.baseUrl ?? undefined }, {});
  }
}

export type SeatTerms = Pick<Terms, 'format' | 'roster' | 'devil' | 'depth'>;

export const seatRoom = (panel: Panel, room: SeatTerms): Seating =>
  fillSeats(withRoleModels(panel, room.roster?.roles ?? []), seatsUnder(room));

/** Seats a panel that was given for this debate, where a seat that the format lacks must be a slip. */
export function seatGivenPanel(panel: Panel, room: SeatTerms): Seating {
  const names = [...new Set(seatsUnder(room).map((name) => (isResearcher(name) ? RESEARCHER : name)))];
  const seats = Object.entries(panel.seats).map(([typed, choice]) => {
    // A role of the user's own may be called Researcher, and is then the one that is meant.
    if (isKnownSeat(typed) && typed !== RESEARCHER) return [typed, choice] as const;
    const own = names.filter((name) => name === DEVIL || !isKnownSeat(name));
    const seat = findSeat(typed, own) ?? (typed === RESEARCHER ? typed : null);
    if (seat === null) throw badInput(`There is no seat "${typed}"; choose from ${names.join(', ')}.`);
    return [seat, choice] as const;
  });
  requirePlainAddresses(panel);
  return seatRoom({ ...panel, seats: Object.fromEntries(seats) }, room);
}
