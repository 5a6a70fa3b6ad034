import { z } from 'zod';
import { partsSchema } from '../message-parts';
import { harvestDecisionSchema, salePlanSchema } from '../portfolio/harvest-book';
import { endingSchema } from './statement';

const rulingSchema = z.object({
  symbol: z.string(),
  decision: harvestDecisionSchema,
  /** The weight of the votes on each side. */
  forHarvest: z.number(),
  forKeep: z.number(),
  /** Why it is kept whatever the vote. */
  barred: z.string().nullable(),
});
export type Ruling = z.infer<typeof rulingSchema>;

/** The same votes under other weights, with the plan that follows. */
const scenarioSchema = z.object({ name: z.string(), rulings: z.array(rulingSchema), plan: salePlanSchema });
export type Scenario = z.infer<typeof scenarioSchema>;

export const outcomeSchema = z.object({
  ending: endingSchema,
  rulings: z.array(rulingSchema),
  plan: salePlanSchema,
  whatIf: z.array(scenarioSchema),
  /** Written by code from the plan. */
  conclusion: z.string(),
  warnings: z.array(z.string()),
  /** The parts of each warning that holds asides. Older outcomes lack the list. */
  messages: z.array(partsSchema).optional(),
  /** With a devil's advocate. The conclusion ends with its `summary`. */
  challenge: z
    .object({
      changes: z.array(
        z.object({ symbol: z.string(), from: harvestDecisionSchema, to: harvestDecisionSchema }),
      ),
      /** The text carries the figure check's corrections. */
      strongest: z.object({ symbol: z.string(), text: z.string() }).nullable(),
      summary: z.string(),
    })
    .optional(),
});
export type HarvestResult = z.infer<typeof outcomeSchema>;

const WEIGHT_RANGE = 'A weight is a number from 0 to 100';

/** By seat: what its usual weight is multiplied by. A seat that is left out keeps its weight. */
export const weightsSchema = z.record(
  z.string(),
  z.number(WEIGHT_RANGE).min(0, WEIGHT_RANGE).max(100, WEIGHT_RANGE),
);
export type Weights = z.infer<typeof weightsSchema>;
