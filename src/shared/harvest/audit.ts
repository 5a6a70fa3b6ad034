import { z } from 'zod';
import { harvestDecisionSchema } from '../portfolio/harvest-book';
import { endingSchema } from './statement';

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
  final_status: endingSchema,
  positions: z.array(z.looseObject({ symbol: name })),
  final_strategy: z.record(z.string(), decision),
  supervisor_conclusion: text.nullish(),
  rounds: z.array(roundSchema),
});
export type Audit = z.infer<typeof auditSchema>;

export const IMPORTED_NOTICE =
  'Imported and unchecked: these are the words and figures of the file. Rostrum has not recomputed or verified them.';
