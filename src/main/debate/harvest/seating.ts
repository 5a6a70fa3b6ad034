import { badInput } from '../../../shared/errors';
import type { HarvestTerms } from '../../../shared/harvest/events';
import { DEVIL, SUPERVISOR, findSeat, votersOf } from '../../../shared/harvest/seats';
import { withRoleModels } from '../../../shared/roles/model-name';
import { fillSeats, isKnownSeat, type Panel, type Seating } from '../../../shared/debate/seats';
import { requirePlainAddresses } from '../seating';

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

export function harvestSeats({ setup, devil }: Pick<HarvestTerms, 'setup' | 'devil'>): string[] {
  return [...votersOf(setup), ...(devil ? [DEVIL] : []), SUPERVISOR];
}

/** Settings hold one panel for every format, so the seats that do not sit here are passed over. */
export function seatHarvestPanel(
  { model, seats }: Panel,
  terms: Pick<HarvestTerms, 'setup' | 'devil'>,
): Seating {
  requirePlainAddresses({ model, seats });
  const names = harvestSeats(terms);
  const own = Object.entries(seats).filter(([name]) => names.includes(name) || !isKnownSeat(name));
  return fillSeats(withRoleModels({ model, seats: bySeat(own, names) }, terms.setup.roles), names);
}
