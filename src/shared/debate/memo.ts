import { z } from 'zod';
import { checkedTextSchema } from './statement';

const lines = z.array(checkedTextSchema);

export const PROPOSAL_FAULTS = [
  'wrong-side',
  'against-verdict',
  'no-shorts',
  'no-odds',
  'far-entry',
  'tight-stop',
  'far-target',
  'poor-reward',
  'over-loss-limit',
] as const;
export type ProposalFault = (typeof PROPOSAL_FAULTS)[number];

/** A model's own entry, stop and target, with what code found. The verdict's plan and size never follow it. */
export const proposalSchema = z.object({
  entry: z.number(),
  stop: z.number(),
  target: z.number(),
  /** Empty when it is accepted. */
  faults: z.array(z.enum(PROPOSAL_FAULTS)),
  /** Of a touch within the horizon: the entry's from the price, and the others' from the entry. Null where not worked out. */
  chances: z.object({ entry: z.number(), stop: z.number(), target: z.number() }).nullable(),
  /** Percent of capital that the stop loses at the verdict's size; null when the verdict opens nothing. */
  lossAtStop: z.number().nullable(),
  /** The most that one trade may lose, and the largest position within the limits, both in percent of capital. */
  lossLimit: z.number(),
  largestShare: z.number(),
});
export type Proposal = z.infer<typeof proposalSchema>;

/** `personal`: it tells of the user's question or position, so a public export leaves it out. */
const noteSchema = checkedTextSchema.extend({ personal: z.boolean().optional() });
export type MemoNote = z.infer<typeof noteSchema>;

/** The chair's page. A part with nothing to say is empty, and is not shown. */
export const memoSchema = z.object({
  /** The model's name; null for the rule agent. */
  model: z.string().nullable(),
  /** To the trader's question, or else to whether to trade now. */
  answer: checkedTextSchema,
  /** What the answer rests on, and what can't be answered. */
  notes: z.array(noteSchema),
  whyItMoved: lines,
  caseFor: lines,
  caseAgainst: lines,
  pricedIn: lines,
  /** The date is null when nothing in the dossier gives one. */
  catalysts: z.array(checkedTextSchema.extend({ date: z.iso.date().nullable() })),
  wrongIf: lines,
  proposal: proposalSchema.optional(),
});
export type Memo = z.infer<typeof memoSchema>;
