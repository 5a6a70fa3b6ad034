import { badInput, type RostrumError } from '../../../../shared/errors';
import { auditSchema, type Audit } from '../../../../shared/harvest/audit';
import type { UserFile } from '../../../../shared/requests';

/** Reads an audit file whole, or refuses it whole. */
export function readAudit({ name, base64 }: UserFile): Audit {
  const refusal = (why: string): RostrumError =>
    badInput(`${name} was not imported: ${why}. Give the whole audit file of a finished harvest debate.`);
  const bytes = Buffer.from(base64, 'base64');
  // Windows PowerShell redirects output as UTF-16.
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw refusal('it is not valid JSON, or is cut off');
  }
  const { data: audit, error } = auditSchema.safeParse(json);
  if (!audit) {
    const [issue] = error.issues;
    throw refusal(`${issue?.path.join('.') || 'its top level'} is missing or not valid (${issue?.message})`);
  }
  if (audit.total_rounds !== audit.rounds.length) {
    throw refusal(`total_rounds is ${audit.total_rounds}, but it holds ${audit.rounds.length}`);
  }
  return audit;
}
