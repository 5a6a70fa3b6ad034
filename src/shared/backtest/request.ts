import { z } from 'zod';
import { callOptionsSchema, debateRequestSchema } from '../debate/request';
import { dataRequestSchema, userFileSchema } from '../requests';
import { switchSchema } from './switches';

export const DEFAULT_CAPITAL = '100000';
const MOST_ASSETS = 500;

const dateSchema = z.iso.date('Write the date as YYYY-MM-DD, such as 2022-01-31');
const BPS_MESSAGE = 'A cost must be from 0 to 1,000 basis points';
const bpsSchema = z.number(BPS_MESSAGE).min(0, BPS_MESSAGE).max(1000, BPS_MESSAGE);
const countSchema = (name: string, most: number): z.ZodInt => {
  const message = `${name} must be a whole number from 1 to ${most}`;
  return z.int(message).min(1, message).max(most, message);
};

/** A file, whose name gives its symbol, or a market's symbol. */
const assetRequestSchema = z.union([
  z.object({ file: dataRequestSchema.shape.file.unwrap() }),
  dataRequestSchema.pick({ symbol: true }),
]);
export type AssetRequest = z.infer<typeof assetRequestSchema>;

/** What a run is made under. What is left out comes from Settings or from each asset's defaults. */
export const backtestOptionsSchema = z.object({
  ...callOptionsSchema.shape,
  ...dataRequestSchema.pick({ exchange: true, timeframe: true }).shape,
  ...debateRequestSchema.pick({
    format: true,
    rules: true,
    rounds: true,
    horizonDays: true,
    panel: true,
    quick: true,
    capital: true,
  }).shape,
  from: dateSchema.optional(),
  to: dateSchema.optional(),
  /** Bars from one decision to the next: 1 with rules, and a horizon's worth with a model. */
  every: countSchema('The bars between decisions', 10_000).optional(),
  off: z.array(switchSchema).optional(),
  blind: z.boolean().optional(),
  feeBps: bpsSchema.optional(),
  slippageBps: bpsSchema.optional(),
  shorts: z.boolean().optional(),
  /** Also asks the model once per decision, with no debate, as a baseline. */
  plainCall: z.boolean().optional(),
  workers: countSchema('Workers', 64).optional(),
});
export type BacktestOptions = z.infer<typeof backtestOptionsSchema>;

export const backtestRequestSchema = backtestOptionsSchema.extend({
  assets: z
    .array(assetRequestSchema)
    .min(1, 'Give at least one price file or symbol')
    .max(MOST_ASSETS, `A backtest takes at most ${MOST_ASSETS} assets`),
  /** Headline files, each named for its asset. */
  news: z.array(userFileSchema).max(MOST_ASSETS).optional(),
});
export type BacktestRequest = z.infer<typeof backtestRequestSchema>;

/** Other limits for the rest of a run. The budget still covers what was spent before. */
export const backtestResumeSchema = backtestOptionsSchema
  .pick({ budgetUsd: true, tokenCap: true, concurrency: true, workers: true })
  .extend({ id: z.string().max(100) });
export type BacktestResume = z.infer<typeof backtestResumeSchema>;
