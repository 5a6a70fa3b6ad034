import { Decimal, ZERO } from '../../../shared/decimal';
import type { EntryOf } from '../../../shared/portfolio/ledger';
import { portion } from '../tax/money';
import { isGrandfathered, partOf, steppedUp, treatmentOf } from './disposal';
import type { Journal } from './journal';
import { type Lot, quantityOf, shareOut } from './lot';
import { withPremiums } from './options';
import { open } from './positions';
import { cover, isShortSale } from './shorts';

export function buy(journal: Journal, entry: EntryOf<'buy'>): void {
  const quantity = new Decimal(entry.quantity);
  const paid = journal.money(entry, entry.amount, 'no-cost');
  if (journal.positions.size === 0 && !entry.position) return hold(journal, entry, quantity, paid);
  const cost = withPremiums(journal, entry, paid);
  const covered = cover(journal, entry, quantity, cost) ?? ZERO;
  if (covered.eq(quantity)) return;
  hold(journal, entry, quantity.minus(covered), cost && cost.minus(portion(cost, covered, quantity)));
}

function hold(journal: Journal, entry: EntryOf<'buy'>, quantity: Decimal, cost: Decimal | null): void {
  const lot = journal.newLot(entry, quantity, cost, entry.date);
  if (entry.fmv2018 !== undefined) lot.value2018 = quantity.times(entry.fmv2018);
  const security = journal.security(entry.symbol);
  journal.pools?.trade('bought', lot, entry.date, quantity, lot.cost);
  security.washSales?.bought(lot);
  security.shelve(lot);
  if (journal.rules.intraday && entry.asset === 'share' && entry.how === 'purchase') {
    security.shelf(entry.account).markBought(lot, entry.date);
  }
}

/** The lots that a sale uses, which may hold too few. The first `intraday` of them were bought that day. */
function pickLots(
  journal: Journal,
  entry: EntryOf<'sell'>,
  quantity: Decimal,
): { lots: Lot[]; intraday: number } {
  const shelf = journal.security(entry.symbol).shelf(entry.account);
  const named = journal.rules.matching === 'choice' ? entry.lotDate : undefined;
  const first = named ? shelf.takeNamed(named, quantity) : shelf.takeBoughtOn(entry.date, quantity);
  if (first.length === 0 && !named) return { lots: shelf.take(quantity), intraday: 0 };
  const rest = shelf.take(quantity.minus(quantityOf(first)));
  if (named && rest.length > 0) journal.problems.add('lot-not-found', entry, named);
  return { lots: [...first, ...rest], intraday: named ? 0 : first.length };
}

function costOf(
  journal: Journal,
  entry: EntryOf<'sell'>,
  lot: Lot,
  proceeds: Decimal | null,
): Decimal | null {
  if (!isGrandfathered(journal.rules, lot, entry.date) || !lot.cost || proceeds?.lte(lot.cost))
    return lot.cost;
  if (!proceeds) return null;
  if (lot.value2018) return steppedUp(lot.cost, lot.value2018, proceeds);
  journal.problems.add('no-2018-price', entry);
  return null;
}

export function sell(journal: Journal, entry: EntryOf<'sell'>): void {
  const quantity = new Decimal(entry.quantity);
  const { lots, intraday } = pickLots(journal, entry, quantity);
  const missing = lots[0]?.quantity === quantity ? ZERO : quantity.minus(quantityOf(lots));
  const isShort = !missing.isZero() && isShortSale(journal, entry, missing);
  if (!missing.isZero() && !isShort) lots.push(journal.missingLot(entry, missing));

  const isSheltered = journal.account(entry.account).kind === 'sheltered';
  const received = withPremiums(
    journal,
    entry,
    isSheltered ? null : journal.money(entry, entry.amount, 'no-proceeds'),
  );
  if (!isShort) return realise(journal, entry, { lots, quantity, received, intraday });
  const forShort = received && portion(received, missing, quantity);
  open(journal, journal.position(entry, true), entry, missing, forShort);
  const rest = received && forShort && received.minus(forShort);
  if (lots.length > 0)
    realise(journal, entry, { lots, quantity: quantityOf(lots), received: rest, intraday });
}

/** Records the sale of lots that have left their shelf. */
export function realise(
  journal: Journal,
  entry: EntryOf<'sell'>,
  {
    lots,
    quantity,
    received,
    intraday,
  }: { lots: Lot[]; quantity: Decimal; received: Decimal | null; intraday: number },
): void {
  const { rules, pools } = journal;
  const { date, symbol, asset } = entry;
  const account = journal.account(entry.account);
  if (account.kind === 'sheltered') return;
  if (pools) return pools.trade('sold', { symbol, asset, account }, date, quantity, received);
  const proceeds =
    received && rules.cryptoApart && asset === 'crypto' ? received.plus(entry.fee ?? 0) : received;
  const security = journal.security(symbol);
  const parts = shareOut(proceeds ?? ZERO, lots).map(([lot, share], index) => {
    const treatment = index < intraday ? 'intraday' : treatmentOf(rules, lot, date);
    const part = partOf(lot, proceeds && share, costOf(journal, entry, lot, proceeds && share), treatment);
    if (lot.value2018 && lot.cost && isGrandfathered(rules, lot, date))
      part.grandfathered = { paid: lot.cost, value2018: lot.value2018 };
    if (!part.gain || part.gain.isNegative())
      security.lost({ date, part, lot, quantity: lot.quantity, amount: part.gain && part.gain.neg() });
    return part;
  });
  const { name, owner } = account;
  journal.disposals.push({
    kind: 'shares',
    date,
    symbol,
    account: name,
    owner,
    asset,
    quantity,
    proceeds,
    parts,
  });
}
