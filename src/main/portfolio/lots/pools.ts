import { sumKnown, ZERO, type Decimal } from '../../../shared/decimal';
import type { Account } from '../../../shared/portfolio/ledger';
import { daysBetween } from '../../platform/days';
import { least, portion } from '../tax/money';
import { WINDOW_DAYS } from '../tax/rules';
import { type Disposal, partOf } from './disposal';
import { type Lot, shareOut } from './lot';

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

function emptyParcel(): Parcel {
  return { quantity: ZERO, amount: ZERO };
}

export function addTo(parcel: Parcel, more: Parcel): void {
  parcel.quantity = parcel.quantity.plus(more.quantity);
  parcel.amount = sumKnown([parcel.amount, more.amount]);
}

/** At the average cost, which is unknown if the parcel holds too few. */
function takeFrom(parcel: Parcel, quantity: Decimal): Parcel {
  if (quantity.isZero()) return emptyParcel();
  const amount =
    parcel.amount && quantity.lte(parcel.quantity) ? portion(parcel.amount, quantity, parcel.quantity) : null;
  if (quantity.gte(parcel.quantity)) Object.assign(parcel, emptyParcel());
  else addTo(parcel, { quantity: quantity.neg(), amount: amount && amount.neg() });
  return { quantity, amount };
}

/** Matches each day's sale with that day's purchase, and then with those of the next 30 days (s.106A(5)). */
function matchDays(timeline: (Day | Ratio)[]): void {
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

type Place = Pick<Lot, 'symbol' | 'asset' | 'account'>;

export type Recost = (cost: Decimal | null) => Decimal | null;

/** A section 104 holding: one owner's shares of one symbol, in all taxable accounts. */
export interface Pool extends Parcel, Pick<Lot, 'symbol' | 'asset'> {
  owner: Account['owner'];
  timeline: (Day | Ratio)[];
  /** Shares that were sold but stay in the pool, because a purchase still to come is matched in their place. */
  owed: Decimal;
  beforeSpinOff?: Parcel & { event: object };
}

function dispose(pool: Pool, { date, sold, sameDay, thirtyDay }: Day): Disposal {
  const pooled = takeFrom(pool, sold.quantity.minus(sameDay.quantity).minus(thirtyDay.quantity));
  pool.owed = pool.owed.plus(thirtyDay.quantity);
  const parcels = [
    { ...sameDay, rule: 'sameDay' as const },
    { ...thirtyDay, rule: 'thirtyDay' as const },
    { ...pooled, rule: 'pool' as const },
  ].filter(({ quantity }) => !quantity.isZero());
  return {
    kind: 'shares',
    date,
    symbol: pool.symbol,
    account: null,
    owner: pool.owner,
    asset: pool.asset,
    quantity: sold.quantity,
    proceeds: sold.amount,
    parts: shareOut(sold.amount ?? ZERO, parcels).map(([{ quantity, amount, rule }, proceeds]) => ({
      ...partOf({ quantity, acquired: null }, sold.amount && proceeds, amount, 'any'),
      rule,
    })),
    matched: {
      sameDay: sameDay.quantity.toFixed(),
      thirtyDay: thirtyDay.quantity.toFixed(),
      pool: pooled.quantity.toFixed(),
    },
  };
}

/** UK matching. What a sale takes from the pool depends on later purchases, so changes are noted and then made by `close`. */
export class Pools {
  private readonly pools = new Map<string, Pool>();
  private readonly changes: (() => void)[] = [];
  private readonly disposals: Disposal[] = [];

  find(symbol: string, owner: Account['owner']): Pool | undefined {
    return this.pools.get(`${owner} ${symbol}`);
  }

  open(): Pool[] {
    return [...this.pools.values()].filter((pool) => pool.quantity.gt(0));
  }

  trade(
    side: 'bought' | 'sold',
    place: Place,
    date: string,
    quantity: Decimal,
    amount: Decimal | null,
  ): void {
    const pool = this.poolOf(place);
    if (!pool) return;
    const day = dayOf(pool, date);
    if (day[side].quantity.isZero()) {
      this.changes.push(() => {
        if (side === 'sold') this.disposals.push(dispose(pool, day));
        else {
          if (!day.bought.quantity.isZero()) addTo(pool, day.bought);
          pool.owed = pool.owed.minus(day.boughtBack);
        }
      });
    }
    addTo(day[side], { quantity, amount });
  }

  /** Shares that enter the pool without a purchase. A reverse split adds fewer than none. */
  add(place: Place, quantity: Decimal, amount: Decimal | null): void {
    const pool = this.poolOf(place);
    if (pool) this.changes.push(() => addTo(pool, { quantity, amount }));
  }

  /** `recost` gives the cost that arrives, where that is not the cost that left. */
  move(from: Place, sent: Decimal, to: Place | null, arrived: Decimal, recost?: Recost): void {
    const [source, target] = [this.poolOf(from), to && this.poolOf(to)];
    if (!source) return;
    this.changes.push(() => {
      const { amount } = takeFrom(source, sent);
      if (target) addTo(target, { quantity: arrived, amount: recost ? recost(amount) : amount });
    });
  }

  recost(place: Place, recost: Recost): void {
    const pool = this.poolOf(place);
    if (pool) this.changes.push(() => (pool.amount = recost(pool.amount)));
  }

  /** Moves to `to` the part that `costOf` gives of the cost of one account's `held` shares. */
  spinOff(from: Place, held: Decimal, to: Place, arrived: Decimal, event: object, costOf: Recost): void {
    const [source, target] = [this.poolOf(from), this.poolOf(to)];
    if (!source || !target) return;
    this.changes.push(() => {
      // Each account records the event, and each must take its part of the cost as it stood before the first.
      if (source.beforeSpinOff?.event !== event)
        source.beforeSpinOff = { event, quantity: source.quantity, amount: source.amount };
      const amount = costOf(takeFrom({ ...source.beforeSpinOff }, held).amount);
      source.amount = amount && source.amount && source.amount.minus(amount);
      addTo(target, { quantity: arrived, amount });
    });
  }

  /** For shares that are sold and not yet matched. Those that are held come through `add`. */
  split(symbol: string, after: Decimal, before: Decimal): void {
    for (const pool of [this.find(symbol, 'self'), this.find(symbol, 'spouse')]) {
      if (!pool) continue;
      pool.timeline.push({ after, before });
      this.changes.push(() => {
        const owed = portion(pool.owed, after, before);
        Object.assign(pool, { owed, quantity: pool.quantity.plus(owed).minus(pool.owed) });
      });
    }
  }

  close(): Disposal[] {
    for (const pool of this.pools.values()) matchDays(pool.timeline);
    for (const change of this.changes) change();
    return this.disposals;
  }

  private poolOf({ symbol, asset, account: { kind, owner } }: Place): Pool | null {
    if (kind === 'sheltered') return null;
    const pool: Pool = this.find(symbol, owner) ?? {
      symbol,
      asset,
      owner,
      ...emptyParcel(),
      timeline: [],
      owed: ZERO,
    };
    this.pools.set(`${owner} ${symbol}`, pool);
    return pool;
  }
}

function dayOf({ timeline }: Pool, date: string): Day {
  const last = timeline.at(-1);
  if (last && 'date' in last && last.date === date) return last;
  const day = {
    date,
    bought: emptyParcel(),
    sold: emptyParcel(),
    sameDay: emptyParcel(),
    thirtyDay: emptyParcel(),
    boughtBack: ZERO,
  };
  timeline.push(day);
  return day;
}
