import type { EntryOf } from '../../../shared/portfolio/ledger';
import { Exact } from '../tax/money';
import type { Journal } from './journal';
import { type Lot, quantityOf, resize } from './lot';
import type { Transfer } from './steps';

/** What the receiving broker says of shares that no known lot accounts for. */
function statedLot(journal: Journal, entry: EntryOf<'transfer-in'>): Lot {
  if (entry.acquired === null && journal.rules.longTermFrom) journal.problems.add('no-date', entry);
  const cost = journal.money(entry, entry.cost, 'no-cost');
  return journal.newLot(entry, new Exact(entry.quantity), cost, entry.acquired);
}

function takeOut(
  journal: Journal,
  entry: EntryOf<'transfer-out' | 'exchange'>,
  arrival?: EntryOf<'transfer-in'>,
): Lot[] {
  const quantity = new Exact(entry.quantity);
  const lots = journal.security(entry.symbol).shelf(entry.account).take(quantity);
  const missing = quantity.minus(quantityOf(lots));
  if (missing.isZero()) return lots;
  // The receiving broker's cost is for all the shares, so it can't be used for some of them.
  if (lots.length > 0 || !arrival?.cost) return [...lots, journal.missingLot(entry, missing)];
  return [statedLot(journal, arrival)];
}

/** Lots keep their cost and dates under another account or symbol. */
function move(
  journal: Journal,
  entry: EntryOf<'transfer-out' | 'exchange'>,
  to: { symbol: string; account: string; quantity: string },
  arrival?: EntryOf<'transfer-in'>,
): void {
  const lots = takeOut(journal, entry, arrival);
  const [sent, arrived] = [new Exact(entry.quantity), new Exact(to.quantity)];
  const place = { symbol: to.symbol, account: journal.account(to.account), asset: entry.asset };
  const source = { ...place, symbol: entry.symbol, account: journal.account(entry.account) };
  const stated = lots.length === 1 && lots[0]?.account === place.account && arrival ? lots[0] : null;
  if (stated) journal.pools?.add(place, arrived, stated.cost);
  else journal.pools?.move(source, sent, place, arrived);

  const security = journal.security(to.symbol);
  resize(lots, arrived);
  for (const lot of lots) {
    security.shelve(Object.assign(lot, place));
    security.washSales?.arrived(lot);
  }
}

export function transfer(journal: Journal, { from, to }: Transfer): void {
  move(journal, from, to, to);
}

export function exchange(journal: Journal, entry: EntryOf<'exchange'>): void {
  journal.security(entry.toSymbol).settle();
  if (new Exact(entry.toQuantity).isZero()) journal.problems.add('split-unusable', entry);
  else move(journal, entry, { symbol: entry.toSymbol, account: entry.account, quantity: entry.toQuantity });
}

export function transferIn(journal: Journal, entry: EntryOf<'transfer-in'>): void {
  const lot = statedLot(journal, entry);
  const security = journal.security(entry.symbol);
  journal.pools?.add(lot, lot.quantity, lot.cost);
  security.washSales?.bought(lot);
  security.shelve(lot);
}

export function transferOut(journal: Journal, entry: EntryOf<'transfer-out'>): void {
  const quantity = quantityOf(takeOut(journal, entry));
  journal.problems.add(
    'transferred-out',
    entry,
    `${quantity.toFixed()} ${quantity.eq(1) ? 'unit' : 'units'}`,
  );
  journal.pools?.move({ ...entry, account: journal.account(entry.account) }, quantity, null, quantity);
}
