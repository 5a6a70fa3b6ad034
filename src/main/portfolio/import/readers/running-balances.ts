import { ZERO, type Decimal } from '../../../../shared/decimal';
import { isFiat } from '../currencies';
import type { Collector } from '../record/collector';
import type { Leg } from './coins';

/** Checks a ledger against its own balance column, in whatever order its rows come. */
export class RunningBalances {
  readonly #wallets = new Map<
    string,
    { coin: string; total: Decimal; stated: Set<string>; before: Set<string> }
  >();

  /** `wallet` tells apart the balances that the file keeps for one coin. */
  add({ coin, change, fee }: Leg, wallet: string, balance: Decimal | null): void {
    if (!balance || isFiat(coin)) return;
    const known = this.#wallets.get(wallet) ?? {
      coin,
      total: ZERO,
      stated: new Set(['0']),
      before: new Set(),
    };
    known.total = known.total.plus(change).minus(fee);
    known.stated.add(balance.toFixed());
    known.before.add(balance.minus(change).plus(fee).toFixed());
    this.#wallets.set(wallet, known);
  }

  /** Each row must start from nothing or from where another ended, and their sum must be where one ended. */
  report(out: Collector): void {
    for (const { coin, total, stated, before } of this.#wallets.values()) {
      if (![...before, total.toFixed()].every((balance) => stated.has(balance))) out.warn('balance', coin);
    }
  }
}
