import { Decimal, knownTotal, sum, ZERO } from '../../../shared/decimal';
import { OWN_TABLE } from '../../../shared/portfolio/broker-file';
import { notesOf, type Note } from '../../../shared/portfolio/notes';
import { eventOf } from '../store/identity';
import type { EntryRecord, SourceFile } from '../store/records';
import { addDays, daysBetween } from '../../platform/days';

/** A trade may be typed under the day of its plan, or of its settlement. */
export const NEAR_DAYS = 5;
/** One that was typed with no date has the day of its typing, which may be this much later. */
const LATE_DAYS = 30;
/** How far a typed amount may be from the broker's. Two files differ by no more than the fees. */
const TYPED_SLACK = 0.1;
const FILED_SLACK = 0.01;

/** One trade that two sources describe, each in any number of rows. */
export interface Repeat {
  /** The rows whose figures count. */
  kept: EntryRecord[];
  dropped: EntryRecord[];
  isSure: boolean;
}

export const sizeOf = ({ entry }: Pick<EntryRecord, 'entry'>): Decimal =>
  new Decimal('quantity' in entry ? entry.quantity : 1);
export const sizeOfAll = (rows: Pick<EntryRecord, 'entry'>[]): Decimal => sum(rows.map(sizeOf));
export const moneyOf = ({ entry }: EntryRecord): string | null =>
  'amount' in entry ? entry.amount : 'cost' in entry ? entry.cost : null;
export const dateOf = (rows: EntryRecord[]): string => rows[0]?.entry.date ?? '';
const firstId = (rows: EntryRecord[]): number => rows[0]?.id ?? 0;

/** True where they can't be compared. */
function amountsAgree(a: EntryRecord[], b: EntryRecord[], slack: number): boolean {
  const [one, other] = [a, b].map((rows) => knownTotal(rows.map(moneyOf)));
  const currencies = new Set([a, b].flatMap((rows) => rows[0]?.entry.currency ?? []));
  return !one || !other || currencies.size > 1 || one.minus(other).abs().lte(other.abs().times(slack));
}

/** The runs of consecutive fills that add up to a quantity. */
function* runsOf(quantity: Decimal, fills: EntryRecord[]): Generator<EntryRecord[]> {
  let [start, size] = [0, ZERO];
  for (const [end, fill] of fills.entries()) {
    size = size.plus(sizeOf(fill));
    while (size.gt(quantity)) size = size.minus(sizeOf(fills[start++] ?? fill));
    if (size.eq(quantity) && start <= end) yield fills.slice(start, end + 1);
  }
}

export const isByHand = ({ file }: EntryRecord): boolean => !file || file.layout === OWN_TABLE;

/** Two sources' rows of the same quantity, with amounts that differ only by the fees. */
export const isExact = ({ kept, dropped }: Repeat): boolean =>
  sizeOfAll(kept).eq(sizeOfAll(dropped)) && amountsAgree(dropped, kept, FILED_SLACK);

type FirstDays = Map<SourceFile | null, string>;

/** Whether rows of the same quantity are one trade. Null when they are surely different trades. */
function certainty(
  dropped: EntryRecord[],
  kept: EntryRecord[],
  firstDays: FirstDays,
): 'sure' | 'doubtful' | null {
  const [[own], [other]] = [dropped, kept];
  if (!own || !other) return null;
  const days = daysBetween(own.entry.date, other.entry.date);
  const isClose = amountsAgree(dropped, kept, FILED_SLACK);
  if (!isByHand(own)) return days === 0 && isClose ? 'sure' : null;
  const isNear = isClose || amountsAgree(dropped, kept, TYPED_SLACK);
  if (own.file && isByHand(other)) {
    const times = new Set([own, other].flatMap(({ entry }) => entry.time?.slice(0, 5) ?? []));
    if (days !== 0 || times.size > 1) return null;
    if (amountsAgree(dropped, kept, 0)) return 'sure';
    return isNear && own.file.name === other.file?.name ? 'doubtful' : null;
  }
  if (own.file) return days === 0 && isClose ? 'sure' : isNear ? 'doubtful' : null;
  // A trade typed after its twin was imported is most likely a second trade, unless it was typed to name a lot.
  if (firstId(kept) < firstId(dropped)) {
    if (days !== 0 || !isNear) return null;
    return 'order' in own.entry || (isClose && 'lotDate' in own.entry) ? 'sure' : 'doubtful';
  }
  if (days < -NEAR_DAYS) return isClose ? 'doubtful' : null;
  // A file that begins after the typed day can't show that there was no trade on it.
  const isCovered = days <= 1 || (firstDays.get(other.file) ?? '') <= own.entry.date;
  return isNear && days >= 0 && isCovered ? 'sure' : 'doubtful';
}

/** The rows of one source, by day, that are not yet matched as a repeat. */
class UnmatchedRows {
  readonly days: Map<string, EntryRecord[]>;

  constructor(rows: EntryRecord[]) {
    this.days = Map.groupBy(rows, ({ entry }) => entry.date);
  }

  on(day: string): EntryRecord[] {
    return this.days.get(day) ?? [];
  }

