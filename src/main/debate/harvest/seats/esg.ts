import { isSameSymbol } from '../../../../shared/harvest/seats';
import { readerOf, type Matter, type Seat } from './seat';

const isExcluded = ({ setup, position }: Matter): boolean =>
  setup.excluded.some((symbol) => isSameSymbol(symbol, position.symbol));

const scoresPoorly = ({ facts, rules }: Matter): boolean => facts.get('esg.score') < rules.harvestLowEsg;

export const esgAnalyst: Seat = {
  mandate:
    'You want the user out of what they exclude or score poorly. Scores run from 0 to 100, and higher is better.',
  facts: ['esg.'],
  remarks: (matter) => (isExcluded(matter) ? ["on the user's list of exclusions"] : []),
  abstains: (matter) =>
    isExcluded(matter) || matter.facts.has('esg.score')
      ? null
      : 'You have given no ESG score or exclusion for it, and Rostrum has no source of its own.',
  readings(matter) {
    const read = readerOf(matter);
    const isPoor = scoresPoorly(matter);
    return [
      isExcluded(matter) &&
        read(0.8, () => [
          'your exclusion',
          'It is on your list of exclusions, and a loss is the cheapest time to leave.',
        ]),
      matter.facts.has('esg.score') &&
        read(isPoor ? 0.35 : -0.15, (q) => [
          `the ${isPoor ? 'poor' : 'sound'} ESG score`,
          `Its ESG score is ${q.value('esg.score')}, which is ${isPoor ? 'a reason to leave' : 'no reason to leave'}.`,
        ]),
    ];
  },
  concern: (matter) => (isExcluded(matter) ? 1 : scoresPoorly(matter) ? 0.5 : 0),
};
