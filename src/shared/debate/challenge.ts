import { z } from 'zod';
import { actionSchema, checkedTextSchema, pointSchema, silenceSchema } from './statement';

export const tradeSchema = actionSchema.exclude(['HOLD']);
export type Trade = z.infer<typeof tradeSchema>;

const challengeShape = {
  model: z.string().nullable(),
  /** The round in which the others answer it. */
  round: z.number(),
  /** What the debate had come to. */
  against: actionSchema,
};

const objectionSchema = z.object({
  ...challengeShape,
  status: z.literal('spoke'),
  /** The direction that its points favour. */
  urges: tradeSchema,
  thesis: checkedTextSchema,
  /** Strongest first. With none there is nothing to answer, and no further round. */
  points: z.array(pointSchema),
});
export type Objection = z.infer<typeof objectionSchema>;

/** The devil's advocate's case. Its stance is assigned, so it stands outside the rounds, where votes are counted and scored. */
export const challengeSchema = z.discriminatedUnion('status', [
  objectionSchema,
  z.object({ ...challengeShape, status: z.literal('failed'), ...silenceSchema.shape }),
]);
export type Challenge = z.infer<typeof challengeSchema>;

export const challengeResultSchema = z.object({
  /** The verdict as it would have been without the challenge. */
  before: z.object({ action: actionSchema, consensus: z.number(), position: z.number().nullable() }),
  /** Whether the action is another. */
  changed: z.boolean(),
  /** The seats that changed their vote or their size. */
  moved: z.array(z.string()),
});

export function objectionIn({ challenge }: { challenge?: Challenge | undefined }): Objection | null {
  return challenge?.status === 'spoke' ? challenge : null;
}

export function describeCase({ against, urges }: Pick<Objection, 'against' | 'urges'>): string {
  return against === 'HOLD' ? `against HOLD, for ${urges}` : `against ${against}`;
}

export const NOT_A_VOTE = 'Its stance is assigned, so it is neither counted nor scored.';

/** The titles of its lines in a verdict's summary. Stored verdicts hold them, so they must not be reworded. */
export const CHALLENGE_TITLES = { effect: "The devil's advocate", objection: 'The strongest objection' };
