import { stringify } from 'csv-stringify/sync';
import { Decimal } from '../../../shared/decimal';
import { badInput } from '../../../shared/errors';
import { asInert } from '../../../shared/export/inert-cell';
import { typedAmount } from '../../../shared/figures';
import { lotAdvice, orderCost, type Fill } from '../../../shared/harvest/orders';
import type { HarvestBook, Order, SalePlan } from '../../../shared/portfolio/harvest-book';
import { amountSchema, daySchema, type Entry } from '../../../shared/portfolio/ledger';
import type { PlannedSale } from '../../portfolio/store/rows';
import type { SaleDays } from '../../portfolio/tax/tax-year';
import { cents, toCents } from '../../portfolio/tax/money';

const HEADINGS =
  'date,account,action,symbol,quantity,lot_date,price,fee,proceeds,loss,disallowed,currency,term,decision,buy_back_from,tax_saved_this_year,loss_carried_forward,quantity_only_to_carry,cost,note';

const negated = (amount: string): string =>
  amount.startsWith('-') ? amount.slice(1) : Number(amount) === 0 ? amount : `-${amount}`;

/** The plan as CSV: one row for each lot to sell. `notice` says why the orders are no longer to be placed. */
export function orderList(plan: SalePlan, currency: string | null, notice: string | null): string {
  const note = notice ?? lotAdvice(plan);
  const rows = plan.orders.map((order) => {
    const { date, account, symbol, quantity, lotDate, price, fee, proceeds, gain, disallowed, term } = order;
    const part = plan.parts.find((entry) => entry.symbol === symbol);
    const sale = [date, account, 'SELL', symbol, quantity, lotDate, price, fee, proceeds];
    const effect = [order.taxSaved, order.carriedForward, order.quantityToCarry, orderCost(order), note];
    return [...sale, negated(gain), disallowed, currency, term, part?.decision, part?.buyBackFrom, ...effect];
  });
  return stringify([HEADINGS.split(','), ...rows], { cast: { string: asInert } });
}

const assetOf = ({ symbol }: Order, { positions }: HarvestBook): Entry['asset'] =>
  positions.find((position) => position.symbol === symbol)?.asset ?? 'share';

/** Null while the orders can still be placed on their day. */
export function describeLapse({ orders }: SalePlan, book: HarvestBook, now: SaleDays): string | null {
  const { label, end } = book.taxYear;
  const tooLate = orders.filter((order) => now[assetOf(order, book)] > end);
  if (tooLate.length > 0) {
    const what = tooLate.length < orders.length ? 'shares' : 'these';
    return `The last close of ${label} has passed, so selling ${what} now saves no tax in ${label}. If you made these sales in time, record them.`;
  }
  const missed = orders.find((order) => now[assetOf(order, book)] > order.date);
  return missed
    ? `This plan was for sales on ${missed.date}, and that day's trading is over. Prices, terms and wash sales may have changed, so debate again before you sell. If you made these sales, record them.`
    : null;
}

/** A position's lots are sold in one order under any weights, so the plan and its what-ifs share these keys. */
export function orderKeys(sessionId: string, { orders }: SalePlan): string[] {
  const counts = new Map<string, number>();
  return orders.map(({ symbol }) => {
    counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
    return `${sessionId} ${symbol} ${counts.get(symbol)}`;
  });
}

/** A price this many times the plan's, or this small a part of it, is a slip or in another unit. */
const FAR_FROM_PLAN = 10;

/** The orders as the trades that they became. */
export function salesMade(
  sessionId: string,
  plan: SalePlan,
  book: HarvestBook,
  fills: Fill[],
): PlannedSale[] {
  const keys = orderKeys(sessionId, plan);
  const sales = plan.orders.flatMap((order, index): PlannedSale[] => {
    const { symbol, account, lotDate } = order;
    const [fill, key] = [fills[index], keys[index]];
    const name = `Order ${index + 1}, ${symbol}`;
    if (!fill || !key) throw badInput(`${name}: say what was sold, with a quantity of 0 for nothing.`);
    const figure = (field: 'quantity' | 'price' | 'fee'): string => {
      const { data: amount } = amountSchema.safeParse(typedAmount(fill[field]));
      if (amount) return amount;
      throw badInput(`${name}: write the ${field} as a plain amount with a decimal point, such as 1,250.50.`);
    };
    const quantity = new Decimal(figure('quantity'));
    if (quantity.isZero()) return [];
    const { date } = fill;
    if (!daySchema.safeParse(date).success) throw badInput(`${name}: write the date as YYYY-MM-DD.`);
    if (date < book.today)
      throw badInput(`${name}: ${date} is before the plan of ${book.today}; check the date.`);
    const price = new Decimal(figure('price'));
    if (price.div(FAR_FROM_PLAN).gte(order.price) || price.times(FAR_FROM_PLAN).lte(order.price))
      throw badInput(
        `${name}: ${fill.price} is far from the plan's ${order.price} a share. Check its unit, or enter the sale as a trade of its own.`,
      );
    const [gross, fee] = [toCents(quantity.times(price)), new Decimal(figure('fee'))];
    if (fee.gt(gross)) throw badInput(`${name}: the fee is more than the ${cents(gross)} that it sold for.`);
    const entry = {
      type: 'sell' as const,
      date,
      account,
      symbol,
      asset: assetOf(order, book),
      currency: book.currency,
      quantity: quantity.toFixed(),
      amount: gross.minus(fee).toFixed(),
      fee: fee.toFixed(),
      ...(lotDate && { lotDate }),
    };
    return [{ key, name, entry }];
  });
  if (sales.length === 0) throw badInput('Nothing was sold, so there is nothing to record.');
  return sales;
}
