import { OPTION_ACTIONS } from '../../../../shared/choices';
import { ZERO, type Decimal } from '../../../../shared/decimal';
import {
  USUAL_MULTIPLIER,
  type Contract,
  type Entry,
  type OptionAction,
} from '../../../../shared/portfolio/ledger';
import { plain, plainOrNull } from '../exact';
import type { Collector } from './collector';
import { RowProblem, type Source } from './source';

/** What every entry says: where, what and when. */
export type Place = Pick<Entry, 'account' | 'symbol' | 'asset' | 'currency' | 'date' | 'time'>;

/** `short` is a sale and `cover` a purchase that the broker marks as such. */
const SIDES = ['buy', 'reinvest', 'reward', 'sell', 'short', 'cover'] as const;
export type Side = (typeof SIDES)[number];

export const isSide = (word: string | undefined): word is Side => SIDES.includes(word as Side);

/** What a row's meaning is when the row is about an option. */
export const ON_AN_OPTION = new Map<string | undefined, OptionAction>([
  ...OPTION_ACTIONS.map((action) => [action, action] as const),
  ['short', 'sell-to-open'],
  ['cover', 'buy-to-close'],
]);

export const OPTION_NOT_READ = 'Only the trades, expiry, assignment and exercise of an option are read.';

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
  /** The broker says that it is no short sale and no cover. */
  isLong?: boolean;
}

/** Its quantity is in contracts, and its price is for one share. */
export interface OptionTrade extends Pick<Trade, 'quantity' | 'price' | 'total' | 'fee'> {
  action: OptionAction;
  contract: Contract;
  /** Shares to a contract, if the file says. */
  multiplier?: Decimal | null;
}

const HOW = { buy: 'purchase', reinvest: 'reinvestment', reward: 'reward', cover: 'purchase' } as const;

/** Null where the file gives no amount, or one that its own price puts beyond belief. */
function amountOf({ side, quantity, price, total }: Trade, fee: Decimal, doubt: () => void): Decimal | null {
  if (price?.lt(0)) throw new RowProblem('Its price is below zero.');
  const worked =
    price?.times(quantity.abs()).plus(side === 'sell' || side === 'short' ? fee.neg() : fee) ?? null;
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
  const { lotDate, fmv2018 } = trade;
  const side = trade.side === 'short' ? 'sell' : trade.side;
  const isShort = trade.side === 'short' || side === 'cover';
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
    ...((isShort || trade.isLong) && { position: isShort ? ('short' as const) : ('long' as const) }),
  };
  out.entry(
    source,
    side === 'sell'
      ? { ...common, type: 'sell', ...(lotDate && { lotDate }) }
      : { ...common, type: 'buy', how: HOW[side], ...(fmv2018 && { fmv2018: plain(fmv2018) }) },
  );
}

/** The place's symbol gives way to the contract's underlying. */
export function recordOption(out: Collector, source: Source, place: Place, trade: OptionTrade): void {
  const { action, contract, price, total, multiplier } = trade;
  if (trade.quantity.isZero()) throw new RowProblem('Its quantity is zero.');
  if (action.startsWith('buy') && trade.quantity.lt(0)) {
    throw new RowProblem('It is a purchase of a negative quantity, which may be a cancellation or a sale.');
  }
  const fee = trade.fee?.abs() ?? ZERO;
  const side = action.startsWith('sell') ? 'sell' : 'buy';
  const shares = trade.quantity.times(multiplier ?? USUAL_MULTIPLIER);
  const settled = total?.isZero() ? null : total?.abs();
  const amount = /^(buy|sell)/.test(action)
    ? amountOf({ side, quantity: shares, price, total }, fee, () => out.warn('amount', contract.symbol))
    : settled;
  out.entry(source, {
    ...place,
    ...contract,
    type: 'option',
    action,
    quantity: plain(trade.quantity.abs()),
    amount: plainOrNull(amount),
    ...(!fee.isZero() && { fee: plain(fee) }),
    ...(multiplier && !multiplier.eq(USUAL_MULTIPLIER) && { multiplier: plain(multiplier) }),
  });
}

/** Cash that a holding paid and that is no income. `fraction` is the part of a share that cash in lieu stands for. */
export function recordPayment(
  out: Collector,
  source: Source,
  place: Place,
  {
    type,
    total,
    fraction,
  }: { type: 'return-of-capital' | 'cash-in-lieu'; total?: Decimal | null; fraction?: Decimal | null },
): void {
  if (!total?.gt(0))
    throw new RowProblem('It pays nothing, or takes an earlier payment back: correct that payment.');
  const isFraction = type === 'cash-in-lieu' && fraction && !fraction.isZero() && fraction.abs().lt(1);
  out.entry(source, {
    ...place,
    type,
    amount: plain(total),
    ...(isFraction && { fraction: plain(fraction.abs()) }),
  });
}

/** The place's symbol is the new company's. Give `costPercent` or `cost` only as the part of the parent's cost that moves. */
export function recordSpinOff(
  out: Collector,
  source: Source,
  place: Place,
  {
    quantity,
    parent,
    costPercent,
    cost,
  }: { quantity: Decimal; parent?: string | null; costPercent?: Decimal | null; cost?: Decimal | null },
): void {
  if (quantity.lte(0)) throw new RowProblem('It is a spin-off in which no shares arrive.');
  out.entry(source, {
    ...place,
    type: 'spin-off',
    quantity: plain(quantity),
    cost: plainOrNull(cost),
    ...(parent && { parent }),
    ...(costPercent && { costPercent: plain(costPercent) }),
  });
  if (!parent || !(costPercent ?? cost)) out.warn('spinOff', place.symbol);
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
