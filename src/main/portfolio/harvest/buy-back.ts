import type { Sale } from '../../../shared/portfolio/book';
import type { HarvestPosition, WashWindow } from '../../../shared/portfolio/harvest-book';
import type { Account, Entry } from '../../../shared/portfolio/ledger';
import { type Lot, UNTOUCHED } from '../lots/lot';
import { tradingDay } from '../tax/calendar';
import { addDays, daysBetween } from '../tax/days';
import { isOnReturn } from '../tax/realised';
import { type Rules, WINDOW_DAYS } from '../tax/rules';

type Sold = Pick<Sale, 'symbol' | 'asset' | 'date'>;

/** A quarter, and a few days for a dividend that is paid late. */
const REINVESTING_DAYS = 100;

/** Null when no purchase can undo the sale's loss. */
export function windowOf(rules: Rules, { symbol, asset, date }: Sold, planned: boolean): WashWindow | null {
  const washes = rules.washes?.(asset, date);
  if (!washes && rules.matching !== 'pool') return null;
  const from = washes ? addDays(date, -WINDOW_DAYS) : date;
  return { symbol, saleDate: date, from, to: addDays(date, WINDOW_DAYS), planned };
}

export function openWindows(rules: Rules, sales: Sale[], today: string): WashWindow[] {
  const from = addDays(today, -WINDOW_DAYS);
  const losses = sales.filter(
    ({ date, owner, gain, gains }) =>
      date >= from &&
      isOnReturn(rules, owner) &&
      [gain, ...Object.values(gains ?? {})].some((amount) => amount?.startsWith('-') ?? true),
  );
  const distinct = new Map(losses.map((sale) => [`${sale.date} ${sale.symbol}`, sale]));
  return [...distinct.values()].flatMap((sale) => windowOf(rules, sale, false) ?? []);
}

function buyBackFrom(rules: Rules, sold: Sold): string | null {
  if (rules.buyBack === null) return null;
  const next = addDays(windowOf(rules, sold, true)?.to ?? sold.date, 1);
  return rules.buyBack === 'next-trading-day' && sold.asset === 'share' ? tradingDay(rules, next, 1) : next;
}

/** Accounts that reinvested a dividend in the last quarter, or bought in each of the last three months. */
function regularBuyers(purchases: (Entry & { type: 'buy' })[], date: string): string[] {
  const from = addDays(date, -REINVESTING_DAYS);
  const lately = Map.groupBy(
    purchases.filter((entry) => entry.date >= from),
    (entry) => entry.account,
  );
  return [...lately]
    .filter(([, bought]) => {
      const monthsAgo = new Set(bought.map((entry) => Math.floor(daysBetween(entry.date, date) / 31)));
      return (
        bought.some((entry) => entry.how !== 'purchase') || [0, 1, 2].every((month) => monthsAgo.has(month))
      );
    })
    .map(([account]) => account);
}

/** `lots` is every open lot of the symbol, oldest first. */
export function washSaleFacts(
  rules: Rules,
  sold: Sold,
  lots: Lot[],
  purchases: (Entry & { type: 'buy' })[],
  accounts: Account[],
): HarvestPosition['washSale'] {
  const window = windowOf(rules, sold, true);
  const recentPurchases = lots.flatMap(({ account, acquired, quantity, purchase, piece }, rank) =>
    window && rules.washes && piece === UNTOUCHED && acquired !== null && acquired >= window.from
      ? {
          account: account.name,
          date: acquired,
          quantity: quantity.toFixed(),
          sheltered: account.kind === 'sheltered',
          purchase,
          rank,
        }
      : [],
  );
  const latest = recentPurchases.at(-1);
  // A pool is matched only with its owner's taxable purchases.
  const apart = accounts.filter(
    ({ kind, owner }) => rules.matching === 'pool' && (kind !== 'taxable' || owner !== 'self'),
  );
  const buyers = window ? regularBuyers(purchases, sold.date) : [];
  return {
    applies: window !== null,
    recentPurchases,
    clearFrom: latest ? addDays(latest.date, WINDOW_DAYS + 1) : null,
    mayBuyAgain: buyers.filter((name) => !apart.some((account) => account.name === name)),
    buyBackFrom: buyBackFrom(rules, sold),
  };
}
