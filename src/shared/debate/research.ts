import { z } from 'zod';
import { excerptSchema } from '../documents/document';
import { factSchema } from '../dossier/dossier';
import { checkedTextSchema, silenceSchema } from './statement';

export const TOOLS = ['search', 'read', 'prices', 'statements', 'peers', 'base_rates', 'calculate'] as const;

/** Every tool takes one line of text, which any model can write. */
export const toolCallSchema = z.object({ tool: z.string(), input: z.string() });
export type ToolCall = z.infer<typeof toolCallSchema>;

/** What a tool gave. Its excerpts and facts join the dossier. */
export const lookupSchema = toolCallSchema.extend({
  excerpts: z.array(excerptSchema),
  facts: z.array(factSchema),
  /** Code's own words: a result that is no fact, or why there is none. */
  note: z.string().nullable(),
});
export type Lookup = z.infer<typeof lookupSchema>;

const researcherShape = { agent: z.string(), model: z.string().nullable(), round: z.number() };

/** One researcher's turn. */
export const researchStepSchema = z.discriminatedUnion('status', [
  z.object({
    ...researcherShape,
    status: z.literal('asked'),
    calls: z.array(toolCallSchema),
    /** Absent until the tools have answered. */
    lookups: z.array(lookupSchema).optional(),
  }),
  z.object({ ...researcherShape, status: z.literal('reported'), findings: z.array(checkedTextSchema) }),
  z.object({ ...researcherShape, status: z.literal('failed'), ...silenceSchema.shape }),
]);
export type ResearchStep = z.infer<typeof researchStepSchema>;
