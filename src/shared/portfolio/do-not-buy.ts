import { Decimal } from '../decimal';
import { formatDecimal, listed } from '../figures';
import { formatMoney } from '../money';
import { UNDOTTED_CLASS, type Account, type Entry, type Holding } from './ledger';
import type { LossWindow, PortfolioView } from './views';

export const WHO_MUST_NOT_BUY: Partial<Record<NonNullable<PortfolioView['country']>, string>> = {
  us: "A purchase in any account, an IRA or a spouse's included, or a reinvested dividend, would be a wash sale.",
  uk: 'A purchase in any of your taxable accounts would be matched with the sale. One in an ISA or a SIPP is not.',
};

/** For each symbol: the last day not to buy, the loss at stake, and the days of the sales. */
export function doNotBuyRows(
  windows: LossWindow[],
): { symbol: string; until: string; loss: string | null; sold: string }[] {
  return [...Map.groupBy(windows, ({ symbol }) => symbol)].map(([symbol, own]) => {
    const losses = own.flatMap(({ loss }) => loss ?? []);
    const [first, last] = [own[0]?.saleDate, own.at(-1)?.saleDate];
    return {
      symbol,
      until: own.at(-1)?.to ?? '',
      loss: losses.length < own.length ? null : Decimal.sum(...losses).toFixed(2),
      sold: `${first}${first === last ? '' : ` to ${last}`}`,
    };
  });
}

/** An edit that leaves the day and the symbol alone is already counted in the windows. */
export function isNewPurchase(
  item: Entry | Holding,
  before?: Entry | Holding,
): item is Entry & { type: 'buy' } {
  if (!('type' in item) || item.type !== 'buy' || item.position === 'short') return false;
  return !(before && 'how' in before && before.date === item.date && before.symbol === item.symbol);
}

/** `BRK.B` is `BRK-B` and `BRKB`, and `VOD.L` is a London broker's `VOD`. */
const plain = (symbol: string): string =>
  symbol.toUpperCase().replace(UNDOTTED_CLASS, '$1.$2').replaceAll(/[/ -]/g, '.').replace(/\.L$/, '');

/** Null when the purchase undoes no loss. The earliest sale is undone first, share for share. */
export function purchaseWarning(
  { symbol, date, quantity }: Entry & { type: 'buy' },
  { kind, owner }: Omit<Account, 'name'>,
  { doNotBuy, country, currency }: Pick<PortfolioView, 'doNotBuy' | 'country' | 'currency'>,
): string | null {
  if (country === 'uk' && (kind === 'sheltered' || owner === 'spouse')) return null;
  const windows = doNotBuy.filter(
    (one) => plain(one.symbol) === plain(symbol) && one.from <= date && date <= one.to,
  );
  let [left, atStake] = [new Decimal(quantity), new Decimal(0)];
  const reached = windows.filter((window) => {
    const undone = Decimal.min(left, window.quantity);
    [left, atStake] = [left.minus(undone), atStake.plus(undone.times(window.loss ?? 0).div(window.quantity))];
    return undone.gt(0);
  });
  if (reached.length === 0) return null;
  const isKnown = reached.every(({ loss }) => loss !== null);
  const stake = isKnown ? `up to ${formatMoney(atStake.toFixed(), currency)} of the loss` : 'any loss on it';
  const effect =
    country === 'uk'
      ? `is matched with that sale, which undoes ${stake}`
      : `is a wash sale, which disallows ${stake}${kind === 'sheltered' ? ', for good in a retirement account' : ''}`;
  const days = listed(reached.map(({ saleDate }) => saleDate));
  return `You sold ${symbol}${isKnown ? ' at a loss' : ''} on ${days}. Buying ${formatDecimal(quantity)} on ${date} ${effect}. The window lasts through ${windows.at(-1)?.to}.`;
}
