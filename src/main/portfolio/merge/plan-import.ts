import { badInput } from '../../../shared/errors';
import { plural } from '../../../shared/figures';
import { advised, aside } from '../../../shared/message';
import type { BrokerFile, Remark } from '../../../shared/portfolio/broker-file';
import type { GivenFile } from '../../../shared/portfolio/imports';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { Note } from '../../../shared/portfolio/notes';
import { knownAccounts, mergedNames, sameAccountId } from '../reconcile/accounts';
import { identityOf } from '../store/identity';
import type { ImportPlan } from '../store/imports';
import { recordsOf, ROW_KINDS, type AnyRow, type Row, type Stored } from '../store/read-records';
import { keptSkipped, sourceFileOf, type SourceFile } from '../store/records';
import { outdatedRows } from './outdated-rows';
import { twinsOf } from './overlap';
import { kindSaid, placeAccounts, type Placement } from './place-accounts';

export interface PlannedImport extends ImportPlan {
  /** Under the stored names of its accounts, and with what the placing of them has to say. */
  read: BrokerFile;
  /** What the user said along with the file. */
  notes: Note[];
  /** The accounts that the file was placed in only because it repeats their rows. */
  repeated: string[];
}

/** The file under the names that its accounts are stored by. */
function withAccounts(read: BrokerFile, placements: Map<string, Placement>): BrokerFile {
  const accounts = [...placements.values()].map(({ account }) => account);
  if ([...placements].every(([name, { account }]) => name === account.name)) return { ...read, accounts };
  const placed = <Item extends { account: string | null }>(item: Item): Item => ({
    ...item,
    account: placements.get(item.account ?? '')?.account.name ?? item.account,
  });
  return {
    ...read,
    accounts,
    entries: read.entries.map((one) => ({ ...one, entry: placed(one.entry) })),
    holdings: read.holdings.map((one) => ({ ...one, holding: placed(one.holding) })),
    skipped: read.skipped.map(placed),
  };
}

function correct(row: Row<object>, change: object): void {
  const isEdited = row.item !== row.asRead;
  row.asRead = { ...row.asRead, ...change };
  row.item = isEdited ? { ...row.item, ...change } : row.asRead;
}

/** Gives the rows of the claimed imports to the account. Typed trades follow when no import is left behind. */
function claim(stored: Stored, { account, claims }: Placement): AnyRow[] {
  if (!claims) return [];
  const rows = ROW_KINDS.flatMap((kind): AnyRow[] => stored[kind]).filter(
    ({ item }) => item.account === claims.from,
  );
  const isClaimed = ({ files }: AnyRow): boolean => files.some((file) => claims.files.includes(file));
  const moved = rows.every((row) => row.files.length === 0 || isClaimed(row)) ? rows : rows.filter(isClaimed);
  for (const row of moved) correct(row, { account: account.name });
  for (const file of claims.files)
    file.accounts = file.accounts.map((one) => (one.name === claims.from ? account : one));
  return moved;
}

function remarkOn([inFile, { account, claims, repeats }]: [string, Placement], given: GivenFile): Remark[] {
  const say = (text: string): Remark[] => [{ group: 'money', text }];
  const { name, mayBe = [] } = account;
  if (claims) {
    const files = claims.files.map((file) => file.name).join(', ');
    return say(`The rows of ${files} were stored under "${claims.from}", and move to "${name}".`);
  }
  if (repeats) {
    return say(
      `The file repeats what "${name}" already has, so it is read as that account and not as "${given.account ?? inFile}".`,
    );
  }
  if (mayBe.length > 0) {
    return say(
      `Is this another account than "${mayBe.join('" or "')}"? The file does not say, so it is kept apart as "${name}", and out of the plan, until you answer.`,
    );
  }
  const isOverruled =
    given.account && account.namedBy === 'user' && given.account.toLowerCase() !== name.toLowerCase();
  return isOverruled ? say(`By its number, the file is of "${name}" and not of "${given.account}".`) : [];
}

function notesWith(given: GivenFile, placements: Map<string, Placement>, stored: Stored): Note[] {
  const { name, kind, separate } = given;
  if (typeof kind === 'string' && placements.size > 1) {
    const cure = aside('import it without --kind, and give each its kind with "rostrum portfolio account"', {
      inWindow: 'give each its kind on the Portfolio screen',
    });
    throw badInput(advised(`${name} has several accounts`, cure));
  }
  const known = knownAccounts(recordsOf(stored));
  return [...placements].flatMap(([inFile, { account }]): Note[] => {
    const same = known.find(({ names }) => names.includes(account.name));
    const said = kindSaid(given, account.name) ?? (same ? undefined : kindSaid(given, inFile));
    const { name: stands, owner } = same ?? account;
    const others = separate ? known.filter((other) => other !== same) : [];
    return [
      ...(said ? [{ kind: 'account', account: { name: stands, kind: said, owner } } as const] : []),
      ...others.map(
        (other) => ({ kind: 'dismissal', mendId: sameAccountId(stands, other.name).id }) as const,
      ),
    ];
  });
}

