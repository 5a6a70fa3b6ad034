import { z } from 'zod';
import { switchSchema } from '../backtest/switches';
import { ballotSchema, briefsSchema, judgementSchema } from './bull-bear';
import { challengeSchema } from './challenge';
import { exchangeRateSchema, holdingSchema } from './holding';
import { callOptionsSchema, turnsSchema } from './request';
import { dossierSchema, rescoredSchema } from '../dossier/dossier';
import { faultKindSchema, usageSchema } from '../models';
import { scoringSchema } from '../dossier/news';
import { learnedSchema } from '../record/learned';
import { rosterSchema } from '../roles/role';
import { storedRulesSchema } from '../settings/rules';
import { formatSchema, seatingSchema } from './seats';
import { accountSchema } from '../settings/settings';
import { lookupSchema, researchStepSchema } from './research';
import { statementSchema } from './statement';
import { verdictSchema } from './verdict';
import { chairReportSchema, tallySchema } from './war-room';
import { partsSchema } from '../message-parts';
import { depthSchema } from './depth';

/** The terms that a debate runs under, kept so that it resumes and replays the same whatever Settings say later. */
export const termsSchema = z.object({
  format: formatSchema,
  maxRounds: z.number(),
  turns: turnsSchema,
  depth: depthSchema.optional(),
  horizonDays: z.number(),
  language: z.string(),
  seating: seatingSchema,
  calls: callOptionsSchema,
  rules: storedRulesSchema,
  account: accountSchema,
  held: z.string().nullable(),
  /** Absent when the holding is unknown. */
  holding: holdingSchema.optional(),
  /** Present when the price and the capital are in different currencies, and a rate was known. */
  exchangeRate: exchangeRateSchema.optional(),
  /** Set when this is one of several runs of the same debate. `group` is the first run's id. */
  sample: z.object({ group: z.string(), index: z.number(), count: z.number() }).nullable(),
  /** Absent when the user started it. */
  startedBy: z.enum(['watch', 'backtest']).optional(),
  /** The capital is what a backtest gave this asset, which stands for the per-asset cap. */
  onSleeve: z.boolean().optional(),
  /** No as-of date was asked for, and the prices had ended long before the debate was held. */
  oldPrices: z.boolean().optional(),
  off: z.array(switchSchema).optional(),
  /** The name, dates and headlines are hidden, and prices start from 100. */
  blind: z.boolean().optional(),
  learned: learnedSchema.optional(),
  /** A devil's advocate challenges the outcome before it is final. */
  devil: z.boolean().optional(),
  /** Who sits in a war room in place of the eight specialists. */
  roster: rosterSchema.optional(),
  /** A rerun of session `of` with something changed. It is never scored. */
  hypothetical: z.object({ of: z.string(), changes: z.array(z.string()) }).optional(),
  /** From an export without the private parts, where a null capital or holding does not mean that there was none. */
  withheld: z.boolean().optional(),
});
export type Terms = z.infer<typeof termsSchema>;

export const failureSchema = z.object({
  message: z.string(),
  fault: faultKindSchema.nullable(),
  parts: partsSchema.optional(),
});
export type Failure = z.infer<typeof failureSchema>;

const startedSchema = z.object({ type: z.literal('started'), dossier: dossierSchema, terms: termsSchema });
export type StartedEvent = z.infer<typeof startedSchema>;

/** What can happen to a session of any format. */
export const LIFECYCLE_EVENTS = [
  z.object({ type: z.literal('usage'), usage: usageSchema }),
  z.object({ type: z.literal('failed'), failure: failureSchema }),
  z.object({ type: z.literal('stopped') }),
  z.object({ type: z.literal('resumed'), seating: seatingSchema, calls: callOptionsSchema }),
] as const;

export const eventSchema = z.discriminatedUnion('type', [
  startedSchema,
  z.object({ type: z.literal('rules-verdict'), verdict: verdictSchema }),
  z.object({
    type: z.literal('headlines-scored'),
    scoring: scoringSchema,
    rescored: rescoredSchema.nullable(),
  }),
  z.object({ type: z.literal('researched'), step: researchStepSchema }),
  z.object({
    type: z.literal('looked-up'),
    agent: z.string(),
    round: z.number(),
    lookups: z.array(lookupSchema),
  }),
  z.object({ type: z.literal('briefed'), briefs: briefsSchema }),
  z.object({ type: z.literal('statement'), round: z.number(), statement: statementSchema }),
  z.object({ type: z.literal('judged'), round: z.number(), judgement: judgementSchema }),
  z.object({ type: z.literal('ballot'), ballot: ballotSchema }),
  z.object({ type: z.literal('tallied'), round: z.number(), tally: tallySchema }),
  z.object({ type: z.literal('challenged'), challenge: challengeSchema }),
  z.object({ type: z.literal('chaired'), report: chairReportSchema }),
  z.object({ type: z.literal('verdict'), verdict: verdictSchema }),
  ...LIFECYCLE_EVENTS,
]);
export type SessionEvent = z.infer<typeof eventSchema>;
