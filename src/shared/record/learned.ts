import { z } from 'zod';
import { actionSchema } from '../debate/statement';

export const learnedWeightSchema = z.object({
  agent: z.string(),
  model: z.string().nullable(),
  /** From Settings. */
  base: z.number(),
  weight: z.number(),
  /** Its scored votes to buy or sell. */
  right: z.number(),
  count: z.number(),
});
export type LearnedWeight = z.infer<typeof learnedWeightSchema>;

export const lessonSchema = z.object({
  asOf: z.iso.datetime(),
  action: actionSchema,
  result: z.enum(['right', 'wrong', 'hold']),
  /** The id of the fact that holds the return. */
  fact: z.string(),
  /** It names no date, so that it can be shown to a model that must not know one. */
  text: z.string(),
});
export type Lesson = z.infer<typeof lessonSchema>;

/** Fractions, but for `size`, which is a percentage of capital. */
export const kellySchema = z.object({
  count: z.number(),
  winRate: z.number(),
  meanWin: z.number(),
  meanLoss: z.number(),
  size: z.number(),
});
export type Kelly = z.infer<typeof kellySchema>;

/** What earlier calls of one kind and action did. */
export const learnedEdgeSchema = z.object({
  /** Their market, format, preset, horizon and voices. */
  kind: z.string(),
  action: z.enum(['BUY', 'SELL']),
  count: z.number(),
  right: z.number(),
  /** How many independent calls they are worth. */
  worth: z.number().nonnegative(),
  /** Their hit rate less their base chance, as a fraction. It is not yet shrunk. */
  edge: z.number(),
});
export type LearnedEdge = z.infer<typeof learnedEdgeSchema>;

/** What the scored record, as it stood at the as-of time, gave a debate. */
export const learnedSchema = z.object({
  /** Of the specialists that have a record. */
  weights: z.array(learnedWeightSchema).default([]),
  /** Newest first. */
  lessons: z.array(lessonSchema).default([]),
  kelly: kellySchema.nullable().default(null),
  /** It took the place of the cap on one asset. */
  kellyIsCap: z.boolean().default(false),
  /** They move the chance of being right. Absent in older sessions. */
  edges: z.array(learnedEdgeSchema).optional(),
});
export type Learned = z.infer<typeof learnedSchema>;
