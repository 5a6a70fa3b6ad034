import { z } from 'zod';
import { lookupSchema, type Lookup } from '../debate/research';
import { stopsDebate } from '../debate/standing';
import { checkedTextSchema } from '../debate/statement';
import { faultKindSchema } from '../models';
import { partsSchema } from '../message-parts';

/** What a thesis argues for: a trade on one asset, or the fate of a position in a harvest debate. */
export const courseSchema = z.enum(['BUY', 'HOLD', 'SELL', 'HARVEST', 'KEEP']);
export type Course = z.infer<typeof courseSchema>;

export const stanceSchema = z.enum(['agrees', 'disagrees', 'undecided']);
type Stance = z.infer<typeof stanceSchema>;

/** A plain string is code's own wording of the record. Whatever an agent argues is checked. */
const lineSchema = z.union([z.string(), checkedTextSchema]);
export type Line = z.infer<typeof lineSchema>;

const sectionSchema = z.object({ title: z.string().nullable(), lines: z.array(lineSchema) });
export type Section = z.infer<typeof sectionSchema>;

const seatReplySchema = z.object({
  seat: z.string(),
  /** The model's name; null for a rule agent. */
  model: z.string().nullable(),
  /** `declined`: the seat has no data, or the dossier or its rules hold no answer. */
  status: z.enum(['answered', 'declined', 'failed']),
  /** On a thesis; otherwise null. */
  stance: stanceSchema.nullable(),
  sections: z.array(sectionSchema),
  /** What tools gave it, which its lines may cite. Absent when it used none. */
  lookups: z.array(lookupSchema).optional(),
  /** The parts of the lines that the window words differently. */
  messages: z.array(partsSchema).optional(),
  /** Why its call failed. */
  fault: faultKindSchema.optional(),
});
export type SeatReply = z.infer<typeof seatReplySchema>;

/** A question to one seat, or a thesis put to all, with what was said to it. */
export const followUpSchema = z.object({
  askedAt: z.iso.datetime(),
  /** The position that it is about, in a harvest debate. */
  position: z.string().nullable(),
  /** The user's words, with their figures checked. */
  said: checkedTextSchema,
  /** Null for a question. */
  action: courseSchema.nullable(),
  replies: z.array(seatReplySchema),
});
export type FollowUp = z.infer<typeof followUpSchema>;

export const lookupsIn = (followUps: readonly FollowUp[]): Lookup[] =>
  followUps.flatMap(({ replies }) => replies.flatMap(({ lookups = [] }) => lookups));

const STANCES: Record<Stance, string> = {
  agrees: 'agrees',
  disagrees: 'disagrees',
  undecided: 'not convinced',
};

/** Empty for a plain answer to a question. */
export function describeReply({ status, stance }: SeatReply): string {
  if (stance) return STANCES[stance];
  return { answered: '', declined: 'no answer', failed: 'failed' }[status];
}

/** `Agree: 3. Disagree: 1. No answer: 4.` A failed call is never counted as a view. */
export function describeReception({ replies }: FollowUp): string {
  if (replies.some(({ fault = null }) => stopsDebate(fault)))
    return 'No count: the panel was stopped before every seat was heard. Put the thesis again to go on; answers are not paid for twice.';
  const counts = {
    Agree: replies.filter(({ stance }) => stance === 'agrees'),
    Disagree: replies.filter(({ stance }) => stance === 'disagrees'),
    'Not convinced': replies.filter(({ stance }) => stance === 'undecided'),
    'No answer': replies.filter(({ status }) => status === 'declined'),
    Failed: replies.filter(({ status }) => status === 'failed'),
  };
  return Object.entries(counts)
    .flatMap(([name, { length }]) => (length > 0 ? `${name}: ${length}.` : []))
    .join(' ');
}

/** Null unless a rule agent has weighed a thesis. */
export function ruleAgentCaveat({ replies }: FollowUp): string | null {
  return replies.some(({ model, stance }) => model === null && stance !== null)
    ? "A rule agent can't read your reasons. It sets the action that you argue for against what its seat said in the debate."
    : null;
}
