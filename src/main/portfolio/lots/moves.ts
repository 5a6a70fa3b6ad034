import { Decimal } from '../../../shared/decimal';
import type { EntryOf } from '../../../shared/portfolio/ledger';
import type { Journal } from './journal';
import { type Lot, quantityOf, resize } from './lot';
import { takeMergerCash } from './payments';
import type { Transfer } from './steps';
import { buy, sell } from './trades';

/** What the receiving broker says of shares that no known lot accounts for. */
function statedLot(journal: Journal, entry: EntryOf<'transfer-in'>): Lot {
  if (entry.acquired === null && journal.rules.longTermFrom) journal.problems.add('no-date', entry);
  const cost = journal.money(entry, entry.cost, 'no-cost');
  return journal.newLot(entry, new Decimal(entry.quantity), cost, entry.acquired);
}

function takeOut(
  journal: Journal,
  entry: EntryOf<'transfer-out' | 'exchange'>,
  arrival?: EntryOf<'transfer-in'>,
): Lot[] {
  const quantity = new Decimal(entry.quantity);
  const lots = journal.security(entry.symbol).lotsIn(entry.account).take(quantity);
  const missing = quantity.minus(quantityOf(lots));
  if (missing.isZero()) return lots;
  // The receiving broker's cost is for all the shares, so it can't be used for some of them.
  if (lots.length > 0 || !arrival?.cost) return [...lots, journal.missingLot(entry, missing)];
  return [statedLot(journal, arrival)];
}

/** Lots keep their dates under another account or symbol, and their cost unless cash came with them. */
function move(
  journal: Journal,
  entry: EntryOf<'transfer-out' | 'exchange'>,
  to: { symbol: string; account: string; quantity: string },
  arrival?: EntryOf<'transfer-in'>,
): Lot[] {
  const lots = takeOut(journal, entry, arrival);
  const [sent, arrived] = [new Decimal(entry.quantity), new Decimal(to.quantity)];
  const place = { symbol: to.symbol, account: journal.account(to.account), asset: entry.asset };
  const source = { ...place, symbol: entry.symbol, account: journal.account(entry.account) };
  const stated = lots.length === 1 && lots[0]?.account === place.account && arrival?.cost ? lots[0] : null;
  const recost =
    entry.type === 'exchange' && isPaidFor(entry) ? takeMergerCash(journal, entry, lots) : undefined;
  if (stated) journal.pools?.add(place, arrived, stated.cost);
  else journal.pools?.move(source, sent, place, arrived, recost);

  const security = journal.security(to.symbol);
  resize(lots, arrived);
  for (const lot of lots) {
    security.addLot(Object.assign(lot, place));
    security.washSales?.arrived(lot);
  }
  return lots;
}

function holds(journal: Journal, { symbol, account, quantity }: EntryOf<'transfer-out'>): boolean {
  return quantityOf(journal.security(symbol).lotsIn(account).open()).gte(quantity);
}

export function transfer(journal: Journal, { from, to }: Transfer): void {
  if (from.account !== to.account || !holds(journal, from)) move(journal, from, to, to);
}

const isPaidFor = ({ cash, taxed }: EntryOf<'exchange'>): boolean => taxed === 'all' || Number(cash ?? 0) > 0;

export function exchange(journal: Journal, entry: EntryOf<'exchange'>): void {
  const { symbol, toSymbol, toQuantity, account, date, value } = entry;
  journal.security(toSymbol).settle();
  if (new Decimal(toQuantity).isZero()) return journal.problems.add('split-unusable', entry);
  if (entry.taxed === 'all' && value !== undefined) {
    const amount = new Decimal(value).plus(entry.cash ?? 0).toFixed();
    sell(journal, { ...entry, type: 'sell', amount, position: 'long' });
    journal.security(symbol).settle();
    return buy(journal, {
      ...entry,
      type: 'buy',
      how: 'purchase',
      position: 'long',
      symbol: toSymbol,
      quantity: toQuantity,
      amount: value,
    });
  }
  const lots = move(journal, entry, { symbol: toSymbol, account, quantity: toQuantity });
  for (const either of [symbol, toSymbol]) journal.security(either).reorganised.set(account, { date, lots });
}

export function transferIn(journal: Journal, entry: EntryOf<'transfer-in'>): void {
  const lot = statedLot(journal, entry);
  const security = journal.security(entry.symbol);
  journal.pools?.add(lot, lot.quantity, lot.cost);
  security.washSales?.bought(lot);
  security.addLot(lot);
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
