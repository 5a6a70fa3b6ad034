import type { Decimal } from 'decimal.js';
import type { EntryOf } from '../../../shared/portfolio/ledger';
import { Exact, ZERO } from '../tax/money';
import { isGrandfathered, partOf, steppedUp, treatmentOf } from './disposal';
import type { Journal } from './journal';
import { type Lot, quantityOf, shareOut } from './lot';

export function buy(journal: Journal, entry: EntryOf<'buy'>): void {
  const quantity = new Exact(entry.quantity);
  const lot = journal.newLot(entry, quantity, journal.money(entry, entry.amount, 'no-cost'), entry.date);
  if (entry.fmv2018 !== undefined) lot.value2018 = quantity.times(entry.fmv2018);
  const security = journal.security(entry.symbol);
  journal.pools?.trade('bought', lot, entry.date, quantity, lot.cost);
  security.washSales?.bought(lot);
  security.shelve(lot);
  if (journal.rules.intraday && entry.asset === 'share' && entry.how === 'purchase') {
    security.shelf(entry.account).markBought(lot, entry.date);
  }
}

/** The lots that a sale uses. The first `intraday` of them were bought that day. */
function pickLots(
  journal: Journal,
  entry: EntryOf<'sell'>,
  quantity: Decimal,
): { lots: Lot[]; intraday: number } {
  const shelf = journal.security(entry.symbol).shelf(entry.account);
  const named = journal.rules.matching === 'choice' ? entry.lotDate : undefined;
  const first = named ? shelf.takeNamed(named, quantity) : shelf.takeBoughtOn(entry.date, quantity);
  const rest = shelf.take(quantity.minus(quantityOf(first)));
  if (named && rest.length > 0) journal.problems.add('lot-not-found', entry, named);
  const lots = [...first, ...rest];
  const missing = quantity.minus(quantityOf(lots));
  if (!missing.isZero()) lots.push(journal.missingLot(entry, missing));
  return { lots, intraday: named ? 0 : first.length };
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
  const { rules, pools } = journal;
  const { date, symbol, asset } = entry;
  const quantity = new Exact(entry.quantity);
  const account = journal.account(entry.account);
  const { lots, intraday } = pickLots(journal, entry, quantity);
  if (account.kind === 'sheltered') return;

  const received = journal.money(entry, entry.amount, 'no-proceeds');
  if (pools) return pools.trade('sold', { symbol, asset, account }, date, quantity, received);
  const proceeds =
    received && rules.cryptoApart && asset === 'crypto' ? received.plus(entry.fee ?? 0) : received;
  const security = journal.security(symbol);
  const parts = shareOut(proceeds ?? ZERO, lots).map(([lot, share], index) => {
    const treatment = index < intraday ? 'intraday' : treatmentOf(rules, lot, date);
    const part = partOf(lot, proceeds && share, costOf(journal, entry, lot, proceeds && share), treatment);
    if (lot.value2018 && lot.cost && isGrandfathered(rules, lot, date))
      part.grandfathered = { paid: lot.cost, value2018: lot.value2018 };
    if (!part.gain || part.gain.lt(ZERO))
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
