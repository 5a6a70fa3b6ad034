import { z } from 'zod';
import { assetClassSchema } from '../market';

/** How far the price may move within the horizon. A verdict's odds, stop and target all follow from it. */
export const forecastSchema = z.object({
  market: assetClassSchema,
  /** Where it starts: the live price if there is one, or else the newest close. */
  price: z.number(),
  /** The trading days within the horizon; at least 1. */
  sessions: z.number(),
  /** The typical size of the log return over the horizon, as a fraction. */
  volatility: z.number(),
  /** The mean log return over the horizon. It is assumed, because no history is long enough to measure it. */
  drift: z.number(),
  /** The part of the volatility that was added for an earnings report within the horizon. */
  earningsMove: z.number().optional(),
});
export type Forecast = z.infer<typeof forecastSchema>;

/** What a dossier lists as missing when it has no forecast. Stored dossiers hold it, so it must not be reworded. */
export const FORECAST_GAP = 'Forecast range';

/** Every shipped parameter comes from data before this day. */
export const FITTED_UNTIL = '2022-01-01';
