import { z } from 'zod';
import { timeframeSchema } from './timeframe';

export const decimalSchema = z
  .string()
  .regex(/^\d{1,15}(\.\d{1,12})?$/, 'Write a plain amount, such as 25000 or 1250.50');

/** Settles what a file leaves ambiguous. */
export const fileHintsSchema = z.object({
  dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
});
export type FileHints = z.infer<typeof fileHintsSchema>;

export const userFileSchema = fileHintsSchema.extend({
  name: z.string().min(1).max(300),
  base64: z.string(),
  /** A file from the disk, or one that came in pieces, is here, and its `base64` is empty. `bytesOf` reads either kind. */
  bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array).optional(),
  /** When it was last changed, in ms. A bar that was still open then is unfinished. */
  savedAt: z.number().optional(),
});
export type UserFile = z.infer<typeof userFileSchema>;

export const priceFileSchema = userFileSchema.extend({ currency: z.string().min(1).max(12).optional() });
export type PriceFile = z.infer<typeof priceFileSchema>;

/** Which prices to look at: a market's, unless `file` or `sample` is given. */
export const dataRequestSchema = z.object({
  symbol: z.string().trim().min(1).max(60),
  file: priceFileSchema.optional(),
  /** Headlines to use in place of the feeds. */
  news: userFileSchema.optional(),
  sample: z.boolean().optional(),
  exchange: z.string().min(1).max(40).optional(),
  timeframe: timeframeSchema.optional(),
  /** `YYYY-MM-DD`, meaning the end of that day in UTC. */
  asOf: z.string().max(40).optional(),
});
export type DataRequest = z.infer<typeof dataRequestSchema>;
