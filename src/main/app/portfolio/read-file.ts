import type { BrokerFile, UnmappedFile } from '../../../shared/portfolio/broker-file';
import type { GivenFile } from '../../../shared/portfolio/imports';
import { notesOf, type NoteOf } from '../../../shared/portfolio/notes';
import { readBrokerFile } from '../../portfolio/import';
import { readNotes } from '../../portfolio/store/notes';
import type { JobTools } from './job';

export interface Read {
  file: GivenFile;
  read: BrokerFile;
  /** A mapping that came with the file, for an import to remember. */
  learnt: NoteOf<'mapping'> | null;
}

export type Unread = { name: string; unmapped: UnmappedFile };

/** Reads a file with the mapping that came with it, or else one that is remembered. */
export async function readFile(
  file: GivenFile,
  { database, today, progress }: JobTools,
): Promise<Read | Unread> {
  const { name, base64, mapping, account, dateOrder, decimal } = file;
  progress(`Reading ${name}`);
  const bytes = Buffer.from(base64, 'base64');
  const remembered = notesOf(readNotes(database), 'mapping').map((note) => [note.signature, note.mapping]);
  const mappings = Object.fromEntries(remembered);
  const hints = { dateOrder, decimal };
  const read = await readBrokerFile(bytes, { name, hints, today, account, mapping, mappings });
  if ('signature' in read) return { name, unmapped: read };
  return { file, read, learnt: mapping && read.mapped ? { kind: 'mapping', ...read.mapped } : null };
}
