import { sumKnown, ZERO, type Decimal } from '../../../shared/decimal';
import { DAY_MS, isoDate } from '../../../shared/time';
import { least, portion } from '../tax/money';
import { WINDOW_DAYS } from '../tax/rules';
import { disallow, type Loss } from './disposal';
import { Heap } from './heap';
import { cut, isLive, type Lot, oldestFirst, UNTOUCHED } from './lot';

/** Washing the same loss again and again counts overlapping days each time. Past two years they change no tax. */
const MOST_DAYS_PASSED_ON = 731;
/** Beyond this many lots at once, losses that were washed before are gathered by term, under the latest date. */
const MOST_EXACT_PIECES = 4;

/** Converts each day once. Parsing and writing dates would otherwise be the largest part of washing a loss. */
export class DayCounter {
  private readonly numbers = new Map<string, number>();
  private readonly days = new Map<number, string>();

  between(from: string, to: string): number {
    return this.numberOf(to) - this.numberOf(from);
  }

  add(day: string, days: number): string {
    const number = this.numberOf(day) + days;
    const known = this.days.get(number);
    if (known) return known;
    const written = isoDate(number * DAY_MS);
    this.days.set(number, written);
    return written;
  }

  private numberOf(day: string): number {
    const known = this.numbers.get(day);
    if (known !== undefined) return known;
    const number = Date.parse(day) / DAY_MS;
    this.numbers.set(day, number);
    return number;
  }
}

/**
 * The US wash-sale rule for one symbol, across all accounts. Purchases wait for a loss and losses for a purchase, and
 * each leaves its queue once, so the work does not grow with the number of trades in the window.
 */
export class WashSales {
  private readonly purchases = new Heap(oldestFirst);
  private readonly losses: Loss[] = [];
  private firstLoss = 0;
  private pieces = 0;
  /** Replacement shares on their way back to their account's lots. */
  private readonly replaced = new Map<string, Lot>();

  constructor(
    private readonly days: DayCounter,
    private readonly addLot: (lot: Lot) => void,
  ) {}

  /** Shares that were just acquired, or a call on them, absorb the losses of the 30 days before. */
  bought(lot: Lot): void {
    const { acquired } = lot;
    if (acquired === null) return;
    for (let loss = this.losses[this.firstLoss]; loss && isLive(lot); loss = this.losses[this.firstLoss]) {
      const daysAfter = this.days.between(loss.date, acquired);
      if (daysAfter < -WINDOW_DAYS) break;
      if (daysAfter <= WINDOW_DAYS) this.replace(loss, lot, acquired);
      if (daysAfter > WINDOW_DAYS || loss.quantity.isZero()) this.firstLoss += 1;
    }
    this.restock();
    this.arrived(lot);
  }

  /** Shares that were bought earlier, and may still replace others. */
  arrived(lot: Lot): void {
    if (lot.piece === UNTOUCHED && isLive(lot)) this.purchases.push(lot);
  }

  /** The losses of shares that left together, once they have all left. */
  sold(losses: Loss[], date: string): void {
    const from = this.days.add(date, -WINDOW_DAYS);
    const isRecent = (lot: Lot): boolean => isLive(lot) && (lot.acquired ?? '') >= from;
    for (const loss of losses.sort((a, b) => oldestFirst(a.lot, b.lot))) {
      const samePurchase: Lot[] = [];
      while (!loss.quantity.isZero()) {
        const lot = this.purchases.first(isRecent);
        if (!lot?.acquired) break;
        if (lot.purchase === loss.lot.purchase) {
          samePurchase.push(lot);
          this.purchases.dropFirst();
        } else this.replace(loss, lot, lot.acquired);
      }
      for (const lot of samePurchase) this.purchases.push(lot);
      if (!loss.quantity.isZero()) this.losses.push(loss);
    }
    this.restock();
  }

  /** Counts waiting losses in the shares of after a split. */
  split(after: Decimal, before: Decimal): void {
    for (const loss of this.losses.slice(this.firstLoss))
      loss.quantity = portion(loss.quantity, after, before);
  }

  private replace(loss: Loss, lot: Lot, acquired: string): void {
    const quantity = least(loss.quantity, lot.quantity);
    const amount = loss.amount && portion(loss.amount, quantity, loss.quantity);
    loss.quantity = quantity === loss.quantity ? ZERO : loss.quantity.minus(quantity);
    if (amount && loss.amount) {
      loss.amount = loss.amount.minus(amount);
      disallow(loss, amount);
    }

    const piece = cut(lot, quantity);
    const again = loss.lot.piece !== UNTOUCHED;
    // In a retirement account the loss is gone for good (Rev. Rul. 2008-5).
    if (lot.account.kind === 'taxable') {
      const heldFrom = amount && loss.lot.holdingFrom;
      const mostDays = again ? MOST_DAYS_PASSED_ON : Infinity;
      piece.cost = sumKnown([piece.cost, amount]);
      piece.holdingFrom =
        heldFrom && this.days.add(acquired, -Math.min(mostDays, this.days.between(heldFrom, loss.date)));
    }
    const crowded = again && piece.holdingFrom !== null && this.replaced.size >= MOST_EXACT_PIECES;
    this.gather(piece, crowded ? loss.part.treatment : piece.holdingFrom);
  }

  /** Like pieces of a purchase are one lot. Otherwise a long run of wash sales would split lots into ever smaller ones. */
  private gather(piece: Lot, likeness: string | null): void {
    const key = `${piece.purchase} ${likeness} ${piece.account.name}`;
    const twin = this.replaced.get(key);
    if (!twin) return void this.replaced.set(key, { ...piece, piece: this.pieces++ });
    twin.quantity = twin.quantity.plus(piece.quantity);
    twin.cost = sumKnown([twin.cost, piece.cost]);
    twin.received = twin.received && sumKnown([twin.received, piece.received]);
    if ((piece.holdingFrom ?? '') > (twin.holdingFrom ?? '')) twin.holdingFrom = piece.holdingFrom;
  }

  private restock(): void {
    for (const lot of this.replaced.values()) this.addLot(lot);
    this.replaced.clear();
  }
}
