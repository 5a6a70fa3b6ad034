import { Decimal, sum, sumKnown, ZERO } from '../../../shared/decimal';
import { contractName, type Entry, type EntryOf } from '../../../shared/portfolio/ledger';
import { addDays, daysBetween } from '../../platform/days';
import { least, portion } from '../tax/money';
import type { Delivery, Journal } from './journal';
import { quantityOf, UNTOUCHED } from './lot';
import { close, isOnIndex, isOpen, open, take, takeAll } from './positions';

type Option = EntryOf<'option'>;
type Trade = EntryOf<'buy' | 'sell'>;

/** Brokers book an expiry or an assignment as late as the first working day after a long weekend. */
const BOOKED_WITHIN_DAYS = 5;

const isDelivered = ({ action }: Option): boolean => action === 'assigned' || action === 'exercised';
const endsShort = ({ action }: Option): boolean => action === 'assigned' || action.startsWith('buy');

/** Some reports give an assignment as a trade of the option at no price. */
const isClosedForNothing = ({ action, amount }: Option): boolean =>
  amount === '0' && /^(buy|sell)(-to-close)?$/.test(action);

/** An option's root drops the punctuation of a class of shares, and gains a digit when its terms are adjusted. */
const holdingOf = ({ account, symbol }: Entry): string =>
  `${account}\n${symbol.replaceAll(/[^A-Z\d]|(?<=[A-Z])\d$/g, '')}`;

/** How far the trade's price is from the strike, as a share of it. Null when they can't be compared. */
function offStrike(trade: Trade, { strike, currency }: Option): number | null {
  if (trade.amount === null || (currency && trade.currency && currency !== trade.currency)) return null;
  const fee = Number(trade.fee ?? 0) * (trade.type === 'buy' ? -1 : 1);
  return Math.abs((Number(trade.amount) + fee) / Number(trade.quantity) / Number(strike) - 1);
}

/** The trades that may be the option's shares, the likeliest first. */
function candidates(option: Option, trades: Trade[], multiplier: Decimal): Trade[] {
  const days = isDelivered(option) ? BOOKED_WITHIN_DAYS : 0;
  const [from, to] = [addDays(option.date, -days), addDays(option.date, days)];
  const type = endsShort(option) === (option.right === 'put') ? 'buy' : 'sell';
  const apart = (trade: Trade): number => Math.abs(daysBetween(trade.date, option.date));
  return trades
    .filter((trade) => trade.type === type && trade.date >= from && trade.date <= to)
    .filter((trade) => new Decimal(trade.quantity).mod(multiplier).isZero())
    .filter((trade) => (offStrike(trade, option) ?? (isDelivered(option) ? 0 : 1)) < 0.01)
    .sort((a, b) => (offStrike(a, option) ?? 0) - (offStrike(b, option) ?? 0) || apart(a) - apart(b));
}

const sharesIn = (deliveries: Delivery[] = []): Decimal => sum(deliveries.map(({ shares }) => shares));

/** Finds the trade of shares that goes with each assignment or exercise. The two may be days apart, and in different files. */
export function pairDeliveries(journal: Journal): void {
  const { steps, deliveries } = journal;
  const options = steps.filter((step) => step.type === 'option');
  const ended = options.filter((option) => isDelivered(option) || isClosedForNothing(option));
  if (ended.length === 0) return;
  // The opening trade has a price from which to tell an unusual multiplier, and the assignment has none.
  for (const option of options)
    if (option.multiplier) for (const side of [true, false]) journal.position(option, side);
  const trades = Map.groupBy(
    steps.filter((step) => step.type === 'buy' || step.type === 'sell'),
    holdingOf,
  );
  for (const option of ended) {
    const { multiplier } = journal.position(option, endsShort(option));
    for (const trade of candidates(option, trades.get(holdingOf(option)) ?? [], multiplier)) {
      const wanted = multiplier.times(option.quantity).minus(sharesIn(deliveries.get(option)));
      const shares = least(wanted, new Decimal(trade.quantity).minus(sharesIn(deliveries.get(trade))));
      if (shares.isZero()) continue;
      for (const entry of [option, trade])
        deliveries.set(entry, [...(deliveries.get(entry) ?? []), { option, shares }]);
    }
  }
}

