import { z } from 'zod';
import { formatNumber, signed } from '../figures';
import { faultKindSchema, type FaultKind } from '../models';
import { isTextbook, type Rules } from '../settings/rules';
import { memoSchema, type Memo } from './memo';
import { actionSchema, checkedTextSchema } from './statement';

export const SPECIALISTS = [
  'risk',
  'trader',
  'analyst',
  'chips',
  'news',
  'macro',
  'institutional',
  'sentiment',
] as const;
export type SpecialistName = (typeof SPECIALISTS)[number];

export const CHAIR = 'chair';

/** No vote counts for more than this. */
export const MOST_CONFIDENCE = 0.95;

/** A vote with no confidence would be no vote, though the textbook allows it. */
export const leastConfidence = (rules: Rules): number => (isTextbook(rules) ? 0 : 0.05);

const CHAIR_STOPS: Partial<Record<FaultKind, string>> = {
  'over-budget': 'a spending cap left no room for the chair',
  'daily-quota': "the model's quota for the day ran out before the chair's turn",
  'no-credit': "the account's credit ran out before the chair's turn",
};

/** Opens a verdict's warning, which goes on with the call's own message. */
export const describeChairFailure = (
  { memo }: { memo?: Memo | undefined },
  { fault }: { fault?: FaultKind | null | undefined },
): string =>
  `The rule agent wrote the ${memo ? 'memo' : 'summary'}, because ${(fault && CHAIR_STOPS[fault]) ?? "the chair's call failed"}.`;

export const tallySchema = z.object({
  votes: z.array(
    z.object({ agent: z.string(), weight: z.number(), vote: actionSchema, confidence: z.number() }),
  ),
  /** From -1 to 1. */
  score: z.number(),
  action: actionSchema,
  /** How far under zero a SELL starts. Absent where that is as far as a BUY starts above it. */
  sellFrom: z.number().optional(),
  /** The share of the relevant seats' weight that voted. */
  coverage: z.number(),
  thin: z.boolean(),
  unanimous: z.boolean(),
});
export type Tally = z.infer<typeof tallySchema>;

export const panelVoteSchema = z.object({
  opening: tallySchema,
  final: tallySchema,
  changes: z.array(
    z.object({ agent: z.string(), from: actionSchema, to: actionSchema, movedBy: z.string().nullable() }),
  ),
});
export type PanelVote = z.infer<typeof panelVoteSchema>;

export const chairReportSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('spoke'),
    model: z.string().nullable(),
    /** A model's is its memo's answer. */
    summary: checkedTextSchema,
    /** Only a model's report has one, and not an older one. */
    memo: memoSchema.optional(),
    /** Null when nobody dissents, and in bull against bear. */
    dissent: checkedTextSchema.nullable(),
  }),
  z.object({
    status: z.literal('failed'),
    model: z.string().nullable(),
    reason: z.string(),
    fault: faultKindSchema.nullable().optional(),
  }),
]);
export type ChairReport = z.infer<typeof chairReportSchema>;

export function describeCoverage({ coverage }: Tally): string {
  return `${Math.floor(coverage * 100)}% of the relevant weight voted`;
}

export function describeTally(tally: Tally): string {
  const counts = actionSchema.options
    .map((action) => ({ action, count: tally.votes.filter(({ vote }) => vote === action).length }))
    .flatMap(({ action, count }) => (count > 0 ? [`${count} ${action}`] : []));
  return `${counts.join(', ')}. The weighted score is ${signed(formatNumber(tally.score, 3))}: ${tally.action}. ${describeCoverage(tally)}.`;
}
