import type { Decimal } from 'decimal.js';
import type { Account, Entry } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { rulesFor } from '../tax/countries';
import { Exact } from '../tax/money';
import type { Rules } from '../tax/rules';
import type { Disposal } from './disposal';
import { dearestFirst, type Lot, oldestFirst, UNTOUCHED } from './lot';
import { Pools } from './pools';
import { Problems } from './problems';
import { Security } from './security';

function commonestCurrency(entries: Entry[]): string | null {
  const named = Map.groupBy(
    entries.flatMap((entry) => entry.currency ?? []),
    (currency) => currency,
  );
  return [...named].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null;
}

/** The state that replaying the entries builds up. */
export class Journal {
  readonly rules: Rules;
  readonly currency: string | null;
  readonly securities = new Map<string, Security>();
  readonly disposals: Disposal[] = [];
  readonly problems = new Problems();
  /** Where the law pools shares, lots only count them, and the pools give the costs. */
  readonly pools: Pools | null;
  private readonly accounts: Map<string, Account>;
  private readonly order: (a: Lot, b: Lot) => number;
  private purchases = 0;

  constructor(entries: Entry[], accounts: Account[], profile: TaxProfile) {
    this.rules = rulesFor(profile);
    this.currency = this.rules.currency ?? commonestCurrency(entries);
    this.pools = this.rules.matching === 'pool' ? new Pools() : null;
    this.accounts = new Map(accounts.map((account) => [account.name, account]));
    this.order =
      this.rules.matching === 'choice' && profile.lotMethod === 'highest-cost' ? dearestFirst : oldestFirst;
  }

  /** An account that is not listed is the user's own, and taxable. */
  account(name: string): Account {
    const account = this.accounts.get(name) ?? { name, kind: 'taxable', owner: 'self' };
    this.accounts.set(name, account);
    return account;
  }

  security(symbol: string): Security {
    const security = this.securities.get(symbol) ?? new Security(this.rules, this.order);
    this.securities.set(symbol, security);
    return security;
  }

  /** An entry's amount. One that is missing, or in another currency, is a problem and unknown. */
  money(entry: Entry, amount: string | null, missing: 'no-cost' | 'no-proceeds'): Decimal | null {
    if (amount === null) this.problems.add(missing, entry);
    else if ((entry.currency ?? this.currency) === this.currency) return new Exact(amount);
    else this.problems.add('currency', entry, `${entry.currency}, not ${this.currency}`);
    return null;
  }

  newLot(entry: Entry, quantity: Decimal, cost: Decimal | null, acquired: string | null): Lot {
    return {
      symbol: entry.symbol,
      account: this.account(entry.account),
      asset: entry.asset,
      purchase: this.purchases++,
      piece: UNTOUCHED,
      quantity,
      cost,
      acquired,
      holdingFrom: acquired,
      value2018: null,
      stripping: null,
      unitCost: null,
    };
  }

  /** Stands for shares that the entries use but never acquire. */
  missingLot(entry: Entry, quantity: Decimal): Lot {
    this.problems.add('no-purchase', entry, `${quantity.toFixed()} ${quantity.eq(1) ? 'unit' : 'units'}`);
    return this.newLot(entry, quantity, null, null);
  }
}
