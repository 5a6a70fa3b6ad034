import { sum } from '../../../analysis/statistics';
import { readerOf, readingsOfAll, type Seat } from './seat';

/** Argues against the way that the other seats' evidence leans, from what they themselves found on the other side. */
export function devilsAdvocate(others: readonly Seat[]): Seat {
  return {
    mandate: 'You make the best honest case against the obvious choice, and give way if it is answered.',
    facts: ['loss.percent', 'tax.saved', 'portfolio.weight', 'change.30d', 'recovery.needed'],
    readings(candidate) {
      const found = readingsOfAll(others, candidate);
      const against = sum(found.map(({ lean }) => lean)) > 0 ? -1 : 1;
      const [overlooked] = found.toSorted((a, b) => (b.lean - a.lean) * against);
      const doubt = readerOf(candidate)(against * 0.15, () =>
        against < 0
          ? [
              'tax that is only deferred',
              'Harvesting mostly defers tax: what is bought next has a lower cost, and a larger gain later.',
            ]
          : [
              'the risk of holding on out of hope',
              'What was paid says nothing of what comes next. Keep it only if you would buy it today.',
            ],
      );
      return [doubt, overlooked !== undefined && overlooked.lean * against > 0 && overlooked];
    },
    concern: () => 0,
  };
}