/** Where the user mended an early reading of an event by hand, the new reading must not count as well. */
function withMendedTwins(
  entries: Entry[],
  twins: (Row<Entry> | undefined)[],
  stored: Stored,
): (Row<Entry> | undefined)[] {
  const found = new Set(twins);
  const mended = stored.entry.filter(
    (row) => row.item !== row.asRead && !row.removed && row.files.at(-1)?.isEarly && !found.has(row),
  );
  if (mended.length === 0) return twins;
  const unmatched = entries.filter((_, at) => !twins[at]);
  const placeOf = (entry: Entry): string =>
    `${entry.account} ${entry.date} ${entry.symbol} ${'quantity' in entry && entry.quantity}`;
  const late = twinsOf(unmatched, mended, placeOf).values();
  return twins.map((twin) => twin ?? late.next().value);
}

/** Works out what a file adds, and changes `stored` to match, so that the next file of a batch is counted against this one. */
export function planImport(
  given: GivenFile,
  asGiven: BrokerFile,
  stored: Stored,
  today: string,
): PlannedImport {
  const placements = placeAccounts(asGiven, stored, given);
  const read = withAccounts(asGiven, placements);
  const notes = notesWith(given, placements, stored);
  const corrected = new Set([...placements.values()].flatMap((placement) => claim(stored, placement)));

  const rootOf = mergedNames(stored.notes);
  const roots = new Set(read.accounts.map(({ name }) => rootOf(name)));
  const own = <Item extends { account: string | null }>(rows: Row<Item>[]): Row<Item>[] =>
    rows.filter(
      ({ asRead, files }) => files.length > 0 && (!asRead.account || roots.has(rootOf(asRead.account))),
    );
  const inAccount =
    <Item extends { account: string | null }>(identity: (item: Item) => string) =>
    (item: Item): string =>
      `${rootOf(item.account ?? '')}\n${identity(item)}`;
  const entries = read.entries.map(({ entry }) => entry);
  const holdings = read.holdings.map(({ holding }) => holding);
  const skipped = keptSkipped(read);
  const twins = {
    entry: withMendedTwins(
      entries,
      twinsOf(entries, own(stored.entry), inAccount<Entry>(identityOf)),
      stored,
    ),
    holding: twinsOf(holdings, own(stored.holding), inAccount<(typeof holdings)[number]>(identityOf)),
    skipped: twinsOf(
      skipped.map(({ row }) => row),
      own(stored.skipped),
      inAccount(({ kind, text }) => `${kind} ${text}`),
    ),
  };
  for (const [at, row] of twins.entry.entries()) {
    const currency = entries[at]?.currency;
    if (!row || !currency || row.asRead.currency !== null || row.item !== row.asRead) continue;
    correct(row, { currency });
    corrected.add(row);
  }
  const linked = new Set(
    ROW_KINDS.flatMap((kind): (AnyRow | undefined)[] => twins[kind]).filter((row) => row !== undefined),
  );
  const fresh = entries.filter((_, at) => !twins.entry[at]);
  const replaced = outdatedRows(given.name, read, stored, { linked, fresh });

  const file: SourceFile = sourceFileOf((stored.files.at(-1)?.id ?? 0) + 1, given.name, read, today);
  const files = [file];
  let id = Math.max(...ROW_KINDS.map((kind) => stored[kind].at(-1)?.id ?? 0));
  const newRow = <Item>(item: Item, key: string | null = null): Row<Item> => ({
    id: ++id,
    key,
    asRead: item,
    item,
    removed: false,
    files,
  });
  const added = {
    entry: fresh.map((entry) => newRow(entry)),
    holding: holdings.filter((_, at) => !twins.holding[at]).map((holding) => newRow(holding)),
    skipped: skipped.filter((_, at) => !twins.skipped[at]).map(({ row, key }) => newRow(row, key)),
  };
  for (const row of linked) row.files = [...row.files, file];
  for (const row of replaced) row.removed = true;
  stored.files.push(file);
  stored.entry = stored.entry.concat(added.entry);
  stored.holding = stored.holding.concat(added.holding);
  stored.skipped = stored.skipped.concat(added.skipped);
  stored.notes = [...stored.notes, ...notes];

  const remarks = [...placements].flatMap((placement) => remarkOn(placement, given));
  if (replaced.length > 0) {
    const text = `This replaces ${plural(replaced.length, 'row')} that an earlier import read in another way, or that the file no longer has. If you made up for that by changing a cost, restore the cost.`;
    remarks.push({ group: 'money', text });
  }
  return {
    file,
    read: { ...read, remarks: [...remarks, ...read.remarks] },
    notes,
    repeated: [...placements.values()].flatMap(({ repeats }) => repeats?.name ?? []),
    added,
    linked: [...linked],
    corrected: [...corrected],
    replaced,
    renamed: [...placements.values()].flatMap(({ claims }) => claims?.files ?? []),
  };
}
