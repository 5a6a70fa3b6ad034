import { badInput, type RostrumError } from '../../../../shared/errors';
import { auditSchema, isWithheld, type Audit } from '../../../../shared/harvest/audit';
import type { ImportedSession } from '../../../../shared/harvest/session';
import type { StoredFormat } from '../../format';
import { summariseAudit } from '../summary';

const MOST_ROUNDS = 100;

/** Reads an audit file's JSON whole, or refuses it whole. */
export function readAudit(name: string, json: unknown): Audit {
  const refusal = (why: string): RostrumError =>
    badInput(`${name} was not imported: ${why}. Give the whole audit file of a finished harvest debate.`);
  const { data: audit, error } = auditSchema.safeParse(json);
  if (!audit) {
    const [issue] = error.issues;
    throw refusal(`${issue?.path.join('.') || 'its top level'} is missing or not valid (${issue?.message})`);
  }
  if (audit.final_status === null && !isWithheld(audit))
    throw refusal('final_status is missing or not valid');
  if (audit.total_rounds !== audit.rounds.length) {
    throw refusal(`total_rounds is ${audit.total_rounds}, but it holds ${audit.rounds.length}`);
  }
  const absurd = audit.rounds.find(({ round_number: number }) => number > MOST_ROUNDS);
  if (absurd) throw refusal(`it has a round ${absurd.round_number}, and the limit is ${MOST_ROUNDS}`);
  return audit;
}

/** An audit file that was read in is listed and searched like a debate, but it never runs. */
export const importedAudit: StoredFormat<ImportedSession> = {
  summarise: summariseAudit,
  searchedText: ({ audit }) => [
    audit.positions.map(({ symbol }) => symbol).join(', '),
    audit.supervisor_conclusion,
    ...audit.rounds.flatMap((round) => [
      ...round.agent_statements.flatMap((statement) => statement.key_points),
      round.supervisor_feedback,
    ]),
  ],
};
