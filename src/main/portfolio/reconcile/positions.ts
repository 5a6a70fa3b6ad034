import { Decimal, knownTotal, total } from '../../../shared/decimal';
import type { Book, OpenLot } from '../../../shared/portfolio/book';
import type { HeldPrice, LotView, PortfolioView, PositionView } from '../../../shared/portfolio/views';
import { textOf, withParts } from '../../../shared/message';
import { foreignWarning } from './foreign';
import { OLD_AFTER_DAYS } from './prices';
import { keptOut, type Reconciled } from './reconcile';

type Shares = Pick<
  OpenLot,
  'symbol' | 'account' | 'quantity' | 'cost' | 'acquired' | 'holdingFrom' | 'longTermFrom'
>;

function valued(
  quantity: string,
  cost: string | null,
  price: HeldPrice | null,
): Pick<LotView, 'value' | 'gain'> {
  const value = price && new Decimal(quantity).times(price.price).toDP(2);
  return {
    value: value && value.toFixed(2),
    gain: value && cost !== null ? value.minus(cost).toFixed(2) : null,
  };
}

/** The lots, and under UK rules also what sheltered accounts hold, which is in no pool. */
function sharesOf({ book, accounts }: Pick<Reconciled, 'book' | 'accounts'>): Shares[] {
  const place = ({ account, symbol }: Shares | Book['holdings'][number]): string =>
    JSON.stringify([account, symbol]);
  const withLots = new Set(book.lots.map(place));
  const sheltered = new Set(accounts.filter(({ kind }) => kind === 'sheltered').map(({ name }) => name));
  const unpooled = book.holdings.filter((held) => sheltered.has(held.account) && !withLots.has(place(held)));
  return [
    ...book.lots,
    ...unpooled.map((held) => ({ ...held, acquired: null, holdingFrom: null, longTermFrom: null })),
  ];
}

/** Warnings about positions that the user cannot mend. */
export function cautionsOn(symbols: string[], { prices, listings, foreign }: Reconciled): string[] {
  const priced = (test: (price: HeldPrice) => boolean): string[] =>
    symbols.filter((symbol) => {
      const price = prices.get(symbol);
      return price && 'price' in price && test(price);
    });
  const unchecked = listings.filter(({ symbol, splits }) => splits === null && symbols.includes(symbol));
  const sentences: [string[], (names: string) => string][] = [
    [priced(({ date }) => date === null), (names) => `The file gives no date for the price of ${names}.`],
    [priced(({ isOld }) => isOld), (names) => `The price of ${names} is over ${OLD_AFTER_DAYS} days old.`],
    [unchecked.map(({ symbol }) => symbol), (names) => `${names} could not be checked for splits.`],
  ];
  return [
    ...sentences.flatMap(([about, sentence]) => (about.length > 0 ? sentence(about.join(', ')) : [])),
    ...foreignWarning(foreign.filter((symbol) => symbols.includes(symbol))),
  ];
}

/** The most valuable first, then those with no price. */
export function positionsOf(reconciled: Reconciled, today: string): PositionView[] {
  const { book, prices, symbols, listings } = reconciled;
  const shares = Map.groupBy(sharesOf(reconciled), ({ symbol }) => symbol);
  const out = keptOut(reconciled);
  // Old shares at the price of new ones, or one market's at another's, would show a loss that is not there.
  const unvalued = new Set(
    reconciled.mends
      .filter(({ kind, dismissed }) => !dismissed && ['split', 'two-markets', 'price-unit'].includes(kind))
      .map(({ symbol }) => symbol),
  );
  const positions = [...Map.groupBy(book.holdings, ({ symbol }) => symbol)].map(
    ([symbol, held]): PositionView => {
      const found = prices.get(symbol);
      const price = found && 'price' in found ? found : null;
      const valuedAt = unvalued.has(symbol) ? null : price;
      const lots = (shares.get(symbol) ?? []).map(
        ({ account, quantity, cost, acquired, holdingFrom, longTermFrom }): LotView => ({
          account,
          quantity,
          cost,
          acquired,
          holdingFrom,
          longTermFrom,
          term: longTermFrom === null ? null : longTermFrom <= today ? 'long' : 'short',
          ...valued(quantity, cost, valuedAt),
        }),
      );
      const quantity = total(held.map((one) => one.quantity)).toFixed();
      const cost = knownTotal(held.map((one) => one.cost))?.toFixed(2) ?? null;
      const listing = listings.find((one) => one.symbol === symbol);
      const terms = [...new Set(lots.map(({ term }) => term))];
      return {
        symbol,
        name: symbols.find((one) => one.symbol === symbol)?.name ?? null,
        listing: listing?.listing ?? null,
        quantity,
        cost,
        price,
        ...valued(quantity, cost, valuedAt),
        term: terms.includes(null) ? null : terms.length > 1 ? 'mixed' : (terms[0] ?? null),
        lots,
        keptOut: out.has(symbol),
        whyNoPrice: found && 'missing' in found ? textOf(found.missing) : null,
        ...(found && 'missing' in found && withParts(found.missing)),
      };
    },
  );
  return positions.sort((a, b) => new Decimal(b.value ?? -1).comparedTo(a.value ?? -1));
}

export function totalsOf(positions: PositionView[]): PortfolioView['totals'] {
  const values = positions.flatMap(({ value }) => value ?? []);
  const gains = positions.flatMap(({ gain }) => gain ?? []);
  return {
    value: values.length > 0 ? total(values).toFixed(2) : null,
    gain: gains.length > 0 ? total(gains).toFixed(2) : null,
    unpriced: positions.length - values.length,
    uncosted: values.length - gains.length,
  };
}
