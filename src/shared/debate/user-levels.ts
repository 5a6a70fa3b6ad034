import type { VerdictLevel } from './levels';
import type { Verdict } from './verdict';

export type WithLevels = Pick<Verdict, 'levels' | 'holderStop' | 'held' | 'step'>;

/** What the user has to watch: the holder's stop unless they are known to keep none, and the levels short of it. */
export function levelsForUser({ levels = [], holderStop, held, step }: WithLevels): {
  stop: Verdict['holderStop'];
  changes: VerdictLevel[];
} {
  if (!holderStop || (held && step !== 'hold' && step !== 'trim'))
    return { stop: undefined, changes: levels };
  // The range's lower edge is much the same price as the stop.
  const changes = levels.filter(
    ({ side, price, basis }) => side === 'above' || (price > holderStop.price && basis.kind !== 'range'),
  );
  return { stop: holderStop, changes };
}
