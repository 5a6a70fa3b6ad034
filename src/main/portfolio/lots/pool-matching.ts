import { sumKnown, ZERO, type Decimal } from '../../../shared/decimal';
import { daysBetween } from '../../platform/days';
import { least, portion } from '../tax/money';
import { WINDOW_DAYS } from '../tax/rules';

/** Shares and what they cost, or fetched. */
export interface Parcel {
  quantity: Decimal;
  amount: Decimal | null;
}

/** One owner's trades in one symbol on one day, which count as one purchase and one sale (TCGA 1992 s.105). */
export interface Day {
  date: string;
  /** Matching leaves here what enters the pool. */
  bought: Parcel;
  sold: Parcel;
  sameDay: Parcel;
  /** In the shares of the sale's day. */
  thirtyDay: Parcel;
  /** How many of the shares bought on this day went to earlier sales. */
  boughtBack: Decimal;
}

export interface Ratio {
  after: Decimal;
  before: Decimal;
}

export function emptyParcel(): Parcel {
  return { quantity: ZERO, amount: ZERO };
}

export function addTo(parcel: Parcel, more: Parcel): void {
  parcel.quantity = parcel.quantity.plus(more.quantity);
  parcel.amount = sumKnown([parcel.amount, more.amount]);
}

/** At the average cost, which is unknown if the parcel holds too few. */
export function takeFrom(parcel: Parcel, quantity: Decimal): Parcel {
  if (quantity.isZero()) return emptyParcel();
  const amount =
    parcel.amount && quantity.lte(parcel.quantity) ? portion(parcel.amount, quantity, parcel.quantity) : null;
  if (quantity.gte(parcel.quantity)) Object.assign(parcel, emptyParcel());
  else addTo(parcel, { quantity: quantity.neg(), amount: amount && amount.neg() });
  return { quantity, amount };
}

/** Matches each day's sale with that day's purchase, and then with those of the next 30 days (s.106A(5)). */
export function matchDays(timeline: (Day | Ratio)[]): void {
  // `left` is in today's shares and `asSold` in those of the sale's day. At most 30 sales wait at once.
  let waiting: { day: Day; left: Decimal; asSold: Decimal }[] = [];
  for (const day of timeline) {
    if ('after' in day) {
      for (const sale of waiting) sale.left = portion(sale.left, day.after, day.before);
      continue;
    }
    day.sameDay = takeFrom(day.bought, least(day.bought.quantity, day.sold.quantity));
    waiting = waiting.filter(
      (sale) => !sale.left.isZero() && daysBetween(sale.day.date, day.date) <= WINDOW_DAYS,
    );
    for (const sale of waiting) {
      if (day.bought.quantity.isZero()) break;
      const { quantity, amount } = takeFrom(day.bought, least(sale.left, day.bought.quantity));
      const asSold = portion(sale.asSold, quantity, sale.left);
      addTo(sale.day.thirtyDay, { quantity: asSold, amount });
      day.boughtBack = day.boughtBack.plus(quantity);
      Object.assign(sale, { left: sale.left.minus(quantity), asSold: sale.asSold.minus(asSold) });
    }
    const unmatched = day.sold.quantity.minus(day.sameDay.quantity);
    waiting.push({ day, left: unmatched, asSold: unmatched });
  }
}
