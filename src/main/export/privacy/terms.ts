import type { Terms } from '../../../shared/debate/events';
import { WITHHELD } from '../../../shared/export/withheld';
import type { ModelChoice } from '../../../shared/models';
import { eachValue, publicPart, shown } from './policy';

export const publicSeating = eachValue<ModelChoice | null>({
  ...shown('provider', 'model'),
  baseUrl: () => null,
});

export function publicTerms(terms: Terms): Terms {
  const seen = publicPart(terms, {
    ...shown('format', 'maxRounds', 'turns', 'horizonDays', 'language', 'startedBy', 'onSleeve'),
    ...shown('oldPrices', 'off', 'blind', 'devil', 'withheld'),
    seating: publicSeating,
    calls: () => ({}),
    // Thresholds and percentages, without which the votes could not be followed.
    rules: (rules) => rules,
    account: { ...shown('currency', 'allowShorts'), capital: () => null },
    held: () => null,
    sample: shown('group', 'index', 'count'),
    learned: {
      weights: shown('agent', 'model', 'base', 'weight', 'right', 'count'),
      lessons: shown('asOf', 'action', 'result', 'fact', 'text'),
      kelly: shown('count', 'winRate', 'meanWin', 'meanLoss', 'size'),
      kellyIsCap: true,
    },
    roster: {
      ...shown('name', 'specialists'),
      roles: { ...shown('name', 'leaning', 'sees', 'model', 'weight'), goal: () => WITHHELD },
    },
    hypothetical: shown('of', 'changes'),
  });
  return { ...seen, withheld: true };
}
