import { z } from 'zod';
import { timeframeSchema } from '../timeframe';
import { actionSchema } from './statement';

export const levelBasisSchema = z.discriminatedUnion('kind', [
  /** The rule agents were given that close as the next bar, and came to the level's action. */
  z.object({
    kind: z.literal('rules'),
    /** The reading that changes most there, by its name: "the breakout". Null where none stands out. */
    reading: z.object({ name: z.string(), change: z.enum(['appears', 'ends']) }).nullable(),
    /** Past this close they come to yet another action. Null if they keep to it as far as the forecast's range goes. */
    until: z.number().nullable(),
    /** They come to it even if the next bar closes where the price stands. */
    withNoMove: z.boolean().optional(),
  }),
  /** A level of the chart, such as "the EMA-50". */
  z.object({ kind: z.literal('chart'), fact: z.string(), name: z.string() }),
  /** The edge of the likely range, where the chart has no level. */
  z.object({ kind: z.literal('range') }),
  /** The plan's own stop, which counts when it is touched. Every other level counts on the close. */
  z.object({ kind: z.literal('stop') }),
]);
export type LevelBasis = z.infer<typeof levelBasisSchema>;

/** A price at which a call changes, or should be debated again. */
export const verdictLevelSchema = z.object({
  side: z.enum(['above', 'below']),
  price: z.number(),
  /** Of the bars whose close counts. */
  timeframe: timeframeSchema,
  /** What the call would turn into; null where that is not known. */
  action: actionSchema.nullable(),
  basis: levelBasisSchema,
});
export type VerdictLevel = z.infer<typeof verdictLevelSchema>;

/** What the rule agents make of a dossier, and the nearest next closes at which they would say otherwise. */
export const turningPointsSchema = z.object({ action: actionSchema, levels: z.array(verdictLevelSchema) });
