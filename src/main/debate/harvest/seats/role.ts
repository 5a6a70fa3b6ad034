import type { Role } from '../../../../shared/harvest/seats';
import { quoted } from '../../prompt/prompt-text';
import { readerOf, type Seat } from './seat';

const GENERAL_FACTS = ['loss.percent', 'tax.saved', 'portfolio.weight', 'change.30d'];

/** A seat that the user has defined. */
export function roleSeat({ mandate, rule }: Role): Seat {
  return {
    mandate: `The user describes your concern as ${quoted(mandate)}.`,
    facts: [...GENERAL_FACTS, ...(rule ? [rule.fact] : [])],
    readings(candidate) {
      const fact = candidate.facts.dossier.facts.find(({ id }) => id === rule?.fact);
      if (!rule || !fact) return [];
      const isMet = rule.harvestWhen === 'above' ? fact.value > rule.value : fact.value < rule.value;
      return [
        readerOf(candidate)(isMet ? 0.4 : -0.4, (q) => [
          'the limit that you set',
          `${fact.label}: ${q.value(fact.id)}. That is ${isMet ? '' : 'not '}${rule.harvestWhen} the limit that you set for harvesting.`,
        ]),
      ];
    },
    concern: () => 0,
  };
}
