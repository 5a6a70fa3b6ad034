import { z } from 'zod';
import { gainsSchema, harvestLotSchema, washSaleSchema } from '../portfolio/harvest-book';
import { daySchema } from '../portfolio/ledger';
import { taxProfileSchema } from '../portfolio/tax-profile';

const decimal = z.string().regex(/^-?\d+(\.\d+)?$/);

/** All that the gain and the tax of a sale follow from, at any price. Amounts are in `currency`. */
const costBasisSchema = z.object({
  currency: z.string().nullable(),
  /** What one unit of the price is worth in that currency. */
  unitWorth: decimal,
  asset: z.enum(['share', 'crypto']),
  saleDate: daySchema,
  /** Null when no tax can be worked out, and `notes` then say why. */
  profile: taxProfileSchema.nullable(),
  /** The gains of the sale's tax year so far. */
  realised: gainsSchema,
  /** Those on the user's return, in the order in which their accounts sell them. */
  lots: z.array(harvestLotSchema.omit({ gain: true })),
  washSale: washSaleSchema,
  /** What else could undo a loss. */
  lossNotes: z.array(z.string()),
});
export type CostBasis = z.infer<typeof costBasisSchema>;

const accountHeldSchema = z.object({
  name: z.string(),
  units: decimal,
  /** Why its sales are not on the user's return; null when they are. */
  untaxed: z.enum(['sheltered', 'spouse']).nullable(),
  /** In the currency of the cost basis. */
  cost: decimal.nullable(),
});
export type AccountHeld = z.infer<typeof accountHeldSchema>;

/** What was held at the as-of time. It is frozen in the terms, and no prompt is given it. */
export const holdingSchema = z.object({
  /** The price at which `terms.held` was valued. */
  price: z.number(),
  /** Null when the holding was given as an amount. Empty when the portfolio holds none. */
  accounts: z.array(accountHeldSchema).nullable(),
  basis: costBasisSchema.nullable(),
  /** What the tax assumes, or why there is no gain or tax. */
  notes: z.array(z.string()),
});
export type Holding = z.infer<typeof holdingSchema>;

/** What one unit of the price was worth in the capital's currency, by the close of that day. */
export const exchangeRateSchema = z.object({ worth: decimal, date: daySchema });
export type ExchangeRate = z.infer<typeof exchangeRateSchema>;
