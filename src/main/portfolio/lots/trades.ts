import type { Decimal } from 'decimal.js';
import { Exact, sumKnown, ZERO } from '../tax/money';
import { addGain, type Disposal, isGrandfathered, steppedUp, treatmentOf } from './disposal';
import type { Journal } from './journal';
import { type Lot, quantityOf, shareOut } from './lot';
import type { EntryOf } from './steps';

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
  const disposal: Disposal = {
    date,
    symbol,
    account: account.name,
    owner: account.owner,
    asset,
    quantity,
    proceeds,
    cost: ZERO,
    disallowed: ZERO,
    gains: {},
  };
  journal.disposals.push(disposal);

  shareOut(proceeds ?? ZERO, lots).forEach(([lot, part], index) => {
    const cost = costOf(journal, entry, lot, proceeds && part);
    const gain = proceeds && cost && part.minus(cost);
    const treatment = index < intraday ? 'intraday' : treatmentOf(rules, lot, date);
    disposal.cost = sumKnown([disposal.cost, cost]);
    addGain(disposal, treatment, gain ?? ZERO);
    if (gain && !gain.lt(ZERO)) return;
    journal
      .security(symbol)
      .lost({ disposal, lot, treatment, quantity: lot.quantity, amount: gain && gain.neg() });
  });
}
