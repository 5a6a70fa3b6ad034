import { z } from 'zod';
import { OPTION_ACTIONS } from '../choices';

/** Money and quantities are plain decimal strings, never floats. */
export const amountSchema = z
  .string()
  .regex(/^\d{1,24}(\.\d{1,30})?$/, 'Write a plain amount, such as 25000 or 1250.50');
export const signedAmountSchema = z
  .string()
  .regex(/^-?\d{1,24}(\.\d{1,30})?$/, 'Write a plain amount, such as -1250.50');

/** A calendar date as the broker gives it. It has no time zone, so it never shifts. */
export const daySchema = z.iso.date('Write the date as YYYY-MM-DD');

export const accountSchema = z.object({
  name: z.string().trim().min(1).max(120),
  /** `sheltered`: an IRA, a 401(k), an ISA, a SIPP and the like. */
  kind: z.enum(['taxable', 'sheltered']),
  owner: z.enum(['self', 'spouse']),
});
export type Account = z.infer<typeof accountSchema>;

const place = {
  account: accountSchema.shape.name,
  /** As the broker prints it, or the ISIN where it prints none. */
  symbol: z.string().trim().min(1).max(120),
  asset: z.enum(['share', 'crypto']),
  /** Of the amounts, in whole units (pounds, never pence). It is a coin for a trade of one coin for another. Null when the file does not say. */
  currency: z.string().min(1).max(12).nullable(),
};

const dated = {
  ...place,
  date: daySchema,
  /** `HH:MM:SS`, to order the entries of one day. Without it, purchases come before sales. */
  time: z.iso.time().optional(),
};

/** `short` marks a short sale, or the purchase that covers one. Without it, the trades around it decide. */
const position = z.enum(['long', 'short'], 'Write long or short').optional();

/** Fidelity leaves the dot out of a class of share. */
export const UNDOTTED_CLASS = /^(BRK|BF|HEI|LEN|MOG|CWEN|GEF|LGF|UHAL|PBR)([AB])$/;

/** Shares to an option contract. */
export const USUAL_MULTIPLIER = 100;

export type OptionAction = (typeof OPTION_ACTIONS)[number];

/** One thing that happened to a holding. Quantities are positive. */
export const entrySchema = z.discriminatedUnion('type', [
  z.object({
    ...dated,
    type: z.literal('buy'),
    how: z.enum(['purchase', 'reinvestment', 'reward']),
    quantity: amountSchema,
    /** All that was paid, fees included. Null is unknown, never zero. */
    amount: amountSchema.nullable(),
    /** The part of `amount` that was fees. */
    fee: amountSchema.optional(),
    /** India: the highest price of a share on 31 January 2018. */
    fmv2018: amountSchema.optional(),
    position,
  }),
  z.object({
    ...dated,
    type: z.literal('sell'),
    quantity: amountSchema,
    /** All that was received, after fees. */
    amount: signedAmountSchema.nullable(),
    fee: amountSchema.optional(),
    /** The purchase date of the lot that was named to the broker. */
    lotDate: daySchema.optional(),
    position,
  }),
  z.object({
    ...dated,
    /** A split spreads the cost over more shares. A bonus issue, in India, is a new lot at no cost. */
    type: z.enum(['split', 'bonus']),
    /** Either the shares held after, for those held before (a 1:1 bonus is 2 for 1), or the shares that arrived or left. */
    change: z.union([
      z.object({ after: amountSchema, before: amountSchema }),
      z.object({ added: signedAmountSchema }),
    ]),
  }),
  z.object({
    ...dated,
    /** Shares that arrived without a purchase. With a matching `transfer-out` from another account, their lots move with them. */
    type: z.literal('transfer-in'),
    quantity: amountSchema,
    cost: amountSchema.nullable(),
    acquired: daySchema.nullable(),
  }),
  z.object({ ...dated, type: z.literal('transfer-out'), quantity: amountSchema }),
  z.object({
    ...dated,
    /** A rename or a share-for-share merger: the lots keep their cost and dates. */
    type: z.literal('exchange'),
    quantity: amountSchema,
    toSymbol: place.symbol,
    toQuantity: amountSchema,
    /** Paid beside the new shares. The gain is then unknown until `value` and `taxed` are given. */
    cash: amountSchema.optional(),
    /** What all the new shares were worth on the day. */
    value: amountSchema.optional(),
    /** `cash`: a reorganisation, in which only the cash is taxed now. `all`: a sale of the old shares. */
    taxed: z.enum(['cash', 'all'], 'Write cash or all').optional(),
  }),
  z.object({
    ...dated,
    /** `symbol` and `quantity` are the new shares, which take part of the parent's cost, and its dates. */
    type: z.literal('spin-off'),
    quantity: amountSchema,
    parent: place.symbol.optional(),
    /** That part, as a percentage or else as an amount. With neither, both costs are unknown. */
    costPercent: amountSchema
      .refine((percent) => Number(percent) <= 100, 'Write a percentage from 0 to 100')
      .optional(),
    cost: amountSchema.nullable(),
  }),
  z.object({
    ...dated,
    /** Cash that lowers the cost of the shares held. */
    type: z.literal('return-of-capital'),
    amount: amountSchema,
  }),
  z.object({
    ...dated,
    /** Cash for the fraction of a share that a split, a merger or a spin-off left over. */
    type: z.literal('cash-in-lieu'),
    amount: amountSchema,
    fraction: amountSchema.refine((part) => Number(part) < 1, 'Write less than one share').optional(),
  }),
  z.object({
    ...dated,
    /** `symbol` is the underlying's. The shares of an assignment or an exercise are a `buy` or a `sell` of their own. */
    type: z.literal('option'),
    action: z.enum(OPTION_ACTIONS, `Write one of ${OPTION_ACTIONS.join(', ')}`),
    right: z.enum(['call', 'put'], 'Write call or put'),
    strike: amountSchema,
    expiry: daySchema,
    /** Contracts. */
    quantity: amountSchema,
    /** Shares to a contract, where that is not 100. */
    multiplier: amountSchema.regex(/[1-9]/, 'Write a number above zero').optional(),
    /** All that was paid or received, fees counted. For an assignment or an exercise, what was settled in cash. */
    amount: signedAmountSchema.nullable(),
    fee: amountSchema.optional(),
  }),
]);
export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Type extends Entry['type']> = Entry & { type: Type };

export type Contract = Pick<EntryOf<'option'>, 'symbol' | 'right' | 'strike' | 'expiry'>;

/** `ACME 2025-07-18 52.5 put`, the same however a broker spells it. */
export function contractName({ symbol, expiry, strike, right }: Contract): string {
  return `${symbol} ${expiry} ${Number(strike)} ${right}`;
}

/** A row of a positions or lots file: what the broker says is held. It is checked against entries, never added to them. */
export const holdingSchema = z.object({
  ...place,
  quantity: signedAmountSchema,
  cost: amountSchema.nullable(),
  acquired: daySchema.nullable(),
  price: amountSchema.nullable(),
  /** The day that the file describes. */
  asOf: daySchema.nullable(),
  /** The loss and the saving that the file claims, shown beside Rostrum's own. */
  stated: z.object({ loss: signedAmountSchema.nullable(), saving: signedAmountSchema.nullable() }).optional(),
});
export type Holding = z.infer<typeof holdingSchema>;

/** What a file says about a symbol, for finding its prices. */
export const securitySchema = z.object({
  symbol: place.symbol,
  name: z.string().nullable(),
  isin: z.string().nullable(),
  /** The two-letter country of the market that it was traded on. */
  market: z.string().nullable(),
});
export type Security = z.infer<typeof securitySchema>;
