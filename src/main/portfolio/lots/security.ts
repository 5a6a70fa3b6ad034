import type { Decimal } from '../../../shared/decimal';
import type { Account, Entry } from '../../../shared/portfolio/ledger';
import type { Rules } from '../tax/rules';
import { disallow, type Loss } from './disposal';
import { isLive, type Lot, shareOut } from './lot';
import { AccountLots } from './account-lots';
import { type DayCounter, WashSales } from './wash-sales';

export interface AppliedSplit {
  date: string;
  account: string;
  asLot: boolean;
  ratio: Decimal | null;
  added: Decimal;
  /** The other accounts that held shares, if this was the first record of the split. */
  alsoHeldIn: string[];
}

/** An account's latest split, merger or spin-off, which cash in lieu of a fraction may follow. */
export interface Reorganisation {
  date: string;
  /** The lots that came of it. */
  lots: Lot[];
  /** Of a split. A ratio gives the account its fraction, while a count of the shares that arrived leaves it out. */
  split?: { before: Decimal; after: Decimal; byRatio: boolean };
}

/** All that is held of one symbol, in every account. */
export class Security {
  readonly byAccount = new Map<string, AccountLots>();
  readonly splits: AppliedSplit[] = [];
  /** The lots of each bonus issue, by its `purchase`. */
  readonly bonusLots = new Map<number, Lot[]>();
  readonly reorganised = new Map<string, Reorganisation>();
  readonly washSales: WashSales | null;
  private losses: Loss[] = [];

  /** `homeOf` finds where a replacement belongs when that is not here, as for a call on these shares. */
  constructor(
    private readonly rules: Rules,
    private readonly order: (a: Lot, b: Lot) => number,
    homeOf: (lot: Lot) => Security | undefined,
    days: DayCounter,
  ) {
    this.washSales = rules.washes ? new WashSales(days, (lot) => (homeOf(lot) ?? this).addLot(lot)) : null;
  }

  lotsIn(account: Account['name']): AccountLots {
    const accountLots = this.byAccount.get(account) ?? new AccountLots(this.order);
    this.byAccount.set(account, accountLots);
    return accountLots;
  }

  addLot(lot: Lot): void {
    this.lotsIn(lot.account.name).add(lot);
    this.bonusLots.get(lot.purchase)?.push(lot);
  }

  /** A loss is judged once the day's run of sales is over, because shares that leave with it replace nothing. */
  lost(loss: Loss): void {
    if (this.rules.washes?.(loss.lot.asset, loss.date) || loss.lot.stripping) this.losses.push(loss);
  }

  /** Judges the waiting losses, unless the next step is one more sale of the same day. */
  settle(next?: { type: Entry['type'] | 'transfer'; date: string }): void {
    const date = this.losses[0]?.date;
    if (date === undefined || (next?.type === 'sell' && next.date === date)) return;
    if (this.washSales) this.washSales.sold(this.losses, date);
    else for (const loss of this.losses) this.strip(loss);
    this.losses = [];
  }

  /** Bonus stripping: the loss becomes the cost of the bonus shares that are kept. */
  private strip(loss: Loss): void {
    const { stripping } = loss.lot;
    if (!stripping || !loss.amount || loss.date > stripping.until) return;
    const kept = this.bonusLots.get(stripping.bonus)?.filter(isLive) ?? [];
    if (kept.length > 0) disallow(loss, loss.amount);
    for (const [lot, part] of shareOut(loss.amount, kept)) lot.cost = lot.cost && lot.cost.plus(part);
  }
}
