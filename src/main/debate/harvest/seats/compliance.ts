import { isSameSymbol } from '../../../../shared/harvest/seats';
import { readerOf, type Candidate, type Reading, type Seat } from './seat';

export const isRestricted = ({ setup, position }: Candidate): boolean =>
  setup.restricted.some((symbol) => isSameSymbol(symbol, position.symbol));

function objections(candidate: Candidate): Reading[] {
  const { facts, position } = candidate;
  const read = readerOf(candidate);
  return [
    isRestricted(candidate) &&
      read(-1, () => ['the restricted list', 'It is on your restricted list, so it must not be sold.']),
    facts.has('wash.disallowed') &&
      read(-0.7, (q) => [
        'the wash sale',
        `A purchase in the days before the sale means that ${q.value('wash.disallowed')} would be disallowed as a wash sale.`,
      ]),
    position.washSale.applies &&
      position.washSale.mayBuyAgain.length > 0 &&
      read(-0.2, () => [
        'the automatic purchases',
        'An account buys it regularly or reinvests its dividends. Turn that off first, or the next purchase undoes the loss.',
      ]),
  ].filter((reading) => reading !== false);
}

function clearance(candidate: Candidate): Reading {
  const { buyBackFrom } = candidate.position.washSale;
  return readerOf(candidate)(0.15, () => [
    'the clean record',
    `It is not restricted, and no known purchase undoes the loss.${buyBackFrom ? ` After a sale on ${candidate.position.saleDate}, do not buy it back before ${buyBackFrom}.` : ''}`,
  ]);
}

export const complianceOfficer: Seat = {
  mandate:
    'You guard against wash sales and sales of restricted holdings. With no such objection, you allow the harvest.',
  facts: ['loss.amount', 'wash.', 'recent.'],
  remarks: ({ position: { washSale } }) =>
    washSale.applies && washSale.mayBuyAgain.length > 0 ? ['an account may buy it again by itself'] : [],
  readings(candidate) {
    const found = objections(candidate);
    return found.length > 0 ? found : [clearance(candidate)];
  },
  concern: (candidate) => (objections(candidate).length > 0 ? 1 : 0),
};
