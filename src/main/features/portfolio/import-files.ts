import { badInput } from '../../../shared/errors';
import { plural } from '../../../shared/figures';
import { aside, say } from '../../../shared/message';
import {
  REMARK_GROUPS,
  type BrokerFile,
  type Remark,
  type SkippedRow,
  type UnmappedFile,
} from '../../../shared/portfolio/broker-file';
import type { FilePreview, FileRead, GivenFile } from '../../../shared/portfolio/imports';
import { notesOf, type Note, type NoteOf } from '../../../shared/portfolio/notes';
import { readBrokerFile } from '../../portfolio/import';
import { planImport, type PlannedImport } from '../../portfolio/merge/plan-import';
import { shortfallsIn } from '../../portfolio/merge/shortfalls';
import { knownAccounts } from '../../portfolio/reconcile/accounts';
import { asOneHistory } from '../../portfolio/reconcile/history';
import type { Repeat } from '../../portfolio/reconcile/repeats';
import { repeatsAnImport, revisionOf, writeImport } from '../../portfolio/store/imports';
import { readNotes, writeNote } from '../../portfolio/store/notes';
import { readStored, recordsOf, type Stored } from '../../portfolio/store/read-records';
import { recordsOfFile, type Records } from '../../portfolio/store/records';
import { bytesOf } from '../../sources/files/user-file';
import type { Database } from '../../store/database';
import type { JobTools } from './job';

export interface ParsedFile {
  file: GivenFile;
  read: BrokerFile;
  /** A mapping that came with the file, for an import to remember. */
  learnt: NoteOf<'mapping'> | null;
}

export type NeedsMapping = { name: string; unmapped: UnmappedFile };

/** Reads a file with the mapping that came with it, or else one that is remembered. */
export async function readFile(
  file: GivenFile,
  { database, today, progress }: JobTools,
): Promise<ParsedFile | NeedsMapping> {
  const { name, mapping, account, dateOrder, decimal } = file;
  progress(`Reading ${name}`);
  const bytes = bytesOf(file);
  const remembered = notesOf(readNotes(database), 'mapping').map((note) => [note.signature, note.mapping]);
  const mappings = Object.fromEntries(remembered);
  const hints = { dateOrder, decimal };
  const read = await readBrokerFile(bytes, { name, hints, today, account, mapping, mappings });
  if ('signature' in read) return { name, unmapped: read };
  return { file, read, learnt: mapping && read.mapped ? { kind: 'mapping', ...read.mapped } : null };
}

const ROWS_SHOWN = 500;
const SKIPPED_ORDER: SkippedRow['kind'][] = ['to-mend', 'not-handled', 'irrelevant'];

async function readFiles(files: GivenFile[], tools: JobTools): Promise<(ParsedFile | NeedsMapping)[]> {
  const results = [];
  for (const file of files) results.push(await readFile(file, tools));
  return results;
}

function requireMapped(result: ParsedFile | NeedsMapping): ParsedFile {
  if ('read' in result) return result;
  const byCommand = aside(', or with "rostrum portfolio import --map"', { inWindow: '' });
  throw badInput(
    say`${result.name} is in no layout that Rostrum knows (its columns are ${result.unmapped.headings.join(', ')}): map its columns on the Portfolio screen${byCommand}.`,
  );
}

/** How many of the new rows are trades that were typed, or that a file of another kind has. */
function countRepeats({ added }: PlannedImport, repeats: Repeat[]): { count: number; areDoubtful: boolean } {
  const firstNew = added.entry[0]?.id ?? Infinity;
  const found = repeats
    .map(({ kept, dropped, isSure }) => ({
      isSure,
      rows: [...kept, ...dropped].filter(({ id }) => (id ?? 0) >= firstNew).length,
    }))
    .filter(({ rows }) => rows > 0);
  return {
    count: found.reduce((sum, { rows }) => sum + rows, 0),
    areDoubtful: found.some(({ isSure }) => !isSure),
  };
}

