import { Decimal, ZERO } from '../../../shared/decimal';
import type { EntryOf } from '../../../shared/portfolio/ledger';
import { addDays } from '../../platform/days';
import { portion } from '../tax/money';
import { isGrandfathered, partOf, steppedUp, treatmentOf } from './disposal';
import type { Journal } from './journal';
import { quantityOf, shareOut, type Lot } from './lot';
import { withPremiums } from './options';
import { close, isOpen, open, take, takeAll } from './positions';
import { canShort, type Step } from './steps';

/** One who sells to harvest a loss buys back on day 31, so a longer gap looks like a history that starts too late. */
const ROUND_TRIP_DAYS = 30;
/** Bounds the search, since every sale of an incomplete history starts one. */
const MOST_STEPS_AHEAD = 50;

const isCover = (step: Step): boolean => step.type === 'buy' && step.position === 'short';

/** How the trades that follow end a short of this size: by a cover that the broker marks, or by plain purchases of just as many. */
function endOfShort(
  journal: Journal,
  entry: EntryOf<'sell'>,
  shares: Decimal,
): 'cover' | 'round-trip' | null {
  const lastDay = addDays(entry.date, ROUND_TRIP_DAYS);
  let short = shares;
  for (const step of journal.following(entry, MOST_STEPS_AHEAD)) {
    if (isCover(step)) return 'cover';
    if (step.type === 'sell' && !step.position) short = short.plus(step.quantity);
    else if (step.type === 'buy' && step.how === 'purchase' && !step.position && step.date <= lastDay)
      short = short.minus(step.quantity);
    else return null;
    if (short.lte(0)) return short.isZero() ? 'round-trip' : null;
  }
  return null;
}

/**
 * Whether shares that are sold and not held are a short, and not a purchase that is missing. A round trip that no broker
 * marks is taken for one, and the user is asked, because its purchase may have been a holding.
 */
function isShortSale(journal: Journal, entry: EntryOf<'sell'>, shares: Decimal): boolean {
  if (entry.position === 'long' || !canShort(journal.rules, journal.account(entry.account))) return false;
  if (entry.position === 'short' || isOpen(journal.position(entry, true), entry.account)) return true;
  if (entry.asset !== 'share' || journal.problems.has('no-purchase', entry)) return false;
  const end = endOfShort(journal, entry, shares);
  if (end !== 'round-trip' || !shares.eq(entry.quantity)) return end === 'cover';
  journal.problems.add('assumed-short', entry);
  return true;
}

/** Closes what the purchase covers, and returns how many of its shares that took. */
function cover(
  journal: Journal,
  entry: EntryOf<'buy'>,
  shares: Decimal,
  paid: Decimal | null,
): Decimal | null {
  if (entry.position === 'long' || !canShort(journal.rules, journal.account(entry.account))) return null;
  const position = journal.position(entry, true);
  if (!entry.position) {
    if (entry.how !== 'purchase' || !isOpen(position, entry.account)) return null;
    // Without times, a day's purchases come before its marked covers, and must leave the short to them.
    const isLeft = (step: Step): boolean => isCover(step) && step.date === entry.date && !step.time;
    if (journal.following(entry, MOST_STEPS_AHEAD).some(isLeft)) return null;
  }
  const lots = entry.position ? takeAll(journal, position, entry, shares) : take(position, entry, shares);
  const covered = quantityOf(lots);
  close(journal, position, entry, lots, paid && portion(paid, covered, shares));
  return covered;
}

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
  security.addLot(lot);
  if (journal.rules.intraday && entry.asset === 'share' && entry.how === 'purchase') {
    security.lotsIn(entry.account).markBought(lot, entry.date);
  }
}

/** The lots that a sale uses, which may hold too few. The first `intraday` of them were bought that day. */
function pickLots(
  journal: Journal,
  entry: EntryOf<'sell'>,
  quantity: Decimal,
): { lots: Lot[]; intraday: number } {
  const accountLots = journal.security(entry.symbol).lotsIn(entry.account);
  const named = journal.rules.matching === 'choice' ? entry.lotDate : undefined;
  const first = named
    ? accountLots.takeNamed(named, quantity)
    : accountLots.takeBoughtOn(entry.date, quantity);
  if (first.length === 0 && !named) return { lots: accountLots.take(quantity), intraday: 0 };
  const rest = accountLots.take(quantity.minus(quantityOf(first)));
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

/** Records the sale of lots that have left their account. */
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
