import { z } from 'zod';
import { checkedTextSchema } from './statement';

const lines = z.array(checkedTextSchema);

/** The chair's page. A part with nothing to say is empty, and is not shown. */
export const memoSchema = z.object({
  /** The model's name; null for the rule agent. */
  model: z.string().nullable(),
  /** To the trader's question, or else to whether to trade now. */
  answer: checkedTextSchema,
  whyItMoved: lines,
  caseFor: lines,
  caseAgainst: lines,
  pricedIn: lines,
  /** The date is null when nothing in the dossier gives one. */
  catalysts: z.array(checkedTextSchema.extend({ date: z.iso.date().nullable() })),
  wrongIf: lines,
});
export type Memo = z.infer<typeof memoSchema>;
