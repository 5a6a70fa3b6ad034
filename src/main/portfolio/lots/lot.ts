import { sum, ZERO, type Decimal } from '../../../shared/decimal';
import type { Account, Entry } from '../../../shared/portfolio/ledger';
import { portion } from '../tax/money';

/** Shares with one cost and one date. It shrinks as they are sold, and is closed at zero. */
export interface Lot {
  symbol: string;
  account: Account;
  asset: Entry['asset'];
  /** Shared by all the pieces of one purchase. */
  purchase: number;
  /** Orders those pieces. Ones that replaced sold shares are numbered as they arise, before the rest. */
  piece: number;
  quantity: Decimal;
  cost: Decimal | null;
  acquired: string | null;
  holdingFrom: string | null;
  /** What a short sale or a written option brought in. Its `cost` is then only a loss that was washed into it. */
  received: Decimal | null;
  /** India: the value of all its shares on 31 January 2018. */
  value2018: Decimal | null;
  /** India: until this day, a loss on it moves to the shares of that bonus issue. */
  stripping: { bonus: number; until: string } | null;
  /** Kept for sorting by cost. */
  unitCost: Decimal | null;
}

/** The piece of a purchase that has replaced nothing, and so still can. */
export const UNTOUCHED = Number.MAX_SAFE_INTEGER;

export function isLive(lot: Lot): boolean {
  return !lot.quantity.isZero();
}

export function quantityOf(lots: { quantity: Decimal }[]): Decimal {
  return sum(lots.map((lot) => lot.quantity));
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** A lot with no date counts as the oldest. */
export function oldestFirst(a: Lot, b: Lot): number {
  return (
    compareText(a.acquired ?? '', b.acquired ?? '') ||
    a.purchase - b.purchase ||
    a.piece - b.piece ||
    compareText(a.account.name, b.account.name)
  );
}

/** For sorting only. It is cut short so that parts of one lot tie. */
export function costPerUnit(cost: Decimal, quantity: Decimal): Decimal {
  return cost.div(quantity).toSignificantDigits(14);
}

export function unitCostOf(lot: Lot): Decimal {
  lot.unitCost ??= costPerUnit(lot.cost ?? ZERO, lot.quantity);
  return lot.unitCost;
}

export function dearestFirst(a: Lot, b: Lot): number {
  return unitCostOf(b).comparedTo(unitCostOf(a)) || oldestFirst(a, b);
}

/** Takes shares out of a lot, with their part of its cost. */
export function cut(lot: Lot, quantity: Decimal): Lot {
  if (quantity === lot.quantity) {
    const whole = { ...lot, unitCost: null };
    lot.quantity = ZERO;
    lot.cost &&= ZERO;
    lot.received &&= ZERO;
    lot.value2018 &&= ZERO;
    return whole;
  }
  const cost = lot.cost && portion(lot.cost, quantity, lot.quantity);
  const value2018 = lot.value2018 && portion(lot.value2018, quantity, lot.quantity);
  const received = lot.received && portion(lot.received, quantity, lot.quantity);
  const piece = { ...lot, quantity, cost, received, value2018, unitCost: null };
  lot.received = received && lot.received && lot.received.minus(received);
  lot.quantity = lot.quantity.minus(quantity);
  lot.cost = cost && lot.cost && lot.cost.minus(cost);
  lot.value2018 = value2018 && lot.value2018 && lot.value2018.minus(value2018);
  return piece;
}

/** Shares an amount out by quantity. The parts add up to it exactly. */
export function shareOut<Item extends { quantity: Decimal }>(
  total: Decimal,
  items: Item[],
): [Item, Decimal][] {
  let [left, quantityLeft] = [total, quantityOf(items)];
  return items.map((item, index) => {
    if (index === items.length - 1) return [item, left];
    const part = portion(left, item.quantity, quantityLeft);
    [left, quantityLeft] = [left.minus(part), quantityLeft.minus(item.quantity)];
    return [item, part];
  });
}

/** Makes the lots hold this many shares between them, at the same cost. */
export function resize(lots: Lot[], quantity: Decimal): void {
  for (const [lot, part] of shareOut(quantity, lots)) Object.assign(lot, { quantity: part, unitCost: null });
}
