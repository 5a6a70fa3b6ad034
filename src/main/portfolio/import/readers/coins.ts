import { ZERO, type Decimal } from '../../../../shared/decimal';
import { isFiat } from '../currencies';
import { sumOfSizes } from '../exact';
import type { Collector } from '../record/collector';
import type { Source } from '../record/source';
import { recordTrade, recordTransfer, type Place } from '../record/trades';
import type { Moment } from '../table/line';
import { countedWith } from './reorganisations';

/** One row of an exchange's ledger: a change in one balance. */
export interface Leg {
  source: Source;
  account: string;
  when: Moment;
  coin: string;
  /** Before `fee`. Zero on a row that is only a fee. */
  change: Decimal;
  /** Taken from the same coin. */
  fee: Decimal;
}

/** All that one trade paid, or received, in one coin. */
interface Side {
  first: Leg;
  isPaid: boolean;
  /** With the fees in that coin. */
  quantity: Decimal;
  fee: Decimal;
}

export function coinPlace({ account, coin, when }: Leg, currency: string | null = null): Place {
  return { account, symbol: coin, asset: 'crypto', currency, ...when };
}

export function skipCash(out: Collector, { source, account }: Leg): void {
  out.skip(source, 'irrelevant', 'It moves only cash.', { account });
}

/** A deposit, a withdrawal, or coins earned, whose value a ledger does not give. */
export function recordLeg(out: Collector, leg: Leg, kind: 'transfer' | 'reward'): void {
  const change = leg.change.minus(leg.fee);
  if (isFiat(leg.coin)) skipCash(out, leg);
  else if (change.isZero()) out.skip(leg.source, 'irrelevant', 'It changes no balance.', coinPlace(leg));
  else if (kind === 'transfer' || change.lt(0)) recordTransfer(out, leg.source, coinPlace(leg), change);
  else recordTrade(out, leg.source, coinPlace(leg), { side: 'reward', quantity: change });
}

/** The sides of a trade, and the fees that were paid in some other coin. */
function sidesOf(legs: readonly Leg[]): { sides: Side[]; otherFees: Leg[] } {
  const [sides, otherFees]: [Side[], Leg[]] = [[], []];
  for (const own of Map.groupBy(legs, ({ coin }) => coin).values()) {
    const directions = [own.filter(({ change }) => change.gt(0)), own.filter(({ change }) => change.lt(0))];
    let fee = sumOfSizes(own.map((leg) => leg.fee));
    if (directions.every((moved) => moved.length === 0)) for (const leg of own) otherFees.push(leg);
    for (const moved of directions) {
      const [first] = moved;
      if (!first) continue;
      const [size, isPaid] = [sumOfSizes(moved.map(({ change }) => change)), first.change.lt(0)];
      sides.push({ first, isPaid, quantity: isPaid ? size.plus(fee) : size.minus(fee), fee });
      fee = sumOfSizes([]);
    }
  }
  return { sides, otherFees };
}

function recordSide(out: Collector, { first, isPaid, quantity }: Side, other: Side | undefined): void {
  const trade = { side: isPaid ? 'sell' : 'buy', quantity, total: other?.quantity, fee: other?.fee } as const;
  recordTrade(out, first.source, coinPlace(first, other?.first.coin), trade);
}

/**
 * The legs of one trade, over any number of fills. A coin for a coin is a sale and a purchase, each priced in
 * the other. Where several coins were paid or received at once, nothing says which paid for which, so the
 * quantities are kept and the amounts are unknown.
 */
function recordSwap(out: Collector, legs: readonly Leg[]): void {
  const { sides, otherFees } = sidesOf(legs);
  const isPair = sides.length === 2 && sides[0]?.isPaid !== sides[1]?.isPaid;
  const coinSides = sides.filter(({ first }) => !isFiat(first.coin));
  for (const side of coinSides) {
    const other = isPair ? sides.find((candidate) => candidate !== side) : undefined;
    out.attempt(side.first.source, coinPlace(side.first), () => recordSide(out, side, other));
  }
  for (const leg of otherFees) {
    out.attempt(leg.source, coinPlace(leg), () => recordLeg(out, leg, 'transfer'));
    if (!leg.fee.isZero()) for (const { first } of coinSides) out.warn('foreignFee', first.coin);
  }
  const recorded = new Set([...coinSides.map(({ first }) => first), ...otherFees]);
  for (const leg of legs.filter((candidate) => !recorded.has(candidate))) {
    if (coinSides[0]) countedWith(out, leg.source, coinSides[0].first.source, coinPlace(leg));
    else skipCash(out, leg);
  }
}

/** Legs with the same id are one trade. */
export function recordSwaps(out: Collector, traded: readonly (readonly [id: string, leg: Leg])[]): void {
  for (const trade of Map.groupBy(traded, ([id]) => id).values())
    recordSwap(
      out,
      trade.map(([, leg]) => leg),
    );
}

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
