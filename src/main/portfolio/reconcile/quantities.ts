import type { Book } from '../../../shared/portfolio/book';
import type { Entry } from '../../../shared/portfolio/ledger';

/** What each account held of a symbol at the end of a day, below zero if it was short. */
export type Quantities = (symbol: string, day: string) => Map<string, string>;

/** The symbols whose shares the entry touches. An option touches none, so it is no history of its underlying. */
export function symbolsOf(entry: Entry): string[] {
  if (entry.type === 'option') return [];
  if (entry.type === 'spin-off' && entry.parent) return [entry.symbol, entry.parent];
  return entry.type === 'exchange' ? [entry.symbol, entry.toSymbol] : [entry.symbol];
}

/** The symbols, and all that were renamed or merged into them. */
function withForebears(symbols: Iterable<string>, entries: readonly Entry[]): Set<string> {
  const exchanges = entries.filter((entry) => entry.type === 'exchange');
  const family = new Set(symbols);
  for (const symbol of family) {
    for (const exchange of exchanges) if (exchange.toSymbol === symbol) family.add(exchange.symbol);
  }
  return family;
}

/** Each question matches only that symbol's entries, so that it agrees with the lots and stays cheap. */
export function quantitiesOf(entries: readonly Entry[], match: (entries: Entry[]) => Book): Quantities {
  const bySymbol = Map.groupBy(entries, ({ symbol }) => symbol);
  const exchanges = entries.filter(({ type }) => type === 'exchange');
  const answers = new Map<string, Map<string, string>>();
  return (symbol, day) => {
    const known = answers.get(`${day} ${symbol}`);
    if (known) return known;
    const family = [...withForebears([symbol], exchanges)].flatMap((member) => bySymbol.get(member) ?? []);
    const { holdings, open = [] } = match(family.filter(({ date }) => date <= day));
    const held = [...open.filter(({ contract }) => !contract), ...holdings].filter(
      (one) => one.symbol === symbol,
    );
    const answer = new Map(held.map(({ account, quantity }) => [account, quantity]));
    answers.set(`${day} ${symbol}`, answer);
    return answer;
  };
}
