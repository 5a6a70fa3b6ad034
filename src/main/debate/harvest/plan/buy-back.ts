import { Decimal, sumKnown } from '../../../../shared/decimal';
import type { Sale, SalePart } from '../../../../shared/portfolio/book';
import type { HarvestPosition, WashWindow } from '../../../../shared/portfolio/harvest-book';
import type { Account, Entry } from '../../../../shared/portfolio/ledger';
import type { LossWindow } from '../../../../shared/portfolio/views';
import { addDays, daysBetween } from '../../../platform/days';
import { tradingDay } from '../../../platform/holidays';
import { type Lot, quantityOf, UNTOUCHED } from '../../../portfolio/lots/lot';
import { knownCents, portion } from '../../../portfolio/tax/money';
import { isOnReturn } from '../../../portfolio/tax/realised';
import { type Rules, WINDOW_DAYS } from '../../../portfolio/tax/rules';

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

/** What a purchase could still undo of one lot's loss. In the UK that is only what the pool gave. */
function stillOpen({
  quantity,
  gain,
  disallowed,
  rule,
}: SalePart): { quantity: Decimal; loss: Decimal | null }[] {
  if ((rule ?? 'pool') !== 'pool' || (gain !== null && !gain.startsWith('-'))) return [];
  const [sold, loss] = [new Decimal(quantity), gain === null ? null : new Decimal(gain).neg()];
  return [{ quantity: loss ? portion(sold, loss, loss.plus(disallowed ?? 0)) : sold, loss }];
}

/** The windows in which a purchase on that day falls, oldest first. A sale whose gain is unknown may have been a loss. */
export function lossWindows(rules: Rules, sales: Sale[], day: string): LossWindow[] {
  const [first, last] = [addDays(day, -WINDOW_DAYS), addDays(day, WINDOW_DAYS)];
  const near = sales.filter(
    ({ date, kind, owner }) => date >= first && date <= last && kind === 'shares' && isOnReturn(rules, owner),
  );
  return [...Map.groupBy(near, ({ date, symbol }) => `${date} ${symbol}`).values()].flatMap((sameDay) => {
    const window = sameDay[0] && windowOf(rules, sameDay[0], false);
    const open =
      window && window.from <= day ? sameDay.flatMap((sale) => sale.parts()).flatMap(stillOpen) : [];
    if (!window || open.length === 0) return [];
    const { symbol, saleDate, from, to } = window;
    const quantity = quantityOf(open).toSignificantDigits(12).toFixed();
    return { symbol, saleDate, from, to, quantity, loss: knownCents(sumKnown(open.map(({ loss }) => loss))) };
  });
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
