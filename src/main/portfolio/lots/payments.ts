import { Decimal, sumKnown, ZERO } from '../../../shared/decimal';
import type { Sale } from '../../../shared/portfolio/book';
import type { Entry, EntryOf } from '../../../shared/portfolio/ledger';
import { daysBetween } from '../../platform/days';
import { aboveZero, least, portion } from '../tax/money';
import { type Part, partOf, treatmentOf } from './disposal';
import type { Journal } from './journal';
import { cut, isLive, type Lot, quantityOf, shareOut } from './lot';
import type { Recost } from './pools';
import type { Reorganisation } from './security';
import { realise, sell } from './trades';

// Cash that comes out of a holding's cost: a return of capital, the cash of a merger, and cash in lieu of a fraction.

/** A payment may reach one who sold this long before it. */
const PAID_WITHIN_DAYS = 45;

function record(
  journal: Journal,
  kind: Sale['kind'],
  { date, symbol, asset, ...entry }: Entry,
  parts: Part[],
): void {
  const { name, owner, kind: accountKind } = journal.account(entry.account);
  if (parts.length === 0 || accountKind === 'sheltered') return;
  const proceeds = sumKnown(parts.map((part) => part.proceeds));
  const account = journal.pools ? null : name;
  journal.disposals.push({
    kind,
    date,
    symbol,
    account,
    owner,
    asset,
    quantity: quantityOf(parts),
    proceeds,
    parts,
  });
}

/** With no shares left, their whole cost went into the last sale, and the payment is more gain of that term. */
function payAfterSale(journal: Journal, entry: EntryOf<'return-of-capital'>, cash: Decimal | null): void {
  const { symbol, account, date } = entry;
  const sold = journal.steps.findLast(
    (step) => step.type === 'sell' && step.symbol === symbol && step.account === account && step.date <= date,
  );
  const isRecent = sold !== undefined && daysBetween(sold.date, date) <= PAID_WITHIN_DAYS;
  const last = journal.disposals
    .findLast((sale) => sale.symbol === symbol && sale.account === account)
    ?.parts.at(-1);
  if (!isRecent) journal.problems.add('no-purchase', entry, 'the shares that paid a return of capital');
  const shares = { quantity: ZERO, acquired: last?.acquired ?? null };
  record(journal, 'return-of-capital', entry, [
    partOf(shares, cash, isRecent ? ZERO : null, last?.treatment ?? 'any'),
  ]);
}

/** Lowers each lot's cost by its share of the cash. What a lot's cost can't absorb is a gain. */
export function returnOfCapital(journal: Journal, entry: EntryOf<'return-of-capital'>): void {
  const { rules, pools } = journal;
  const account = journal.account(entry.account);
  const accountLots = journal.security(entry.symbol).lotsIn(entry.account);
  const lots = accountLots.open();
  if (lots.length === 0 && account.kind === 'sheltered') return;
  const cash = journal.money(entry, entry.amount, 'no-proceeds');
  if (lots.length === 0) return payAfterSale(journal, entry, cash);

  const excess: Part[] = [];
  for (const [lot, share] of shareOut(cash ?? ZERO, lots)) {
    if (lot.cost?.lt(share))
      excess.push(partOf(lot, share.minus(lot.cost), ZERO, treatmentOf(rules, lot, entry.date)));
    Object.assign(lot, { cost: cash && lot.cost && aboveZero(lot.cost.minus(share)), unitCost: null });
  }
  accountLots.reorder();
  if (!pools) return record(journal, 'return-of-capital', entry, excess);
  const shares = { quantity: quantityOf(lots), acquired: null };
  pools.recost({ ...entry, account }, (cost) => {
    if (cash && cost?.lt(cash))
      record(journal, 'return-of-capital', entry, [partOf(shares, cash.minus(cost), ZERO, 'any')]);
    return cash && cost && aboveZero(cost.minus(cash));
  });
}

/**
 * Taxes the cash of a merger, and takes out of the lots the cost that is set against it. For a pool it returns how to do
 * the same. Each lot's gain is taxed up to its cash, and no loss is allowed (section 356); a pool is part disposed of
 * (TCGA 1992 s.128).
 */
