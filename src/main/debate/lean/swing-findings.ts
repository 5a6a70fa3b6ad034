import { isTextbook, type Rules } from '../../../shared/settings/rules';
import type { Cited } from '../draft';
import type { FactReader } from '../fact-reader';

/** What the Trader and the bull and the bear all read alike. The textbook's rules have none of these. */
export interface SwingFinding {
  sign: 1 | -1;
  name: string;
  claim: Cited;
  why: string;
}

export type SwingFinder = (facts: FactReader, rules: Rules) => SwingFinding | null;

export const findLongMean: SwingFinder = (facts, rules) => {
  const gap = facts.get('sma.200.gap');
  if (isTextbook(rules) || !(Math.abs(gap) > rules.longMeanGap) || !facts.has('sma.200')) return null;
  const where = gap > 0 ? 'above' : 'below';
  return {
    sign: gap > 0 ? 1 : -1,
    name: `the close ${where} the 200-day mean`,
    claim: facts.say(
      (q) => `The close is ${q.size('sma.200.gap')} ${where} its 200-day mean of ${q.value('sma.200')}.`,
    ),
    why: `The long trend is ${gap > 0 ? 'up' : 'down'}.`,
  };
};

/** A lead of a quarter counts only while the last month has kept it up. */
export const findStrength: SwingFinder = (facts, rules) => {
  const lead = facts.get('strength.90d');
  if (isTextbook(rules) || !(Math.abs(lead) > rules.strengthLead && lead * facts.get('strength.30d') > 0))
    return null;
  return {
    sign: lead > 0 ? 1 : -1,
    name: lead > 0 ? 'its lead over the market' : 'its lag behind the market',
    claim: facts.say(
      (q) =>
        `Its 90-day strength against the market is ${q.value('strength.90d')}, and its 30-day strength is ${q.value('strength.30d')}.`,
    ),
    why:
      lead > 0
        ? 'Leaders tend to stay ahead for some months.'
        : 'Laggards tend to stay behind for some months.',
  };
};

export const findOpenGap: SwingFinder = (facts, rules) => {
  const way = ['up', 'down'].find((side) => facts.has(`gap.${side}`));
  if (isTextbook(rules) || !way) return null;
  const isUp = way === 'up';
  // A what-if can move the price through the gap.
  if (!((facts.get('price.close') - facts.get(`gap.${way}`)) * (isUp ? 1 : -1) > 0)) return null;
  return {
    sign: isUp ? 1 : -1,
    name: `the unfilled gap ${way}`,
    claim: facts.say((q) => `The gap ${way} from ${q.value(`gap.${way}`)} is still unfilled.`),
    why: `The ${isUp ? 'buyers' : 'sellers'} who made that jump have not given it back.`,
  };
};
