import { z } from 'zod';
import { callOptionsSchema, debateRequestSchema } from '../debate/request';
import { taxProfileSchema } from '../portfolio/tax-profile';
import { brokerFileSchema } from '../portfolio/imports';
import { panelSetupSchema } from './seats';

/** What is left out comes from Settings. */
export const harvestRequestSchema = z.object({
  ...callOptionsSchema.shape,
  ...debateRequestSchema.pick({ rounds: true, turns: true, panel: true, language: true, devil: true }).shape,
  profile: taxProfileSchema,
  /** Debated in place of the stored portfolio, and not stored. */
  file: brokerFileSchema.optional(),
  /** Makes it a holding review. */
  only: z.string().trim().min(1).max(120).optional(),
  setup: panelSetupSchema.optional(),
});
export type HarvestRequest = z.infer<typeof harvestRequestSchema>;
