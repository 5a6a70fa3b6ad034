import { z } from 'zod';
import { partsSchema } from '../message-parts';
import { daySchema } from './ledger';
import { taxProfileSchema } from './tax-profile';

// `buildHarvestBook` makes the book, and `planSales` the plan. Losses and savings are positive amounts.

const decimal = z.string().regex(/^-?\d+(\.\d+)?$/);
const term = z.enum(['short', 'long']);

export const harvestDecisionSchema = z.enum(['HARVEST', 'PRIORITY_HARVEST', 'KEEP']);
export type HarvestDecision = z.infer<typeof harvestDecisionSchema>;

/** In the book's currency. */
const quoteSchema = z.object({ price: decimal, date: daySchema.nullable(), source: z.string() });
export type Quote = z.infer<typeof quoteSchema>;

/** Net gains by their treatment. `any`: where the law has no terms. `crypto`: India's, which no loss reduces. */
export const gainsSchema = z.object({ short: decimal, long: decimal, any: decimal, crypto: decimal });

export const harvestLotSchema = z.object({
  account: z.string(),
  /** Null for a share of a UK pool. */
  acquired: daySchema.nullable(),
  holdingFrom: daySchema.nullable(),
  quantity: decimal,
  /** Not rounded, so that a part of the lot costs what it will in the books. */
  cost: decimal,
  /** Value less cost: negative for a loss. */
  gain: decimal,
  term: term.nullable(),
  /** From today. Null unless the lot is short-term. */
  daysToLongTerm: z.number().nullable(),
  /** Lots of one purchase share this number. */
  purchase: z.number(),
  /** Its place in the order of purchase. */
  rank: z.number(),
  /** India: the lot's value on 31 January 2018. */
  value2018: decimal.optional(),
  /** India: the `purchase` of the bonus shares that take over this lot's loss while they are kept. */
  strippedBy: z.number().optional(),
});
export type HarvestLot = z.infer<typeof harvestLotSchema>;

/** Shares bought in the 30 days before the sale and still held. Each blocks the loss on one share sold, unless it is sold too. */
const recentPurchaseSchema = z.object({
  account: z.string(),
  date: daySchema,
  quantity: decimal,
  sheltered: z.boolean(),
  purchase: z.number(),
  rank: z.number(),
});

export const washSaleSchema = z.object({
  /** Whether a purchase near the sale can undo the loss. */
  applies: z.boolean(),
  recentPurchases: z.array(recentPurchaseSchema),
  /** The first day on which no past purchase touches a sale. Null when none does now. */
  clearFrom: daySchema.nullable(),
  /** Accounts that have lately reinvested its dividends, or bought it month after month, and so may buy again. */
  mayBuyAgain: z.array(z.string()),
  /** Null at a flat rate, which has no rule. */
  buyBackFrom: daySchema.nullable(),
});

const harvestPositionSchema = z.object({
  symbol: z.string(),
  asset: z.enum(['share', 'crypto']),
  quote: quoteSchema,
  /** Today, or the next trading day when the market is shut or has closed. */
  saleDate: daySchema,
  /** Quantity, cost and value count taxable accounts only. */
  quantity: decimal,
  cost: decimal,
  value: decimal,
  /** On the lots that stand at a loss. */
  loss: decimal,
  /** Of all that has a price, in every account. */
  weightPercent: z.number(),
  /** Of the losing lots. */
  term: z.enum(['short', 'long', 'mixed']).nullable(),
  /** Until the first of the losing short-term lots turns long-term. */
  daysToLongTerm: z.number().nullable(),
  /** In the order of selling. A harvest reaches no further than the first `lotsToSell`. */
  lots: z.array(harvestLotSchema),
  lotsToSell: z.number(),
  /** What selling those lots, and nothing else, would do. */
  alone: z.object({
    quantity: decimal,
    allowedLoss: decimal,
    disallowed: decimal,
    taxSaved: decimal,
    carriedForward: decimal,
    tradingCost: decimal,
  }),
  washSale: washSaleSchema,
  /** Why the sale is never advised for tax, whatever the vote. */
  neverAdvised: z.string().nullable(),
  /** What the user's file claimed. */
  stated: z.object({ loss: decimal.nullable(), saving: decimal.nullable() }).nullable(),
  notes: z.array(z.string()),
});
export type HarvestPosition = z.infer<typeof harvestPositionSchema>;

