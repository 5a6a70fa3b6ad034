import { z } from 'zod';
import { harvestDecisionSchema } from '../portfolio/harvest-book';
import { agentName } from './seats';
import { endingSchema } from './statement';
import { ENDING_NAMES, listedBriefly } from './wording';

const text = z.string().max(20_000);
const name = z.string().trim().min(1).max(200);
const time = z.union(
  [z.iso.datetime({ local: true, offset: true }), z.string().regex(/^[\d-]{10} [\d:.]{5,15}$/)],
  {
    error: 'expected a time such as 2026-12-01T09:30:00',
  },
);
const decision = z.preprocess(
  (value) => (typeof value === 'string' ? value.trim().toUpperCase() : value),
  harvestDecisionSchema,
);

const statementSchema = z.looseObject({
  agent: name,
  position: decision,
  confidence: z.number().min(0).max(100),
  key_points: z.array(text),
  symbol: name.nullish(),
});

const roundSchema = z.looseObject({
  round_number: z.int().min(1),
  supervisor_feedback: text.nullish(),
  consensus_status: text.nullish(),
  agreements: z.record(z.string(), z.unknown()).nullish(),
  disagreements: z.record(z.string(), z.array(text)).nullish(),
  agent_statements: z.array(statementSchema),
});
export type AuditRound = z.infer<typeof roundSchema>;

/** A finished debate's audit file, as any program may write it. Fields beyond these are kept, and not read. */
export const auditSchema = z.looseObject({
  session_id: name,
  started_at: time,
  ended_at: time.nullish(),
  total_rounds: z.int().min(0),
  /** Null only in a withheld audit, which also stands for a debate that did not finish. */
  final_status: endingSchema.nullable(),
  positions: z.array(z.looseObject({ symbol: name })),
  final_strategy: z.record(z.string(), decision),
  supervisor_conclusion: text.nullish(),
  rounds: z.array(roundSchema),
});
export type Audit = z.infer<typeof auditSchema>;

/** Whether it is an export without the private parts. */
export const isWithheld = (audit: Audit): boolean => audit.withheld === true;

export const auditEnding = ({ final_status: ending }: Audit): string =>
  ending ? ENDING_NAMES[ending] : 'No plan: the debate did not finish';

export function auditHeadline({ final_status: ending, final_strategy: strategy }: Audit): string {
  const decisions = Object.values(strategy);
  const sold = decisions.filter((decision) => decision !== 'KEEP');
  return ending ? `Harvest ${sold.length} of ${decisions.length}` : 'No plan';
}

// Rostrum writes the fields below. Another program may use their names for anything, so a misfit is not read.

/** Null for a rule agent, and undefined where the file does not say. */
export const modelOf = (said: AuditRound['agent_statements'][number]): string | null | undefined =>
  name.nullable().safeParse(said.model).data;

const notVotingSchema = z.array(
  z.object({ agent: name, symbol: name, status: z.enum(['abstained', 'failed']) }),
);

export const notVotingIn = (round: AuditRound): z.infer<typeof notVotingSchema> =>
  notVotingSchema.safeParse(round.not_voting).data ?? [];

export function describeNotVoting(round: AuditRound): string[] {
  const groups = Map.groupBy(notVotingIn(round), ({ agent, status }) => `${agentName(agent)} ${status}`);
  return [...groups].map(([who, group]) => `${who} on ${listedBriefly(group.map(({ symbol }) => symbol))}.`);
}

export const IMPORTED_NOTICE =
  'Imported and unchecked: these are the words and figures of the file. Rostrum has not recomputed or verified them.';
