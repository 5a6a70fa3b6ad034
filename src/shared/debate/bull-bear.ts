import { z } from 'zod';
import { checkedTextSchema, silenceSchema } from './statement';

export const SIDES = ['bull', 'bear'] as const;
export const sideSchema = z.enum(SIDES);
export type Side = z.infer<typeof sideSchema>;

export function opponentOf(side: Side): Side {
  return side === 'bull' ? 'bear' : 'bull';
}

export const JURORS = ['juror-trend', 'juror-reversion', 'juror-risk'] as const;
export type Juror = (typeof JURORS)[number];

export const briefSchema = z.object({
  reasoning: z.enum(['subjective', 'factual', 'balanced']),
  convictionBar: z.number(),
  sizing: z.enum(['aggressive', 'moderate', 'conservative']),
  looksAt: z.string(),
});
export type Brief = z.infer<typeof briefSchema>;

export const briefsSchema = z.object({ bull: briefSchema, bear: briefSchema });
export type Briefs = z.infer<typeof briefsSchema>;

export const endingSchema = z.enum(['converged', 'stalemate', 'round-limit', 'answered', 'unheard']);
export type Ending = z.infer<typeof endingSchema>;

export const judgementSchema = z.object({
  confidenceGap: z.number(),
  positionGap: z.number(),
  bothConceded: z.boolean(),
  /** Null means that the debate goes on. */
  ending: endingSchema.nullable(),
});
export type Judgement = z.infer<typeof judgementSchema>;

export const ballotSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('voted'),
    agent: z.string(),
    model: z.string().nullable(),
    vote: z.enum(['bull', 'bear', 'neither']),
    reason: checkedTextSchema,
  }),
  z.object({
    status: z.literal('failed'),
    agent: z.string(),
    model: z.string().nullable(),
    ...silenceSchema.shape,
  }),
]);
export type Ballot = z.infer<typeof ballotSchema>;

const perSide = z.object({ bull: z.number(), bear: z.number() });

export const synthesisSchema = z.object({
  weights: perSide,
  evidence: perSide,
  positions: perSide,
  /** The winning side was less sure than its brief demands. */
  halved: z.boolean(),
  /** Two jurors voted for the other side. */
  overruled: z.boolean(),
});
export type Synthesis = z.infer<typeof synthesisSchema>;

export function describeJudgement({ confidenceGap, positionGap, bothConceded, ending }: Judgement): string {
  const outcome = {
    converged: 'The sides have converged.',
    stalemate: 'Stalemate: neither side moved or cited a new fact.',
    'round-limit': 'The round limit is reached.',
    answered: "Both sides have answered the devil's advocate.",
    unheard: 'A side could not be heard, so the debate ends on the last statement of each.',
  };
  const conceded = bothConceded ? 'both have conceded a point' : 'not both have conceded a point';
  const measures = `Convictions ${confidenceGap.toFixed(2)} apart, sizes ${Math.round(positionGap)} apart, ${conceded}.`;
  return `${measures} ${ending ? outcome[ending] : 'Go on.'}`;
}

export function describeBrief({ reasoning, convictionBar, sizing, looksAt }: Brief): string {
  return `${reasoning} reasoning, ${sizing} sizing, conviction bar ${convictionBar.toFixed(2)}. Looks first at ${looksAt}.`;
}
