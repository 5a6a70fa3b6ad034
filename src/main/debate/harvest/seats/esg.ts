import { isSameSymbol } from '../../../../shared/harvest/seats';
import { readerOf, type Candidate, type Seat } from './seat';

const isExcluded = ({ setup, position }: Candidate): boolean =>
  setup.excluded.some((symbol) => isSameSymbol(symbol, position.symbol));

const scoresPoorly = ({ facts, rules }: Candidate): boolean => facts.get('esg.score') < rules.harvestLowEsg;

export const esgAnalyst: Seat = {
  mandate:
    'You want the user out of what they exclude or score poorly. Scores run from 0 to 100, and higher is better.',
  facts: ['esg.'],
  remarks: (candidate) => (isExcluded(candidate) ? ["on the user's list of exclusions"] : []),
  abstains: (candidate) =>
    isExcluded(candidate) || candidate.facts.has('esg.score')
      ? null
      : 'You have given no ESG score or exclusion for it, and Rostrum has no source of its own.',
  readings(candidate) {
    const read = readerOf(candidate);
    const isPoor = scoresPoorly(candidate);
    return [
      isExcluded(candidate) &&
        read(0.8, () => [
          'your exclusion',
          'It is on your list of exclusions, and a loss is the cheapest time to leave.',
        ]),
      candidate.facts.has('esg.score') &&
        read(isPoor ? 0.35 : -0.15, (q) => [
          `the ${isPoor ? 'poor' : 'sound'} ESG score`,
          `Its ESG score is ${q.value('esg.score')}, which is ${isPoor ? 'a reason to leave' : 'no reason to leave'}.`,
        ]),
    ];
  },
  concern: (candidate) => (isExcluded(candidate) ? 1 : scoresPoorly(candidate) ? 0.5 : 0),
};
