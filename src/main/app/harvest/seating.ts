import { badInput } from '../../../shared/errors';
import { SUPERVISOR, findSeat, votersOf, type PanelSetup } from '../../../shared/harvest/seats';
import { fillSeats, isKnownSeat, type Panel, type Seating } from '../../../shared/seats';

/** By the seats' own ids. `growth` will do for `GrowthOptimizer`; a name that fits no seat must be a slip. */
export function bySeat<Value>(named: [string, Value][], seats: readonly string[]): Record<string, Value> {
  return Object.fromEntries(
    named.map(([name, value]) => {
      const seat = findSeat(name, seats);
      if (seat === null) throw badInput(`The panel has no seat "${name}"; choose from ${seats.join(', ')}.`);
      return [seat, value];
    }),
  );
}

/** Settings hold one panel for every format, so the seats that do not sit here are passed over. */
export function seatHarvestPanel({ model, seats }: Panel, setup: PanelSetup): Seating {
  const names = [...votersOf(setup), SUPERVISOR];
  const own = Object.entries(seats).filter(([name]) => names.includes(name) || !isKnownSeat(name));
  return fillSeats({ model, seats: bySeat(own, names) }, names);
}
