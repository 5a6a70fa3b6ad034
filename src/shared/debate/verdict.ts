import { z } from 'zod';
import { synthesisSchema } from './bull-bear';
import { challengeResultSchema } from './challenge';
import { verdictLevelSchema } from './levels';
import { memoSchema } from './memo';
import { oddsSchema } from './odds';
import { actionSchema, checkedTextSchema } from './statement';
import { heldSchema, saleSchema, stepSchema } from './step';
import { panelVoteSchema } from './war-room';

export const articleSchema = z.object({
  number: z.number(),
  name: z.string(),
  /** `unchecked`: the data that the article needs is missing. */
  result: z.enum(['passed', 'reduced', 'vetoed', 'unchecked', 'not-applicable', 'withheld']),
  detail: z.string(),
});
export type Article = z.infer<typeof articleSchema>;

export const rulingSchema = z.object({
  result: z.enum(['approved', 'reduced', 'vetoed', 'withheld']),
  articles: z.array(articleSchema),
});
export type Ruling = z.infer<typeof rulingSchema>;

export const planSchema = z.object({ entry: z.number(), stop: z.number(), target: z.number() });
export type Plan = z.infer<typeof planSchema>;

/** Decimal strings, in the currency of the user's capital. */
export const sizingSchema = z.object({
  currency: z.string(),
  /** The whole position that the verdict aims at. */
  amount: z.string(),
  /** What must be traded to get there from the holding. */
  trade: z.string(),
  /** Of `trade`; null when the price can't be turned into that currency. */
  units: z.string().nullable(),
  lossAtStop: z.string(),
  /** Absent in older verdicts. */
  gainAtTarget: z.string().optional(),
  note: z.string().nullable(),
  /** In a backtest, the capital that the asset began with, on which the amounts are worked out. */
  sleeve: z.string().optional(),
});
export type Sizing = z.infer<typeof sizingSchema>;

export const summaryLineSchema = checkedTextSchema.extend({ title: z.string() });
export type SummaryLine = z.infer<typeof summaryLineSchema>;

export const verdictSchema = z.object({
  action: actionSchema,
  /** What the debate itself arrived at, before a jury or a veto. */
  proposed: actionSchema,
  /** The action in words, with the reason when it is not what was proposed. */
  headline: z.string(),
  consensus: z.number(),
  /** The share of the per-asset cap to hold; null for HOLD, and for a trim of a holding that can't be valued. */
  position: z.number().nullable(),
  /** The same as a percentage of capital. */
  shareOfCapital: z.number().nullable(),
  /** A backtest's verdict: `shareOfCapital` and the limits are shares of the capital that it gave this asset. */
  onSleeve: z.boolean().optional(),
  confidence: z.number(),
  horizonDays: z.number(),
  plan: planSchema.nullable(),
  /** Null when the prices are too few for a forecast, and absent in older verdicts. */
  odds: oddsSchema.nullable().optional(),
  /** What would change the call, the upper level first. None lies beyond the stop. Absent in older verdicts. */
  levels: z.array(verdictLevelSchema).optional(),
  /** After a HOLD or a trim, the stop for any holding that is kept, and its chance of being touched. */
  holderStop: z.object({ price: z.number(), chance: z.number() }).optional(),
  sizing: sizingSchema.nullable(),
  /** Absent in older verdicts and in plain exports, as are `held` and `sale`. */
  step: stepSchema.optional(),
  /** Null when it is unknown. */
  held: heldSchema.nullable().optional(),
  /** The share of any holding that a SELL sells, from 0 to 1; null for the others. An older SELL sells all. */
  sellShare: z.number().min(0).max(1).nullable().optional(),
  sale: saleSchema.nullable().optional(),
  /** What the asset is counted in: `share`, `unit`, or a coin's code. */
  unit: z.string().optional(),
  ruling: rulingSchema,
  /** Absent in older verdicts, and in a backtest's. */
  memo: memoSchema.optional(),
  summary: z.array(summaryLineSchema),
  /** If the chair's call failed, the last one gives its message, and exports withhold it by that place. */
  warnings: z.array(z.string()),
  /** Bull against bear. */
  synthesis: synthesisSchema.optional(),
  /** The war room. */
  panel: panelVoteSchema.optional(),
  /** With a devil's advocate. `summary` says the same in words. */
  challenge: challengeResultSchema.optional(),
  /** What an export left out as private: the amounts, or the position with them. */
  withheld: z.enum(['amounts', 'size']).optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;
