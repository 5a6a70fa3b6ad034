import { ZERO, type Decimal } from '../../../shared/decimal';
import { least } from '../tax/money';
import { Heap } from './heap';
import { cut, dearestFirst, isLive, type Lot, oldestFirst, unitCostOf } from './lot';

type Order = (a: Lot, b: Lot) => number;

/** One account's lots of one symbol. Each way of picking lots has a heap, so no sale scans them. */
export class AccountLots {
  private lots: Heap<Lot>;
  /** Made on the first sale that names a lot. */
  private byDate: Map<string | null, Heap<Lot>> | null = null;
  private latest = { date: '', lots: new Heap(oldestFirst) };

  constructor(private readonly order: Order) {
    this.lots = new Heap(order);
  }

  add(lot: Lot): void {
    if (!isLive(lot)) return;
    // A lot must be priced while it has shares, because it stays in a heap after it is emptied.
    if (this.order === dearestFirst) unitCostOf(lot);
    this.lots.push(lot);
    this.index(lot);
  }

  /** Notes that one of these lots was bought on the market on this day. */
  markBought(lot: Lot, date: string): void {
    if (this.latest.date !== date) this.latest = { date, lots: new Heap(oldestFirst) };
    this.latest.lots.push(lot);
  }

  isEmpty(): boolean {
    return !this.lots.first(isLive);
  }

  /** Oldest first. */
  open(): Lot[] {
    return this.lots.all().filter(isLive).sort(oldestFirst);
  }

  /** Call it after changing the cost or the size of lots in place. */
  reorder(): void {
    const lots = this.open();
    [this.lots, this.byDate] = [new Heap(this.order), null];
    for (const lot of lots) this.add(lot);
  }

  /** Up to this many shares, in the order of matching. */
  take(quantity: Decimal): Lot[] {
    return takeFrom(this.lots, quantity);
  }

  /** Of the lots acquired on this day, the dearest first. */
  takeNamed(date: string, quantity: Decimal): Lot[] {
    if (!this.byDate) {
      this.byDate = new Map();
      for (const lot of this.open()) this.index(lot);
    }
    return takeFrom(this.byDate.get(date), quantity);
  }

  takeBoughtOn(date: string, quantity: Decimal): Lot[] {
    return this.latest.date === date ? takeFrom(this.latest.lots, quantity) : [];
  }

  private index(lot: Lot): void {
    if (!this.byDate) return;
    unitCostOf(lot);
    const sameDay = this.byDate.get(lot.acquired) ?? new Heap(dearestFirst);
    this.byDate.set(lot.acquired, sameDay);
    sameDay.push(lot);
  }
}

function takeFrom(lots: Heap<Lot> | undefined, quantity: Decimal): Lot[] {
  const pieces: Lot[] = [];
  for (let left = quantity; !left.isZero();) {
    const lot = lots?.first(isLive);
    if (!lot) break;
    const taken = least(left, lot.quantity);
    pieces.push(cut(lot, taken));
    left = taken === left ? ZERO : left.minus(taken);
  }
  return pieces;
}
