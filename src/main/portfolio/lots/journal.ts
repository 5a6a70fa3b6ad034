import { Decimal } from '../../../shared/decimal';
import {
  type Account,
  contractName,
  type Entry,
  type EntryOf,
  USUAL_MULTIPLIER,
} from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { rulesFor } from '../tax/countries';
import type { Rules } from '../tax/rules';
import type { Disposal } from './disposal';
import { dearestFirst, type Lot, oldestFirst, UNTOUCHED } from './lot';
import { Pools } from './pools';
import { Problems } from './problems';
import { Security } from './security';
import { type Step, stepsOf } from './steps';
import { DayCounter } from './wash-sales';

export function commonestCurrency(entries: Entry[]): string | null {
  const named = Map.groupBy(
    entries.flatMap((entry) => entry.currency ?? []),
    (currency) => currency,
  );
  return [...named].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null;
}

/** Short shares, or one side of one option contract. Its lots are counted in shares, and are never holdings. */
export interface Position {
  /** The `symbol` of its lots. */
  key: string;
  symbol: string;
  /** The first entry that names it. */
  contract: EntryOf<'option'> | null;
  isShort: boolean;
  /** Shares to a contract. */
  multiplier: Decimal;
  security: Security;
}

/** The shares of a trade that an option's assignment or exercise brought about. */
export interface Delivery {
  option: EntryOf<'option'>;
  shares: Decimal;
}

/** The state that replaying the entries builds up. */
export class Journal {
  readonly rules: Rules;
  readonly currency: string | null;
  readonly securities = new Map<string, Security>();
  readonly positions = new Map<string, Position>();
  /** By the trade, and by the option's own entry. */
  readonly deliveries = new Map<Entry, Delivery[]>();
  /** The accounts that held the parent when each spin-off was first recorded, and have not recorded it. */
  readonly spinOffs: { parent: string; child: string; date: string; lacking: Set<string> }[] = [];
  readonly disposals: Disposal[] = [];
  readonly problems = new Problems();
  /** Where the law pools shares, lots only count them, and the pools give the costs. */
  readonly pools: Pools | null;
  readonly steps: Step[];
  private readonly accounts: Map<string, Account>;
  private readonly order: (a: Lot, b: Lot) => number;
  private readonly homeOf = (lot: Lot): Security | undefined => this.positions.get(lot.symbol)?.security;
  private readonly days = new DayCounter();
  private purchases = 0;
  private byHolding: { steps: Map<string, Step[]>; at: Map<Step, number> } | null = null;

  constructor(entries: Entry[], accounts: Account[], profile: TaxProfile) {
    this.rules = rulesFor(profile);
    this.currency = this.rules.currency ?? commonestCurrency(entries);
    this.pools = this.rules.matching === 'pool' ? new Pools() : null;
    this.accounts = new Map(accounts.map((account) => [account.name, account]));
    this.order =
      this.rules.matching === 'choice' && profile.lotMethod === 'highest-cost' ? dearestFirst : oldestFirst;
    this.steps = stepsOf(entries, (name) => this.account(name), this.rules);
  }

  /** An account that is not listed is the user's own, and taxable. */
  account(name: string): Account {
    const account = this.accounts.get(name) ?? { name, kind: 'taxable', owner: 'self' };
    this.accounts.set(name, account);
    return account;
  }

  security(symbol: string): Security {
    const security =
      this.securities.get(symbol) ?? new Security(this.rules, this.order, this.homeOf, this.days);
    this.securities.set(symbol, security);
    return security;
  }

  position(of: Pick<Entry, 'symbol'> | EntryOf<'option'>, isShort: boolean): Position {
    const option = 'strike' in of ? of : null;
    const key = `${option ? contractName(option) : of.symbol}\n${isShort ? 'short' : 'long'}`;
    const position = this.positions.get(key) ?? {
      key,
      symbol: of.symbol,
      contract: option,
      isShort,
      multiplier: new Decimal(option ? (option.multiplier ?? USUAL_MULTIPLIER) : 1),
      security: new Security(this.rules, isShort ? oldestFirst : this.order, this.homeOf, this.days),
    };
    this.positions.set(key, position);
    return position;
  }

  /** The next few steps of the entry's symbol in its account. The index is made only for a ledger that needs it. */
  following(entry: Entry, most: number): Step[] {
    const keyOf = (step: Step): string =>
      `${step.symbol}\n${step.type === 'transfer' ? step.to.account : step.account}`;
    if (!this.byHolding) {
      const steps = Map.groupBy(
        this.steps.filter(({ type }) => type !== 'option'),
        keyOf,
      );
      const at = new Map(
        [...steps.values()].flatMap((own) => own.map((step, index) => [step, index] as const)),
      );
      this.byHolding = { steps, at };
    }
    const at = this.byHolding.at.get(entry);
    return at === undefined
      ? []
      : (this.byHolding.steps.get(keyOf(entry))?.slice(at + 1, at + 1 + most) ?? []);
  }

  /** An entry's amount. One that is missing, or in another currency, is a problem and unknown. */
  money(entry: Entry, amount: string | null, missing: 'no-cost' | 'no-proceeds'): Decimal | null {
    if (amount === null) this.problems.add(missing, entry);
    else if ((entry.currency ?? this.currency) === this.currency) return new Decimal(amount);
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
      received: null,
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
