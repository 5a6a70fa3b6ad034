import { formatPrice, plural } from '../figures';
import { formatChance } from './odds-wording';
import type { Verdict } from './verdict';

/** What a list knows of a verdict. Older ones have no odds, and their summaries no plan. */
export type ListedOdds = Partial<Pick<Verdict, 'odds' | 'plan'>>;

const NONE = '–';

export const ODDS_HEADINGS = { right: 'Chance right', range: '80% range', stop: 'Stop', target: 'Target' };

/** A dash stands for whatever a verdict lacks: a HOLD is neither right nor wrong, and may have no stop. */
export function oddsCells(verdict: ListedOdds | null): Record<keyof typeof ODDS_HEADINGS, string> {
  const { odds, plan } = verdict ?? {};
  return {
    right: odds && odds.right !== null ? formatChance(odds.right) : NONE,
    range: odds ? `${formatPrice(odds.range.p10)} to ${formatPrice(odds.range.p90)}` : NONE,
    stop: plan ? formatPrice(plan.stop) : NONE,
    target: plan ? formatPrice(plan.target) : NONE,
  };
}

/** The levels and the odds in a few words, or '' with neither. It has no amount, so it may leave the machine. */
export function describeOutlook(verdict: ListedOdds & Partial<Pick<Verdict, 'horizonDays'>>): string {
  const { odds, plan, horizonDays } = verdict;
  const { right, range, stop, target } = oddsCells(verdict);
  const within = horizonDays === undefined ? '' : ` in ${plural(horizonDays, 'day')}`;
  return [
    plan && `Entry ${formatPrice(plan.entry)}, stop ${stop}, target ${target}.`,
    odds && odds.right !== null && `Chance right: ${right}.`,
    odds && `80% range${within}: ${range}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
