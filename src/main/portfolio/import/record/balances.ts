import type { Decimal } from 'decimal.js';
import type { Entry, Security } from '../../../../shared/portfolio/ledger';
import { ZERO } from '../exact';
import { isCusip, keyWordOf } from '../instruments';

function after(held: Decimal, entry: Entry): Decimal {
  if ('change' in entry) {
    const { change } = entry;
    return 'added' in change ? held.plus(change.added) : held.times(change.after).div(change.before);
  }
  if (entry.type === 'option' || !('quantity' in entry)) return held;
  const arrives = entry.type === 'buy' || entry.type === 'transfer-in' || entry.type === 'spin-off';
  return arrives ? held.plus(entry.quantity) : held.minus(entry.quantity);
}

/**
 * The symbols of which an account holds less than nothing at the end of some day, with no short sale or cover to say why.
 * `entries` are oldest first.
 */
export function symbolsBelowZero(
  entries: readonly Entry[],
  securities: ReadonlyMap<string, Security>,
): Set<string> {
  const balances = new Map<string, { symbol: string; account: string; date: string; held: Decimal }>();
  const [found, shorted] = [new Set<string>(), new Set<string>()];
  const closeDay = ({ symbol, held }: { symbol: string; held: Decimal }): void => {
    if (held.lt(0)) found.add(symbol);
  };
  const update = ({ account, date }: Entry, symbol: string, change: (held: Decimal) => Decimal): void => {
    // A ticker may change while the ISIN stays.
    const place = `${account}\n${securities.get(symbol)?.isin ?? symbol}`;
    const last = balances.get(place);
    if (last && last.date !== date) closeDay(last);
    balances.set(place, { symbol, account, date, held: change(last?.held ?? ZERO) });
  };
  /** Shares that leave under a CUSIP may have been bought under a ticker. */
  const heldAs = (entry: Entry): string => {
    if (entry.type === 'buy' || !('quantity' in entry) || !isCusip(entry.symbol) || after(ZERO, entry).gte(0))
      return entry.symbol;
    const alike = [...balances.values()].filter(
      ({ account, held }) => account === entry.account && held.eq(entry.quantity),
    );
    const wordOf = ({ symbol }: { symbol: string }): string | undefined =>
      keyWordOf(securities.get(symbol)?.name ?? '');
    return (alike.find((one) => wordOf(one) === wordOf(entry)) ?? entry).symbol;
  };
  for (const entry of entries) {
    if ('position' in entry && entry.position === 'short') shorted.add(entry.symbol);
    update(entry, heldAs(entry), (held) => after(held, entry));
    if (entry.type === 'exchange') update(entry, entry.toSymbol, (held) => held.plus(entry.toQuantity));
  }
  for (const balance of balances.values()) closeDay(balance);
  return new Set([...found].filter((symbol) => !shorted.has(symbol)));
}

/** The symbols that were transferred in with no cost, unless from another account of the same file. */
export function arrivalsWithoutCost(entries: readonly Entry[]): string[] {
  const moveOf = ({ date, symbol, quantity }: Entry & { quantity: string }): string =>
    `${date} ${symbol} ${quantity}`;
  const departures = new Set(entries.filter((entry) => entry.type === 'transfer-out').map(moveOf));
  return entries
    .filter((entry) => entry.type === 'transfer-in' && entry.cost === null && !departures.has(moveOf(entry)))
    .map(({ symbol }) => symbol);
}