  claim(rows: EntryRecord[]): void {
    const taken = new Set(rows);
    for (const day of new Set(rows.map(({ entry }) => entry.date)))
      this.days.set(
        day,
        this.on(day).filter((row) => !taken.has(row)),
      );
  }
}

/** The same day first, and then ever further off. */
const OFFSETS = [
  0,
  ...Array.from({ length: LATE_DAYS }, (_, at) => (at < NEAR_DAYS ? [at + 1, -at - 1] : -at - 1)).flat(),
];

/** The trades of `lesser` that `better` has too. Both are rows of one event in one account. */
function repeatsBetween(better: EntryRecord[], lesser: EntryRecord[], firstDays: FirstDays): Repeat[] {
  const [keepable, droppable] = [new UnmatchedRows(better), new UnmatchedRows(lesser)];
  const repeats: Repeat[] = [];
  const note = (kept: EntryRecord[], dropped: EntryRecord[], isSure: boolean): void => {
    keepable.claim(kept);
    droppable.claim(dropped);
    repeats.push({ kept, dropped, isSure });
  };
  function match(dropped: EntryRecord[], fills: EntryRecord[], wanted: 'sure' | 'doubtful'): boolean {
    for (const run of runsOf(
      sizeOfAll(dropped),
      fills.filter(({ file }) => file !== dropped[0]?.file),
    )) {
      if (certainty(dropped, run, firstDays) !== wanted) continue;
      note(run, dropped, wanted === 'sure');
      return true;
    }
    return false;
  }

  const isTyped = lesser[0]?.file === null;
  const isTable = lesser.every(isByHand) && !better.every(isByHand);
  const reach = isTyped ? LATE_DAYS : isTable ? NEAR_DAYS : 0;
  for (const offset of OFFSETS.filter((days) => Math.abs(days) <= reach)) {
    for (const wanted of ['sure', 'doubtful'] as const) {
      for (const [day, rows] of droppable.days) {
        if (rows.length === 0) continue;
        const other = offset === 0 ? day : addDays(day, offset);
        if (keepable.on(other).length === 0 || match(rows, keepable.on(other), wanted) || rows.length === 1)
          continue;
        for (const row of rows) match([row], keepable.on(other), wanted);
      }
    }
  }
  // An order may have been filled over several days, or in part, or placed for more than was typed.
  for (const [day, rows] of isTyped ? droppable.days : []) {
    if (rows.length === 0) continue;
    const later = OFFSETS.filter((offset) => offset >= 0)
      .map((offset) => keepable.on(addDays(day, offset)).filter(({ id }) => (id ?? 0) > firstId(rows)))
      .filter((fills) => fills.length > 0);
    if (later[0] && !match(rows, later.flat(), 'sure')) note(later[0], rows, false);
  }
  return repeats;
}

/**
 * One kind of export describes a trade in one way, so an import already knows its repeats. Typing, each table of the
 * user's own, another kind of report and another name for the account each make a source of their own.
 */
function sourceOf({ entry, file }: EntryRecord, storedAs: string): string {
  return file
    ? `${file.layout === OWN_TABLE ? file.id : file.layout} ${entry.time === undefined} ${storedAs}`
    : '';
}

/** Whose figures count: the broker's, then those of the user's newest table, and then the typed ones. */
function rankOf([row]: EntryRecord[]): number {
  if (!row?.file) return 4;
  return isByHand(row) ? 2 + 1 / (row.file.id + 1) : Number(row.file.isEarly);
}

/** `storedAs` gives the account that a row was stored under, before any merge. */
export function findRepeats(
  rows: EntryRecord[],
  storedAs: (row: EntryRecord) => string,
  notes: readonly Note[],
): Repeat[] {
  if (rows.every(({ file }) => file === rows[0]?.file)) return [];
  const answers = new Map<number | null, boolean>(
    notesOf(notes, 'repeat').map(({ rowId, isRepeat }) => [rowId, isRepeat]),
  );
  const firstDays: FirstDays = new Map();
  for (const { file, entry } of rows)
    if (entry.date <= (firstDays.get(file) ?? entry.date)) firstDays.set(file, entry.date);
  // The lots already take a split that is recorded twice only once.
  const open = rows.filter(({ id, entry }) => answers.get(id) !== false && !('change' in entry));
  return [...Map.groupBy(open, ({ entry }) => `${entry.account}\n${eventOf(entry)}`).values()]
    .flatMap((alike) => {
      const sources = [...Map.groupBy(alike, (row) => sourceOf(row, storedAs(row))).values()];
      const [first = [], ...others] = sources.sort((a, b) => rankOf(a) - rankOf(b));
      let standing = first;
      return others.flatMap((source) => {
        const repeats = repeatsBetween(standing, source, firstDays);
        const dropped = new Set(repeats.flatMap((repeat) => repeat.dropped));
        standing = standing.concat(source.filter((row) => !dropped.has(row)));
        return repeats;
      });
    })
    .map((repeat) => ({
      ...repeat,
      isSure: repeat.isSure || repeat.dropped.every(({ id }) => answers.get(id)),
    }));
}