export function takeMergerCash(journal: Journal, entry: EntryOf<'exchange'>, lots: Lot[]): Recost {
  const { rules, pools } = journal;
  const cash = journal.money(entry, entry.cash ?? '0', 'no-proceeds');
  const isStated = entry.taxed === 'cash' && entry.value !== undefined;
  const isSheltered = journal.account(entry.account).kind === 'sheltered';
  if (!isStated && !isSheltered) journal.problems.add('merger-cash', entry, entry.toSymbol);
  const value = isStated ? journal.money(entry, entry.value ?? null, 'no-cost') : isSheltered ? ZERO : null;

  const values = new Map(shareOut(value ?? ZERO, lots));
  const parts = shareOut(cash ?? ZERO, lots).map(([lot, share]) => {
    const gain =
      cash && value && lot.cost && least(share, aboveZero(share.plus(values.get(lot) ?? 0).minus(lot.cost)));
    const used = gain && share.minus(gain);
    lot.cost = used && lot.cost && lot.cost.minus(used);
    return partOf(lot, cash && share, used, treatmentOf(rules, lot, entry.date));
  });
  if (!pools) record(journal, 'merger-cash', entry, parts);
  return (cost) => {
    const used = cost && cash && value && portion(cost, cash, cash.plus(value));
    record(journal, 'merger-cash', entry, [
      partOf({ quantity: quantityOf(parts), acquired: null }, cash, used, 'any'),
    ]);
    return cost && used && cost.minus(used);
  };
}

/** The ratios, as new shares for old, at which a split leaves a fraction. */
const RATIOS = [
  ...Array.from({ length: 499 }, (_, index) => [1, index + 2] as const),
  ...([
    [3, 2],
    [4, 3],
    [5, 4],
    [5, 2],
  ] as const),
];

/** What a split left over, if only one of the usual ratios gives the whole shares that arrived. */
function fractionOf({ before, after }: NonNullable<Reorganisation['split']>): Decimal | null {
  const left = RATIOS.map(([more, fewer]) =>
    portion(before, new Decimal(more), new Decimal(fewer)).minus(after),
  );
  const [only, other] = left.filter((fraction) => fraction.gt(0) && fraction.lt(1));
  return only && !other ? only : null;
}

/** A sale of the fraction. Most brokers never put it in the account, so its cost is still in the whole shares. */
export function cashInLieu(journal: Journal, entry: EntryOf<'cash-in-lieu'>): void {
  const { account, date } = entry;
  const latest = journal.security(entry.symbol).reorganised.get(account);
  const event = latest && daysBetween(latest.date, date) <= PAID_WITHIN_DAYS ? latest : null;
  // The cash may be filed under the old shares of a merger.
  const symbol = event?.lots[0]?.symbol ?? entry.symbol;
  journal.security(symbol).settle();
  const accountLots = journal.security(symbol).lotsIn(account);
  const held = quantityOf(accountLots.open());
  const saleOf = (shares: Decimal): EntryOf<'sell'> => ({
    ...entry,
    symbol,
    type: 'sell',
    quantity: shares.toFixed(),
    position: 'long',
  });

  const stated = entry.fraction === undefined ? null : new Decimal(entry.fraction);
  const odd = held.mod(1);
  const isHeld = stated ? odd.minus(stated).abs().lt('0.001') : held.lt(1) || event?.split?.byRatio;
  if (isHeld && odd.gt(0)) return sell(journal, saleOf(odd));
  if (journal.account(account).kind === 'sheltered') return;

  const received = journal.money(entry, entry.amount, 'no-proceeds');
  const fraction = stated ?? (event?.split ? fractionOf(event.split) : null);
  if (!fraction?.gt(0)) {
    journal.problems.add('no-fraction', entry);
    const treatment = journal.rules.longTermFrom ? 'undated' : 'any';
    return record(journal, 'shares', entry, [
      partOf({ quantity: ZERO, acquired: null }, received, null, treatment),
    ]);
  }
  const sale = saleOf(fraction);
  const lots = shareOut(fraction, event?.lots.filter(isLive) ?? accountLots.open()).map(([lot, share]) =>
    cut(Object.assign(lot, { quantity: lot.quantity.plus(share), unitCost: null }), share),
  );
  accountLots.reorder();
  // If the whole shares have been sold since, they took all the cost with them.
  const [gone] = event?.lots ?? [];
  if (lots.length === 0)
    lots.push(gone ? { ...gone, quantity: fraction } : journal.missingLot(sale, fraction));
  journal.pools?.add(
    { ...sale, account: journal.account(account) },
    fraction,
    event || held.gt(0) ? ZERO : null,
  );
  realise(journal, sale, { lots, quantity: fraction, received, intraday: 0 });
}
