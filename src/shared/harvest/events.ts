import { z } from 'zod';
import { factSchema, missingSchema } from '../dossier/dossier';
import { termsSchema, type LIFECYCLE_EVENTS } from '../debate/events';
import { harvestBookSchema } from '../portfolio/harvest-book';
import { auditSchema } from './audit';
import { outcomeSchema } from './outcome';
import { panelSetupSchema } from './seats';
import { countSchema, positionStatementSchema, reviewSchema } from './statement';
import { partsSchema } from '../message-parts';

/** All that the panel may know of one position. */
const positionDossierSchema = z.object({
  symbol: z.string(),
  /** What the symbol resolved to; null when no market data was found. */
  name: z.string().nullable(),
  facts: z.array(factSchema),
  missing: z.array(missingSchema),
  /** The parts of each of their reasons that holds asides. Older dossiers lack the list. */
  messages: z.array(partsSchema).optional(),
});
export type PositionDossier = z.infer<typeof positionDossierSchema>;

const harvestTermsSchema = termsSchema
  .pick({
    maxRounds: true,
    turns: true,
    language: true,
    seating: true,
    calls: true,
    rules: true,
    sample: true,
    devil: true,
  })
  .extend({
    setup: panelSetupSchema,
    /** The one position of a holding review. */
    only: z.string().nullable(),
  });
export type HarvestTerms = z.infer<typeof harvestTermsSchema>;

const startedSchema = z.object({
  type: z.literal('harvest-started'),
  asOf: z.iso.datetime(),
  book: harvestBookSchema,
  /** One for each position under debate. */
  dossiers: z.array(positionDossierSchema),
  terms: harvestTermsSchema,
});
export type HarvestStarted = z.infer<typeof startedSchema>;

export const HARVEST_EVENTS = [
  startedSchema,
  z.object({ type: z.literal('votes'), round: z.number(), statements: z.array(positionStatementSchema) }),
  z.object({
    type: z.literal('objected'),
    answeredIn: z.number(),
    objections: z.array(positionStatementSchema),
  }),
  z.object({ type: z.literal('counted'), round: z.number(), count: countSchema }),
  z.object({ type: z.literal('reviewed'), round: z.number(), review: reviewSchema }),
  z.object({ type: z.literal('planned'), outcome: outcomeSchema }),
] as const;
export type HarvestEvent = z.infer<(typeof HARVEST_EVENTS | typeof LIFECYCLE_EVENTS)[number]>;

/** The whole log of an imported audit file. */
export const importedEventSchema = z.object({ type: z.literal('audit-imported'), audit: auditSchema });
export type ImportedEvent = z.infer<typeof importedEventSchema>;
