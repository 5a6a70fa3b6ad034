import { z } from 'zod';
import { harvestDecisionSchema } from '../portfolio/harvest-book';
import { checkedTextSchema, silenceSchema } from '../debate/statement';
import { partsSchema } from '../message-parts';

const keyPointSchema = checkedTextSchema.extend({
  /** What a rule agent's point adds to its sum: positive toward harvesting. */
  lean: z.number().optional(),
  /** A few words that others call the point by. */
  topic: z.string().optional(),
});
export type KeyPoint = z.infer<typeof keyPointSchema>;

const replySchema = checkedTextSchema.extend({
  /** Null when it answers someone who has not spoken. */
  to: z.string().nullable(),
  /** A rule agent's: the text of the point that it answers, and how much of it was taken in. */
  answers: z.string().optional(),
  lean: z.number().optional(),
});
export type Reply = z.infer<typeof replySchema>;

const speaker = { agent: z.string(), model: z.string().nullable(), symbol: z.string() };

const voteSchema = z.object({
  ...speaker,
  status: z.literal('spoke'),
  vote: harvestDecisionSchema,
  /** 0 to 100. */
  confidence: z.number(),
  points: z.array(keyPointSchema),
  replies: z.array(replySchema),
});
export type Vote = z.infer<typeof voteSchema>;

const noVoteSchema = z.object({
  ...speaker,
  status: z.enum(['abstained', 'failed']),
  ...silenceSchema.shape,
});
export type NoVote = z.infer<typeof noVoteSchema>;

/** What one agent says of one position in one round. */
export const positionStatementSchema = z.discriminatedUnion('status', [voteSchema, noVoteSchema]);
export type PositionStatement = Vote | NoVote;

export const isVote = (statement: PositionStatement): statement is Vote => statement.status === 'spoke';

/** Both kinds of harvest are one direction. */
export const sells = ({ vote }: Pick<Vote, 'vote'>): boolean => vote !== 'KEEP';

export const endingSchema = z.enum(['consensus_reached', 'partial_consensus', 'max_rounds_reached']);
export type Ending = z.infer<typeof endingSchema>;

const positionCountSchema = z.object({
  symbol: z.string(),
  agreement: z.enum(['all', 'majority', 'split']),
  harvest: z.array(z.string()),
  keep: z.array(z.string()),
  /** Those whose calls failed, and who have no earlier vote. */
  unheard: z.array(z.string()),
});
export type PositionCount = z.infer<typeof positionCountSchema>;

/** Code's count of the positions that were debated in a round. */
export const countSchema = z.object({
  consensus: z.enum(['Full', 'Partial', 'None']),
  positions: z.array(positionCountSchema),
  /** Null when another round follows. */
  ending: endingSchema.nullable(),
});
export type Count = z.infer<typeof countSchema>;

/** The supervisor's words on a round. */
export const reviewSchema = z.object({
  model: z.string().nullable(),
  summary: checkedTextSchema,
  guidance: z.array(checkedTextSchema.extend({ symbol: z.string() })),
  /** Why the rule agent wrote it in a model's place. */
  failure: z.string().nullable(),
  parts: partsSchema.optional(),
});
export type Review = z.infer<typeof reviewSchema>;
