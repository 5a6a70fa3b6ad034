import { z } from 'zod';
import { badInput, type RostrumError } from '../../../shared/errors';
import { SPECIALISTS } from '../../../shared/debate/war-room';
import { ownRoleSchema, ROLES_FILE, type Library } from '../../../shared/roles/library';
import { LIMITS, listsOf, requireSeatedRoles, rosterSchema, type Roster } from '../../../shared/roles/role';
import { rosterOf } from '../../../shared/roles/roster';
import { decodeText } from '../../platform/decode-text';

const { format: FORMAT, version: VERSION } = ROLES_FILE;
const MOST_FILE_BYTES = 200_000;

const headSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int().min(1) });

/** Strict throughout: a key or an address has no field to be in, and a misspelt field is not silently dropped. */
const fileSchema = z
  .strictObject({ format: z.string(), version: z.number(), ...listsOf(ownRoleSchema) })
  .refine(({ roles, panels }) => roles.length + panels.length > 0, 'It holds no role and no panel')
  .superRefine(requireSeatedRoles);

function describeIssue(issue: z.core.$ZodIssue): string {
  const [list, index, ...fields] = issue.path;
  const entry = typeof index === 'number' ? `${String(list).slice(0, -1)} ${index + 1}` : list;
  const place = [entry, ...fields].filter((part) => typeof part === 'string').join(', ');
  // The value may be a key, so only the field is named.
  const what =
    issue.code === 'unrecognized_keys'
      ? `There is no field ${JSON.stringify(issue.keys[0]?.slice(0, 24))}; a roles file holds no keys, addresses or other settings`
      : issue.message;
  return place ? `${what} (${place})` : what;
}

/** Reads a roles file whole, or refuses it whole with the reason. */
export function readRolesFile(name: string, bytes: Uint8Array): Library {
  const refusal = (why: string): RostrumError => badInput(`${name} was not read. ${why}.`);
  if (bytes.length > MOST_FILE_BYTES) throw refusal(`A roles file is at most ${MOST_FILE_BYTES / 1000} kB`);
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes));
  } catch (error) {
    // The parser's own message can quote the file.
    const line = /\(line (\d+)/.exec(String(error))?.[1];
    throw refusal(
      `It is not valid JSON${line ? ` near line ${line}` : ''}, or is cut off, or needs to be saved as UTF-8`,
    );
  }
  const { data: head } = headSchema.safeParse(json);
  if (!head)
    throw refusal(`It is not a roles file, which has "format": "${FORMAT}" and "version": ${VERSION}`);
  if (head.version > VERSION)
    throw refusal(`It is version ${head.version}, and this Rostrum reads version ${VERSION}; update Rostrum`);
  const { data, error } = fileSchema.safeParse(json);
  if (error) throw refusal(error.issues.slice(0, 1).map(describeIssue).join());
  return { roles: data.roles, panels: data.panels };
}

/** The panel that a file seats: its only one, or with none, its roles beside the eight specialists. */
export function rosterIn(name: string, { roles, panels }: Library): Roster {
  if (panels.length > 1)
    throw badInput(`${name} holds ${panels.length} panels; import it, and give one by its name.`);
  const seeing = roles.filter(({ sees }) => sees.length > 0);
  if (!panels[0] && (seeing.length === 0 || seeing.length > LIMITS.rolesOnPanel)) {
    throw badInput(`${name} has no panel, so it needs 1 to ${LIMITS.rolesOnPanel} roles that see facts.`);
  }
  const [
    panel = { name: 'Own roles', specialists: [...SPECIALISTS], roles: seeing.map((role) => role.name) },
  ] = panels;
  return rosterSchema.parse(rosterOf(panel, seeing));
}
