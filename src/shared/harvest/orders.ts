import { z } from 'zod';
import { Decimal } from '../decimal';
import { formatDecimal } from '../figures';
import { formatMoney } from '../money';
import type { Order, SalePlan } from '../portfolio/harvest-book';
import { weightsSchema } from './outcome';
import { orderPrice, type PlanState } from './wording';

/** Whose orders: a what-if's by its number from 1, those of the user's weights, or with neither the plan's. */
export const orderChoiceSchema = z.object({
  whatIf: z.int().min(1).optional(),
  weights: weightsSchema.optional(),
});
export type OrderChoice = z.infer<typeof orderChoiceSchema>;

const typed = z.string().trim().max(60);

/** What became of one order, as the user typed it. A quantity of zero was not sold. */
export const fillSchema = z.object({ date: typed, quantity: typed, price: typed, fee: typed });
export type Fill = z.infer<typeof fillSchema>;

export const plannedFill = ({ date, quantity, price, fee }: Order): Fill => ({ date, quantity, price, fee });

/** How an order list stands now, which may be long after its debate. */
export interface OrdersStatus {
  state: PlanState;
  /** To be read before the figures. Null while it is open. */
  notice: string | null;
  /** For each order, whether its sale is in the portfolio. */
  recorded: boolean[];
  whyNotRecordable: string | null;
}

export const orderCost = ({ proceeds, disallowed, gain }: Order): string =>
  new Decimal(proceeds).plus(disallowed).minus(gain).toFixed(2);

/** Quantity times price, less the fee, is the proceeds. Those less the cost, plus what is disallowed, are the gain. */
export const ORDER_FIGURES: [string, (order: Order) => string][] = [
  ['Quantity', ({ quantity }) => formatDecimal(quantity)],
  ['Price', ({ price }) => orderPrice(price)],
  ['Fee', ({ fee }) => formatMoney(fee)],
  ['Proceeds', ({ proceeds }) => formatMoney(proceeds)],
  ['Cost', (order) => formatMoney(orderCost(order))],
  ['Disallowed', ({ disallowed }) => formatMoney(disallowed)],
  ['Gain', ({ gain }) => formatMoney(gain)],
];

/** Null where the law picks the lot. */
export function lotAdvice({ orders }: SalePlan): string | null {
  return orders.some(({ lotDate }) => lotDate !== null)
    ? 'Name each lot to your broker, by its purchase date, when you place the order. Otherwise the broker picks the shares, usually the oldest, and the saving may be lost.'
    : null;
}
