import { badInput, type RostrumError } from '../../../../shared/errors';
import { refuseOversize } from '../../../../shared/file-size';
import type { UserFile } from '../../../../shared/requests';
import { decodeText } from '../../../platform/decode-text';
import { bytesOf } from '../../../sources/files/user-file';

const DEEPEST = 32;
const LONGEST_TEXT = 1_000_000;
const LINK_FIELD = /^(url|link|href)$/i;
/** Their keys are symbols and seats, which may be spelt like a field: the coin LINK, or a role called "entry". */
const TABLES = ['seating', 'strategy', 'final_strategy', 'agreements', 'disagreements'];

export function refusal(name: string, why: string): RostrumError {
  return badInput(
    `${name} was not imported: ${why}. Give a whole, unedited JSON export of a session, or a harvest debate's audit file.`,
  );
}

/** Says what is wrong with one field, or gives null. */
export type FieldCheck = (name: string, value: unknown) => string | null;

/** The name to check a value under. A list's entries take its name; a table's keys are data, unless they are reserved. */
function nameOfEntry(holder: object, name: string, key: string): string {
  if (Array.isArray(holder)) return name;
  return TABLES.includes(name) && !(key in {}) ? '' : key;
}

/** The first fault in the tree, with where it is. */
export function faultIn(value: unknown, check: FieldCheck, name = '', path: string[] = []): string | null {
  if (path.length > DEEPEST) return `it is nested more than ${DEEPEST} levels deep`;
  const fault = check(name, value);
  if (fault) return `${path.join('.').slice(0, 200) || 'it'} ${fault}`;
  if (typeof value !== 'object' || value === null) return null;
  for (const [key, entry] of Object.entries(value)) {
    path.push(key);
    const inner = faultIn(entry, check, nameOfEntry(value, name, key), path);
    if (inner) return inner;
    path.pop();
  }
  return null;
}

const harmless: FieldCheck = (name, value) => {
  if (name === '__proto__' || name === 'constructor') return 'is a field that no file may have';
  if (typeof value === 'number' && !Number.isFinite(value)) return 'is too large a number';
  if (typeof value !== 'string') return null;
  if (value.length > LONGEST_TEXT) return `is longer than ${LONGEST_TEXT.toLocaleString('en-US')} characters`;
  return value && LINK_FIELD.test(name) && URL.parse(value)?.protocol !== 'https:'
    ? 'is a link that is not https'
    : null;
};

/** JSON from anyone, within limits that hold for every kind of file. */
export function readJson(file: UserFile): unknown {
  const [name, bytes] = [file.name, bytesOf(file)];
  refuseOversize(name, bytes.length);
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes));
  } catch {
    throw refusal(name, 'it is not valid JSON, or is cut off, or needs to be saved as UTF-8');
  }
  const fault = faultIn(json, harmless);
  if (fault) throw refusal(name, fault);
  return json;
}
