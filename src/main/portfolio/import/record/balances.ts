import type { Decimal } from 'decimal.js';
import type { Entry } from '../../../../shared/portfolio/ledger';
import { ZERO } from '../exact';

function after(held: Decimal, entry: Entry): Decimal {
  if ('change' in entry) {
    const { change } = entry;
    return 'added' in change ? held.plus(change.added) : held.times(change.after).div(change.before);
  }
  if (entry.type === 'option' || !('quantity' in entry)) return held;
  if ('position' in entry && entry.position === 'short') return held;
  const arrives = entry.type === 'buy' || entry.type === 'transfer-in' || entry.type === 'spin-off';
  return arrives ? held.plus(entry.quantity) : held.minus(entry.quantity);
}

/** The symbols of which an account holds less than nothing at the end of some day. `entries` are oldest first. */
export function symbolsBelowZero(entries: readonly Entry[]): Set<string> {
  const balances = new Map<string, { symbol: string; date: string; held: Decimal }>();
  const found = new Set<string>();
  const closeDay = ({ symbol, held }: { symbol: string; held: Decimal }): void => {
    if (held.lt(0)) found.add(symbol);
  };
  const update = ({ account, date }: Entry, symbol: string, change: (held: Decimal) => Decimal): void => {
    const place = `${account}\n${symbol}`;
    const last = balances.get(place);
    if (last && last.date !== date) closeDay(last);
    balances.set(place, { symbol, date, held: change(last?.held ?? ZERO) });
  };
  for (const entry of entries) {
    update(entry, entry.symbol, (held) => after(held, entry));
    if (entry.type === 'exchange') update(entry, entry.toSymbol, (held) => held.plus(entry.toQuantity));
  }
  for (const balance of balances.values()) closeDay(balance);
  return found;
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
