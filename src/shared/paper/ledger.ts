import { z } from 'zod';
import { regimeNameSchema } from '../dossier/dossier';

/** `margin`: a short was bought back because its loss had used up the cash set aside for it. */
export const fillCauseSchema = z.enum(['verdict', 'stop', 'target', 'margin', 'closed']);
export type FillCause = z.infer<typeof fillCauseSchema>;

/** Amounts are decimal strings in the account's currency; `price` is in the asset's own. */
export const fillSchema = z.object({
  /** The opening time of the bar in which it happened. */
  time: z.number(),
  side: z.enum(['buy', 'sell']),
  cause: fillCauseSchema,
  units: z.string(),
  /** With slippage. */
  price: z.string(),
  value: z.string(),
  fee: z.string(),
  /** The part of `value` that slippage cost. */
  slippage: z.string(),
  /** The verdict that ordered it, or that set the stop and target. */
  ref: z.string().nullable(),
});
export type Fill = z.infer<typeof fillSchema>;

/** From holding nothing to holding nothing again, however often it was added to or trimmed. */
export const tradeSchema = z.object({
  direction: z.enum(['long', 'short']),
  openedAt: z.number(),
  closedAt: z.number(),
  cause: fillCauseSchema,
  /** The value of its entries. */
  stake: z.string(),
  /** After fees and slippage. */
  profit: z.string(),
  /** When it was opened. */
  regime: regimeNameSchema.nullable(),
});
export type Trade = z.infer<typeof tradeSchema>;

export const holdingSchema = z.object({
  direction: z.enum(['long', 'short']),
  units: z.string(),
  /** What a long cost, or the cash set aside for a short, before fees. */
  stake: z.string(),
  /** The fees of its entries, less any dividends. */
  charges: z.string(),
  /** What the units that were trimmed from it cost, and what they made after all costs. */
  trimmed: z.object({ stake: z.string(), profit: z.string() }).optional(),
  stop: z.number().nullable(),
  target: z.number().nullable(),
  openedAt: z.number(),
  regime: regimeNameSchema.nullable(),
  ref: z.string().nullable(),
});
export type Holding = z.infer<typeof holdingSchema>;