/** A trade's cost or proceeds, with the premiums of the options that it ends. They have no gain of their own. */
export function withPremiums(journal: Journal, trade: Trade, amount: Decimal | null): Decimal | null {
  let adjusted = amount;
  for (const { option, shares } of journal.deliveries.get(trade) ?? []) {
    const position = journal.position(option, endsShort(option));
    const lots = take(position, trade, shares);
    const premiums = lots.map(
      ({ cost, received }) => cost && (position.isShort ? (received?.minus(cost) ?? null) : cost.neg()),
    );
    const earned = quantityOf(lots).eq(shares) ? sumKnown(premiums) : null;
    if (!earned && journal.account(trade.account).kind === 'sheltered') continue;
    if (!earned) journal.problems.add('no-premium', trade, contractName(option));
    adjusted = adjusted && earned && adjusted.plus(trade.type === 'buy' ? earned.neg() : earned);
  }
  return adjusted;
}

export function option(journal: Journal, entry: Option): void {
  const { action, account, symbol, date } = entry;
  const [long, short] = [journal.position(entry, false), journal.position(entry, true)];
  const isShort = action === 'expired' ? isOpen(short, account) : endsShort(entry);
  const [closing, opening] = isShort ? [short, long] : [long, short];
  const shares = closing.multiplier.times(entry.quantity).minus(sharesIn(journal.deliveries.get(entry)));
  if (shares.isZero()) return;
  if (isDelivered(entry) && entry.amount === null && !isOnIndex(journal, closing)) {
    take(closing, entry, shares);
    return journal.problems.add('no-delivery', { symbol, account, date }, contractName(entry));
  }

  const amount =
    action === 'expired' && entry.amount === null
      ? ZERO
      : journal.money(entry, entry.amount, isShort ? 'no-cost' : 'no-proceeds');
  if (action.endsWith('-to-open')) return open(journal, opening, entry, shares, amount);
  const mayOpen = action === 'buy' || action === 'sell';
  const lots = mayOpen ? take(closing, entry, shares) : takeAll(journal, closing, entry, shares);
  const closed = quantityOf(lots);
  const share = amount && portion(amount, closed, shares);
  close(journal, closing, entry, lots, share);
  if (closed.lt(shares))
    open(journal, opening, entry, shares.minus(closed), amount && share && amount.minus(share));
}

/** After a split of a whole number for one, each contract becomes that many at that part of the strike. */
export function splitOptions(journal: Journal, symbol: string, date: string, ratio: Decimal): void {
  if (!ratio.isInteger() || ratio.lte(1)) return;
  // One contract's new strike may be another's old one, so all leave before any arrives.
  const adjusted = [...journal.positions.values()].flatMap(({ contract, isShort, security }) => {
    if (contract?.symbol !== symbol || contract.expiry < date) return [];
    security.settle();
    const lots = [...security.byAccount.values()].flatMap((accountLots) =>
      accountLots.take(quantityOf(accountLots.open())),
    );
    const strike = new Decimal(contract.strike)
      .div(ratio)
      .toDecimalPlaces(2, Decimal.ROUND_HALF_UP)
      .toFixed();
    return lots.map((lot) => ({ contract: { ...contract, strike }, isShort, lot }));
  });
  for (const { contract, isShort, lot } of adjusted) {
    const { key, security } = journal.position(contract, isShort);
    security.addLot(Object.assign(lot, { symbol: key, quantity: lot.quantity.times(ratio) }));
    security.washSales?.arrived(lot);
    if (contract.right === 'call' && !isShort) journal.security(symbol).washSales?.arrived(lot);
  }
}

/** By underlying, the last day on which a call was bought that is open and has replaced nothing. */
export function latestCalls({ positions }: Journal): Map<string, string> {
  const latest = new Map<string, string>();
  for (const { symbol, contract, isShort, security } of positions.values()) {
    if (contract?.right !== 'call' || isShort) continue;
    for (const { piece, acquired } of [...security.byAccount.values()].flatMap((accountLots) =>
      accountLots.open(),
    )) {
      if (piece === UNTOUCHED && acquired && acquired > (latest.get(symbol) ?? ''))
        latest.set(symbol, acquired);
    }
  }
  return latest;
}

/** Ends the options that an account's history runs past. Each may have been assigned, so its gain is not taken to be its premium. */
export function closeLapsed(journal: Journal): void {
  if (journal.positions.size === 0) return;
  const lastDays = new Map(
    journal.steps.flatMap((step) => ('account' in step ? [[step.account, step.date] as const] : [])),
  );
  for (const position of journal.positions.values()) {
    const { contract, security } = position;
    if (!contract) continue;
    for (const [account, accountLots] of security.byAccount) {
      if (
        accountLots.isEmpty() ||
        daysBetween(contract.expiry, lastDays.get(account) ?? '') <= BOOKED_WITHIN_DAYS
      )
        continue;
      const entry = { ...contract, account, date: contract.expiry };
      journal.problems.add('not-closed', entry);
      close(journal, position, entry, take(position, entry, quantityOf(accountLots.open())), null);
    }
  }
}
