import { z } from 'zod';
import { daySchema } from '../portfolio/ledger';

const decimal = z.string().regex(/^-?\d+(\.\d+)?$/);

/** What to do, given what is held. A holding that is unknown is taken to be nothing. */
export const stepSchema = z.enum(['buy', 'add', 'hold', 'trim', 'exit', 'stay-out', 'short']);
export type Step = z.infer<typeof stepSchema>;

/** What is held before the step, at the price that the plan starts from. Of `units` and `value`, one is known. */
export const heldSchema = z.object({
  units: decimal.nullable(),
  /** In `currency`, which is the capital's. */
  value: decimal.nullable(),
  currency: z.string(),
  /** Percent of capital. */
  share: z.number().nullable(),
});
export type Held = z.infer<typeof heldSchema>;

const saleTaxSchema = z.object({
  /** What the sale adds to this tax year's bill; negative for a saving. */
  amount: decimal,
  /** What it adds to the losses left for later years; negative when it uses some up. */
  carriedForward: decimal,
  /** The short-term lots at a gain that soon turn long-term: the day by which all have, and the tax that waiting saves. */
  longTerm: z.object({ date: daySchema, units: decimal, saving: decimal }).nullable(),
});

/** The part of the holding that a SELL sells. */
export const saleSchema = z.object({
  units: decimal.nullable(),
  /** In the holding's currency. */
  amount: decimal.nullable(),
  /** Negative for a loss. Null when the cost is unknown. The tax is in the same currency. */
  gain: z.object({ amount: decimal, currency: z.string().nullable() }).nullable(),
  tax: saleTaxSchema.nullable(),
  /** Which accounts sell, what could undo a loss, and why a figure is missing. */
  notes: z.array(z.string()),
});
export type Sale = z.infer<typeof saleSchema>;