function describe(plan: PlannedImport, stored: Stored): FileRead {
  const { file, read, added } = plan;
  const records = recordsOf(stored);
  const history = asOneHistory(records);
  const repeats = countRepeats(plan, history.repeats);
  const fresh = added.entry.length + added.holding.length - repeats.count;
  const known = knownAccounts(records);
  const accounts = read.accounts.flatMap((inFile) => {
    const account = known.find(({ names }) => names.includes(inFile.name));
    if (!account) return [];
    const { name, kind, owner, isConfirmed, described } = account;
    return {
      name,
      kind,
      owner,
      isConfirmed,
      isNew: described.length === 1,
      isNumbered: inFile.number !== undefined,
      isRepeated: plan.repeated.includes(name),
    };
  });
  const restated = accounts.filter(
    ({ name }) =>
      added.holding.some(({ item }) => item.account === name) &&
      stored.holding.some(({ item, files }) => item.account === name && files[0] !== file),
  );
  const contradicted = read.accounts.filter(
    ({ name, kind }) =>
      kind === 'sheltered' && accounts.some((one) => one.name === name && one.kind !== kind),
  );
  const remarks: Remark[] = [
    ...[
      ...restated.map(
        ({ name }) =>
          `Another file also lists the holdings of ${name}, and only the newer one counts. If this file is of another account, import it under that account's name.`,
      ),
      ...contradicted.map(
        ({ name }) => `The file suggests that "${name}" is sheltered, but you have said that it is taxable.`,
      ),
      ...(repeats.areDoubtful
        ? [
            'Some trades look like ones that you already have. They count once until you answer what is to mend.',
          ]
        : []),
    ].map((text): Remark => ({ group: 'money', text })),
    ...read.remarks,
    ...shortfallsIn(file, history.records.entries),
    ...(repeats.count > 0
      ? [
          {
            group: 'other',
            text: `${plural(repeats.count, 'row')} matched trades that you had typed or imported, and will count once.`,
          } as const,
        ]
      : []),
  ].toSorted((a, b) => REMARK_GROUPS.indexOf(a.group) - REMARK_GROUPS.indexOf(b.group));
  const skipped = (kind: SkippedRow['kind']): SkippedRow[] => read.skipped.filter((row) => row.kind === kind);
  return {
    name: file.name,
    layout: read.layout,
    accounts,
    counts: {
      entries: read.entries.length,
      holdings: read.holdings.length,
      added: fresh,
      known: read.entries.length + read.holdings.length - fresh,
      'to-mend': skipped('to-mend').length,
      'not-handled': skipped('not-handled').length,
      irrelevant: skipped('irrelevant').length,
    },
    entries: read.entries.slice(0, ROWS_SHOWN).map(({ entry }) => entry),
    holdings: read.holdings.slice(0, ROWS_SHOWN).map(({ holding }) => holding),
    skipped: SKIPPED_ORDER.flatMap((kind) => skipped(kind).slice(0, ROWS_SHOWN)),
    remarks,
    warnings: remarks.map(({ text }) => text),
    importId: null,
  };
}

export async function previewFiles(files: GivenFile[], tools: JobTools): Promise<FilePreview[]> {
  const results = await readFiles(files, tools);
  const stored = readStored(tools.database);
  return results.map((one) =>
    'read' in one ? describe(planImport(one.file, one.read, stored, tools.today), stored) : one,
  );
}

interface PlannedFile {
  described: FileRead;
  notes: Note[];
  /** Null when the file's rows were all imported before. */
  plan: PlannedImport | null;
}

/** Plans each file against the stored rows and those of the files before it. */
function planFiles(reads: ParsedFile[], stored: Stored, { today, progress }: JobTools): PlannedFile[] {
  return reads.map(({ file, read, learnt }) => {
    progress(`Storing ${file.name}`);
    const accountsBefore = new Map(stored.files.map((earlier) => [earlier, earlier.accounts]));
    const plan = planImport(file, read, stored, today);
    const planned = {
      described: describe(plan, stored),
      notes: [...plan.notes, ...(learnt ? [learnt] : [])],
    };
    if (!repeatsAnImport(plan, stored)) return { ...planned, plan };
    // The next file must not count on an import that will not be made.
    stored.files.pop();
    for (const row of plan.linked) row.files = row.files.slice(0, -1);
    for (const [earlier, accounts] of accountsBefore) earlier.accounts = accounts;
    return { ...planned, plan: null };
  });
}

function writeFile(database: Database, { described, notes, plan }: PlannedFile): FileRead {
  for (const note of notes) writeNote(database, note);
  return { ...described, importId: plan && writeImport(database, plan) };
}

/** Stores all of the files, or none. Planning takes far longer than writing, so it is done before the lock is taken. */
export async function importFiles(files: GivenFile[], tools: JobTools): Promise<FileRead[]> {
  const { database } = tools;
  const reads = (await readFiles(files, tools)).map(requireMapped);
  const empty = reads.find(
    ({ read }) =>
      read.entries.length + read.holdings.length === 0 &&
      read.skipped.every(({ kind }) => kind === 'irrelevant'),
  );
  if (empty) {
    throw badInput(
      `${empty.file.name} has no trade and no holding, so nothing was imported: export the account's history or its positions.`,
    );
  }
  const [revision, stored] = database.transaction(
    () => [revisionOf(database), readStored(database)] as const,
  )();
  const planned = planFiles(reads, stored, tools);
  await tools.beforeLongWrite();
  return database
    .transaction(() => {
      const isOutdated = revisionOf(database) !== revision;
      const current = isOutdated ? planFiles(reads, readStored(database), tools) : planned;
      return current.map((file) => writeFile(database, file));
    })
    .immediate();
}

/** One file in place of the stored rows. What is known of its accounts, and the user's notes, still apply. */
export async function recordsOfGiven(
  given: GivenFile,
  tools: JobTools,
): Promise<{ records: Records; warnings: string[] }> {
  const { read: asGiven } = requireMapped(await readFile(given, tools));
  const stored = readStored(tools.database);
  const { read } = planImport(given, asGiven, stored, tools.today);
  const known = knownAccounts(recordsOf(stored));
  const accounts = read.accounts.map((account) => {
    const { kind, owner } = known.find(({ names }) => names.includes(account.name)) ?? account;
    return { ...account, kind, owner, mayBe: [] };
  });
  return {
    records: recordsOfFile(given.name, { ...read, accounts }, stored.notes, tools.today),
    warnings: asGiven.remarks.map(({ text }) => text),
  };
}
