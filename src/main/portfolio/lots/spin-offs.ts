import { Decimal, sumKnown } from '../../../shared/decimal';
import type { EntryOf } from '../../../shared/portfolio/ledger';
import { daysBetween } from '../../platform/days';
import { least, portion } from '../tax/money';
import type { Journal } from './journal';
import { type Lot, quantityOf, shareOut } from './lot';
import { split } from './splits';

type SpinOff = EntryOf<'spin-off'>;

/** Brokers book one spin-off on different days. */
const SAME_EVENT_DAYS = 30;
/** The ticker of a US mutual fund, which spins nothing off. */
const FUND = /^[A-Z]{4}X$/;

function forgetCost(journal: Journal, lots: Lot[]): void {
  const [first] = lots;
  if (!first) return;
  for (const lot of lots) Object.assign(lot, { cost: null, unitCost: null });
  journal.security(first.symbol).lotsIn(first.account.name).reorder();
  journal.pools?.recost({ ...first }, () => null);
}

/** Any company that the account holds may be the parent, and would show a loss that is not there. */
function doubtHoldings(journal: Journal, { symbol, account }: SpinOff): void {
  const own = journal.security(symbol);
  const suspects = own.lotsIn(account).isEmpty() ? [...journal.securities] : [[symbol, own] as const];
  for (const [suspect, security] of suspects) {
    security.settle();
    const lots = FUND.test(suspect) ? [] : (security.byAccount.get(account)?.open() ?? []);
    forgetCost(
      journal,
      lots.filter(({ asset }) => asset === 'share'),
    );
  }
}

/** Notes that the account has the event, and returns the same object for every account that records it. */
function eventOf(journal: Journal, { symbol: child, account, date }: SpinOff, parent: string): object {
  const known = journal.spinOffs.findLast(
    (event) =>
      event.parent === parent && event.child === child && daysBetween(event.date, date) <= SAME_EVENT_DAYS,
  );
  const holders = [...journal.security(parent).byAccount].filter(
    ([name, accountLots]) => !accountLots.isEmpty() && journal.account(name).kind === 'taxable',
  );
  const event = known ?? { parent, child, date, lacking: new Set(holders.map(([name]) => name)) };
  if (!known) journal.spinOffs.push(event);
  event.lacking.delete(account);
  return event;
}

/** Each lot of the parent gives a lot of the new shares, with its dates and part of its cost. */
function divide(
  journal: Journal,
  entry: SpinOff,
  parent: string,
  lots: Lot[],
  stated: Decimal | null,
): Lot[] {
  const { symbol, costPercent } = entry;
  const [quantity, account] = [new Decimal(entry.quantity), journal.account(entry.account)];
  const movedOf = (cost: Decimal | null): Decimal | null =>
    cost && (costPercent === undefined ? stated && least(stated, cost) : cost.times(costPercent).div(100));
  const whole = sumKnown(lots.map(({ cost }) => cost));
  const moved = movedOf(whole);
  const partOf = (amount: Decimal | null): Decimal | null =>
    costPercent === undefined ? amount && whole && moved && portion(amount, moved, whole) : movedOf(amount);

  const place = { symbol, account, asset: entry.asset };
  const event = eventOf(journal, entry, parent);
  journal.pools?.spinOff({ ...place, symbol: parent }, quantityOf(lots), place, quantity, event, movedOf);
  const born = shareOut(quantity, lots).map(([lot, shares]): Lot => {
    const [cost, value2018] = [partOf(lot.cost), partOf(lot.value2018)];
    lot.cost = cost && lot.cost && lot.cost.minus(cost);
    lot.value2018 = value2018 && lot.value2018 && lot.value2018.minus(value2018);
    lot.unitCost = null;
    return { ...lot, symbol, quantity: shares, cost, value2018, stripping: null };
  });
  journal.security(parent).lotsIn(entry.account).reorder();
  return born;
}

export function spinOff(journal: Journal, entry: SpinOff): void {
  const { symbol, account, date, parent, quantity } = entry;
  // Some brokers use one word for a spin-off and for a dividend in the company's own shares.
  if (parent === symbol) return split(journal, { ...entry, type: 'split', change: { added: quantity } });
  const stated = entry.cost === null ? null : journal.money(entry, entry.cost, 'no-cost');
  const isTaxable = journal.account(account).kind === 'taxable';
  const isStated = parent !== undefined && (entry.costPercent !== undefined || entry.cost !== null);
  if (isTaxable && !isStated) journal.problems.add('spin-off', entry, parent);
  if (isTaxable && parent === undefined) doubtHoldings(journal, entry);

  const from = parent === undefined ? null : journal.security(parent);
  from?.settle();
  const held = from?.lotsIn(account).open() ?? [];
  const lots =
    parent !== undefined && held.length > 0
      ? divide(journal, entry, parent, held, stated)
      : [journal.newLot(entry, new Decimal(quantity), stated, null)];
  if (held.length === 0) {
    journal.pools?.add({ ...entry, account: journal.account(account) }, new Decimal(quantity), stated);
    if (isTaxable && isStated)
      journal.problems.add(
        'no-purchase',
        { symbol: parent, account, date },
        `the shares that spun off ${symbol}`,
      );
  }
  const security = journal.security(symbol);
  for (const lot of lots) {
    security.addLot(lot);
    security.washSales?.arrived(lot);
  }
  security.reorganised.set(account, { date, lots });
}

export function findMissingSpinOffs({ spinOffs, problems }: Journal): void {
  for (const { parent, child, date, lacking } of spinOffs) {
    for (const account of lacking) problems.add('spin-off-missing', { symbol: parent, account, date }, child);
  }
}
