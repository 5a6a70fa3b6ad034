// The trader's position, which a debate knows in percentages only. All of it is private.

import type { Fact, Missing } from './dossier';

export const isPositionFact = ({ id }: Pick<Fact, 'id'>): boolean => /^held(\.|$)/.test(id);

/** Stored dossiers hold these names, and an export finds them by it, so they must not be reworded. */
export const POSITION_GAPS = {
  gain: 'Gain on the position',
  term: 'Tax term of the position',
  sector: 'Other holdings in its sector',
  correlated: 'Other holdings that move with it',
} as const;

/** That it is missing tells that there is a position. */
export const isPositionGap = ({ what }: Missing): boolean =>
  Object.values<string>(POSITION_GAPS).includes(what);
