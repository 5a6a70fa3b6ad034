// The field `confidence` is no probability, and the word reads as one. Wherever it is shown, it goes by these names.

import type { FormatName } from './seats';

/** A verdict's own, which each format works out differently. */
export const VERDICT_CONFIDENCE: Record<FormatName, { name: string; meaning: string }> = {
  'bull-bear': {
    name: 'Evidence quality',
    meaning: 'how well the points were evidenced, from 0 to 1',
  },
  'war-room': {
    name: 'Vote strength',
    meaning: 'how strongly the winning seats voted, from 0 to 1',
  },
};

export const CONVICTION_MEANING =
  'Conviction is how strongly a seat holds its view. It is not the chance of being right.';

/** A seat's own, such as "conviction 0.82". */
export const describeConviction = (confidence: number): string => `conviction ${confidence.toFixed(2)}`;