/** Days on which buying the symbol would undo the loss of a sale. Both ends count. */
const washWindowSchema = z.object({
  symbol: z.string(),
  saleDate: daySchema,
  from: daySchema,
  to: daySchema,
  planned: z.boolean(),
});
export type WashWindow = z.infer<typeof washWindowSchema>;

export const harvestBookSchema = z.object({
  /** By the market's clock. */
  today: daySchema,
  /** The name of the file that was read in place of the stored portfolio. */
  file: z.string().optional(),
  currency: z.string().nullable(),
  profile: taxProfileSchema,
  taxYear: z.object({ year: z.number(), label: z.string(), end: daySchema, lastTradingDay: daySchema }),
  /** The earlier tax year whose rates stand in, when this one has no table. */
  borrowedRates: z.string().nullable(),
  /** So far this tax year, in the entries and elsewhere. */
  realised: gainsSchema,
  /** The tax that capital gains add with no harvest. It is negative when losses lower the tax on income. */
  taxWithout: decimal,
  unusedExemption: decimal.nullable(),
  portfolioValue: decimal,
  /** The largest loss first. */
  positions: z.array(harvestPositionSchema),
  /** `namesSymbol`: the reason is a problem with the symbol's own lots, and so begins with the symbol. */
  notDebated: z.array(z.object({ symbol: z.string(), why: z.string(), namesSymbol: z.boolean().optional() })),
  /** Still open, from sales already made. */
  windows: z.array(washWindowSchema),
  /** Sentences to show with any figure: what was assumed, what is doubtful, and what the rules leave out. */
  assumptions: z.array(z.string()),
  warnings: z.array(z.string()),
  leftOut: z.array(z.string()),
  /** The parts of each sentence that holds asides. Older books lack the list. */
  messages: z.array(partsSchema).optional(),
});
export type HarvestBook = z.infer<typeof harvestBookSchema>;

/** One lot, or a part of one, to sell. */
const orderSchema = z.object({
  symbol: z.string(),
  account: z.string(),
  date: daySchema,
  /** The purchase date to name to the broker. Null where the law picks the lot. */
  lotDate: daySchema.nullable(),
  quantity: decimal,
  price: decimal,
  fee: decimal,
  /** After the fee. */
  proceeds: decimal,
  /** After any disallowed loss: negative for a loss. */
  gain: decimal,
  disallowed: decimal,
  term: term.nullable(),
  /** Both are on top of the orders before it, so they add up. A lot sold at a gain can make them negative. */
  taxSaved: decimal,
  carriedForward: decimal,
  /** The part of the quantity that this year's saving does not need, sold only to carry its loss forward. */
  quantityToCarry: decimal,
});
export type Order = z.infer<typeof orderSchema>;

export const salePlanSchema = z.object({
  orders: z.array(orderSchema),
  /** Every position, in the order in which it was planned. Each saving is on top of those before it, so they add up. */
  parts: z.array(
    z.object({
      symbol: z.string(),
      decision: harvestDecisionSchema,
      quantity: decimal,
      allowedLoss: decimal,
      taxSaved: decimal,
      carriedForward: decimal,
      tradingCost: decimal,
      buyBackFrom: daySchema.nullable(),
      /** Why this much is sold. */
      why: z.string(),
    }),
  ),
  taxWithout: decimal,
  taxWith: decimal,
  taxSaved: decimal,
  tradingCost: decimal,
  extraCarryForward: decimal,
  /** After the plan. Null where the law has no exemption. */
  unusedExemption: decimal.nullable(),
  lastTradingDay: daySchema,
  /** The first day on which everything sold may be bought back. */
  buyBackFrom: daySchema.nullable(),
  windows: z.array(washWindowSchema),
});
export type SalePlan = z.infer<typeof salePlanSchema>;
