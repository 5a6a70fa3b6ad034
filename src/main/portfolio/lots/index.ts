import type { Book, OpenLot } from '../../../shared/portfolio/book';
import type { Account, Entry } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { knownCents } from '../tax/money';
import type { Rules } from '../tax/rules';
import { longTermFrom } from './disposal';
import type { Lot } from './lot';
import type { Pool } from './pools';
import { replay } from './replay';

function openLot(rules: Rules, lot: Lot): OpenLot {
  const { symbol, account, asset, acquired, holdingFrom } = lot;
  return {
    symbol,
    account: account.name,
    kind: account.kind,
    owner: account.owner,
    asset,
    quantity: lot.quantity.toFixed(),
    cost: knownCents(lot.cost),
    acquired,
    holdingFrom,
    longTermFrom: longTermFrom(rules, lot),
  };
}

function openPool({ symbol, owner, asset, quantity, amount }: Pool): OpenLot {
  return {
    symbol,
    account: null,
    kind: 'taxable',
    owner,
    asset,
    quantity: quantity.toFixed(),
    cost: knownCents(amount),
    acquired: null,
    holdingFrom: null,
    longTermFrom: null,
  };
}

/** Matches sales to purchases by the profile's law. Entries may come in any order; ties keep theirs. */
export function matchLots(entries: Entry[], accounts: Account[], profile: TaxProfile): Book {
  const { rules, currency, held, pools, sales, open, problems } = replay(entries, accounts, profile);
  return {
    currency,
    lots:
      rules.matching === 'pool'
        ? pools.map(openPool)
        : held.flatMap(({ lots }) => lots.map((lot) => openLot(rules, lot))),
    holdings: held.map(({ symbol, account, asset, quantity, cost }) => ({
      symbol,
      account: account.name,
      asset,
      quantity: quantity.toFixed(),
      cost: knownCents(cost),
    })),
    sales,
    open,
    problems,
    warnings: problems.map((problem) => problem.message),
  };
}
