import { badInput } from '../../../shared/errors';
import type { GivenFile } from '../../../shared/portfolio/imports';
import type { BrokerFile, SkippedRow, UnmappedFile } from '../../../shared/portfolio/broker-file';
import { notesOf, type Note } from '../../../shared/portfolio/notes';
import type { FileOutcome, FileRead } from '../../../shared/portfolio/imports';
import { readKnown, writeImport, type Known } from '../../portfolio/store/imports';
import { readNotes, writeNote } from '../../portfolio/store/notes';
import { keyedRows, recordsOfFile, type KeyedRow, type Records } from '../../portfolio/store/records';
import type { JobTools } from './job';
import { readFile as readGiven } from './read-file';

const ROWS_SHOWN = 500;
const SKIPPED_ORDER: SkippedRow['kind'][] = ['to-mend', 'not-handled', 'irrelevant'];

interface Read {
  name: string;
  read: BrokerFile;
  rows: KeyedRow[];
  /** What was taken for granted about its accounts. */
  presumptions: string[];
  /** A mapping that came with the file. */
  learnt: { signature: string; mapping: NonNullable<GivenFile['mapping']> } | null;
}
type Unread = { name: string; unmapped: UnmappedFile };

/** An IRA's or an ISA's export can look like any other, and its losses save no tax. */
function presumptionsOf({ accounts }: BrokerFile, notes: Note[]): string[] {
  const described = notesOf(notes, 'account').map(({ account }) => account.name);
  return accounts
    .filter(({ namedBy }) => namedBy === 'default')
    .map(({ name }) => name)
    .filter((name) => !described.includes(name))
    .map(
      (name) =>
        `The file names no account, so it is read as your taxable account "${name}". If it is an IRA, an ISA or the like, give it a name that says so, in the preview or with --account "${name} IRA"; undo the import first if it is stored.`,
    );
}

async function readFile(file: GivenFile, tools: JobTools): Promise<Read | Unread> {
  const one = await readGiven(file, tools);
  if ('unmapped' in one) return one;
  return {
    ...one,
    name: file.name,
    rows: keyedRows(one.read),
    presumptions: presumptionsOf(one.read, readNotes(tools.database)),
  };
}

async function readFiles(files: GivenFile[], tools: JobTools): Promise<(Read | Unread)[]> {
  const results = [];
  for (const file of files) results.push(await readFile(file, tools));
  return results;
}

function requireMapped(result: Read | Unread): Read {
  if ('read' in result) return result;
  throw badInput(
    `${result.name} is in no layout that Rostrum knows (its columns are ${result.unmapped.headings.join(', ')}): map its columns on the Portfolio screen, or with "rostrum portfolio import --map".`,
  );
}

/** Adds the file to `known`, so that a later file of the same batch is counted against this one. */
function describe({ name, read, rows, presumptions }: Read, known: Known): FileRead {
  const usable = rows.filter(({ kind }) => kind !== 'skipped');
  const added = usable.filter(({ key }) => !known.keys.has(key)).length;
  for (const { key } of usable) known.keys.add(key);
  const accounts = [...new Set(read.holdings.map(({ holding }) => holding.account))];
  const restated = added === 0 ? [] : accounts.filter((account) => known.withHoldings.has(account));
  for (const account of accounts) known.withHoldings.add(account);
  const skipped = (kind: SkippedRow['kind']): SkippedRow[] => read.skipped.filter((row) => row.kind === kind);
  return {
    name,
    layout: read.layout,
    accounts: read.accounts,
    counts: {
      entries: read.entries.length,
      holdings: read.holdings.length,
      added,
      known: usable.length - added,
      'to-mend': skipped('to-mend').length,
      'not-handled': skipped('not-handled').length,
      irrelevant: skipped('irrelevant').length,
    },
    entries: read.entries.slice(0, ROWS_SHOWN).map(({ entry }) => entry),
    holdings: read.holdings.slice(0, ROWS_SHOWN).map(({ holding }) => holding),
    skipped: SKIPPED_ORDER.flatMap((kind) => skipped(kind).slice(0, ROWS_SHOWN)),
    remarks: read.remarks,
    warnings: [
      ...restated.map(
        (account) =>
          `Another file also lists the holdings of ${account}, and only the newer one counts. If this file is of another account, import it under that account's name.`,
      ),
      ...read.remarks.map(({ text }) => text),
      ...presumptions,
    ],
    importId: null,
  };
}

export async function previewFiles(files: GivenFile[], tools: JobTools): Promise<FileOutcome[]> {
  const results = await readFiles(files, tools);
  const known = readKnown(tools.database);
  return results.map((result) => ('read' in result ? describe(result, known) : result));
}

/** Stores all of the files, or none. */
export async function importFiles(files: GivenFile[], tools: JobTools): Promise<FileRead[]> {
  const { database, today, progress } = tools;
  const reads = (await readFiles(files, tools)).map(requireMapped);
  const empty = reads.find(({ rows }) => rows.length === 0);
  if (empty) {
    throw badInput(
      `${empty.name} has no trade and no holding, so nothing was imported: export the account's history or its positions.`,
    );
  }
  return database
    .transaction(() => {
      const known = readKnown(database);
      return reads.map((one) => {
        progress(`Storing ${one.name}`);
        if (one.learnt) writeNote(database, { kind: 'mapping', ...one.learnt });
        return { ...describe(one, known), importId: writeImport(database, one, today) };
      });
    })
    .immediate();
}

/** One file in place of the stored rows. The user's notes still apply. */
export async function recordsOfGiven(
  file: GivenFile,
  tools: JobTools,
): Promise<{ records: Records; warnings: string[]; presumptions: string[] }> {
  const { name, read, presumptions } = requireMapped(await readFile(file, tools));
  return {
    records: recordsOfFile(name, read, readNotes(tools.database), tools.today),
    warnings: read.remarks.map(({ text }) => text),
    presumptions,
  };
}
