import type { Decimal } from 'decimal.js';
import type { Entry } from '../../../../shared/portfolio/ledger';
import { plain, plainOrNull, ZERO } from '../exact';
import type { Collector } from './collector';
import { RowProblem, type Source } from './source';

/** What every entry says: where, what and when. */
export type Place = Pick<Entry, 'account' | 'symbol' | 'asset' | 'currency' | 'date' | 'time'>;

export type Side = 'buy' | 'reinvest' | 'reward' | 'sell';

export interface Trade {
  side: Side;
  quantity: Decimal;
  /** Give it only in the currency of `total`, which is checked against it. */
  price?: Decimal | null;
  /** With fees counted. Its sign is ignored. */
  total?: Decimal | null;
  fee?: Decimal | null;
  lotDate?: string | undefined;
  fmv2018?: Decimal | null;
}

const HOW = { buy: 'purchase', reinvest: 'reinvestment', reward: 'reward' } as const;

/** Null where the file gives no amount, or one that its own price puts beyond belief. */
function amountOf({ side, quantity, price, total }: Trade, fee: Decimal, doubt: () => void): Decimal | null {
  if (price?.lt(0)) throw new RowProblem('Its price is below zero.');
  const worked = price?.times(quantity.abs()).plus(side === 'sell' ? fee.neg() : fee) ?? null;
  if (!total) return worked;
  const stated = worked?.lt(0) ? total.abs().neg() : total.abs();
  if (!worked || price?.isZero()) return stated;
  // Allows for a price rounded to the cent, and for small charges that have no column.
  const slack = worked.abs().div(100).plus(quantity.abs().div(200)).plus('0.02');
  if (stated.minus(worked).abs().lte(slack)) return stated;
  doubt();
  return stated.gt(worked.times(2)) || worked.gt(stated.times(2)) ? null : stated;
}

export function recordTrade(out: Collector, source: Source, place: Place, trade: Trade): void {
  const { side, lotDate, fmv2018 } = trade;
  if (trade.quantity.isZero()) throw new RowProblem('Its quantity is zero.');
  if (side !== 'sell' && trade.quantity.lt(0)) {
    throw new RowProblem('It is a purchase of a negative quantity, which may be a cancellation or a sale.');
  }
  const fee = trade.fee?.abs() ?? ZERO;
  const common = {
    ...place,
    quantity: plain(trade.quantity.abs()),
    amount: plainOrNull(amountOf(trade, fee, () => out.warn('amount', place.symbol))),
    ...(fee.isZero() ? {} : { fee: plain(fee) }),
  };
  out.entry(
    source,
    side === 'sell'
      ? { ...common, type: 'sell', ...(lotDate && { lotDate }) }
      : { ...common, type: 'buy', how: HOW[side], ...(fmv2018 && { fmv2018: plain(fmv2018) }) },
  );
}

/** Shares or coins that arrived (above zero) or left without a trade. */
export function recordTransfer(out: Collector, source: Source, place: Place, change: Decimal): void {
  if (change.isZero()) throw new RowProblem('Its quantity is zero.');
  const quantity = plain(change.abs());
  out.entry(
    source,
    change.lt(0)
      ? { ...place, type: 'transfer-out', quantity }
      : { ...place, type: 'transfer-in', quantity, cost: null, acquired: null },
  );
}
