import { z } from 'zod';

/** The share of outcomes that each price of a range should lie above. */
export const RANGE_SHARES = { p05: 0.05, p10: 0.1, p25: 0.25, p50: 0.5, p75: 0.75, p90: 0.9, p95: 0.95 };
export type RangePoint = keyof typeof RANGE_SHARES;

/** Prices for the last close within the horizon. */
export const rangeSchema = z.object({
  p05: z.number(),
  p10: z.number(),
  p25: z.number(),
  p50: z.number(),
  p75: z.number(),
  p90: z.number(),
  p95: z.number(),
});
export type PriceRange = z.infer<typeof rangeSchema>;

/** Chances run from 0 to 1, and are null where they don't apply. */
export const oddsSchema = z.object({
  range: rangeSchema,
  /** That the last close is above the price that the forecast starts from. */
  up: z.number(),
  /** That the Record scores the call as right. */
  right: z.number().nullable(),
  /** That a bar reaches the level within the horizon, whether or not the other level came first. */
  stopTouched: z.number().nullable(),
  targetTouched: z.number().nullable(),
});
export type Odds = z.infer<typeof oddsSchema>;
