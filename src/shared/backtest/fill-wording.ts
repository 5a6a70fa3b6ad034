import { formatNumber } from '../figures';
import { FILL_CAUSES } from '../paper/account-wording';
import { money } from '../paper/wording';
import type { AssetFills, FillRow } from './views';
import { gain, momentOf } from './wording';

/** Seven significant digits, so that units times price gives the value. */
function exact(figure: string | number): string {
  const size = Math.abs(Number(figure));
  const decimals = size === 0 ? 0 : Math.min(20, Math.max(2, 6 - Math.floor(Math.log10(size))));
  return formatNumber(Number(figure), decimals);
}

const isAdjusted = ({ fills }: AssetFills): boolean => fills.some(({ adjustment }) => adjustment !== 1);

/** How many of the columns, from the left, hold words and not figures. */
export const FILL_WORD_COLUMNS = 4;

/** The columns of one asset's fills, for the screen and the terminal alike. */
export function fillColumns(
  listed: AssetFills,
  isIntraday: boolean,
): Record<string, (row: FillRow) => string> {
  return {
    Bar: ({ at }) => momentOf(at, isIntraday),
    Side: ({ side }) => side,
    Why: ({ cause }) => FILL_CAUSES[cause],
    Decided: ({ decidedAt }) => momentOf(decidedAt, isIntraday),
    Units: ({ units }) => exact(units),
    Price: ({ price }) => exact(price),
    ...(isAdjusted(listed) && { Adjustment: ({ adjustment }) => exact(adjustment) }),
    Value: ({ value }) => money(value),
    Fee: ({ fee }) => money(fee),
    'Units held': ({ held }) => exact(held),
    Cash: ({ cash }) => money(cash),
  };
}

/** The sum that gives the asset's return. */
export function describeEnd(listed: AssetFills): string {
  const { asset, capital, fills, end } = listed;
  const start = `${asset} began with ${money(capital)}`;
  if (fills.length === 0) return `${start}, and nothing was traded.`;
  const held =
    end.held === '0'
      ? 'no units'
      : `${end.held.startsWith('-') ? `a short of ${exact(end.held.slice(1))}` : exact(end.held)} units at ${exact(end.price)}, worth ${money(end.value)}`;
  const change = gain(Number(end.equity) / Number(capital) - 1);
  const dividends = isAdjusted(listed)
    ? ' Dividends are in the prices: divide a price by its adjustment for the price before them.'
    : '';
  return `${start}. On ${end.at.slice(0, 10)} it ended with ${money(end.cash)} in cash and ${held}: ${money(end.equity)} in all, or ${change}. Prices include slippage.${dividends}`;
}
