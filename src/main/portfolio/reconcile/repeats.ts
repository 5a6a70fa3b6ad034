import type { Decimal } from 'decimal.js';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { Mend } from '../../../shared/portfolio/mend';
import { notesOf, type Note } from '../../../shared/portfolio/notes';
import { formatDecimal } from '../../../shared/figures';
import { eventOf } from '../store/identity';
import type { EntryRecord } from '../store/records';
import { addDays } from '../tax/days';
import { Exact, least, portion, sum, ZERO } from '../tax/money';
import { knownTotal } from './arithmetic';
import { identified } from './mends';

/** A trade may be typed under the day of its plan, or of its settlement. */
const NEAR_DAYS = 5;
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

const sizeOf = ({ entry }: EntryRecord): Decimal => new Exact('quantity' in entry ? entry.quantity : 1);
const sizeOfAll = (rows: EntryRecord[]): Decimal => sum(rows.map(sizeOf));
const moneyOf = ({ entry }: EntryRecord): string | null =>
  'amount' in entry ? entry.amount : 'cost' in entry ? entry.cost : null;
const dateOf = (rows: EntryRecord[]): string => rows[0]?.entry.date ?? '';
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

/** Whether rows of the same quantity are one trade. Null when they are surely two. */
function certainty(dropped: EntryRecord[], kept: EntryRecord[]): 'sure' | 'doubtful' | null {
  const isSameDay = dateOf(dropped) === dateOf(kept);
  if (dropped[0]?.file) return isSameDay && amountsAgree(dropped, kept, FILED_SLACK) ? 'sure' : null;
  // Who types a trade beside one that is already listed most likely means another.
  if (firstId(kept) < firstId(dropped))
    return isSameDay && amountsAgree(dropped, kept, FILED_SLACK) ? 'doubtful' : null;
  return amountsAgree(dropped, kept, TYPED_SLACK) && dateOf(kept) >= dateOf(dropped) ? 'sure' : 'doubtful';
}

/** The rows of one source, by day, that no repeat has claimed yet. */
class Unclaimed {
  readonly days: Map<string, EntryRecord[]>;

  constructor(rows: EntryRecord[]) {
    this.days = Map.groupBy(rows, ({ entry }) => entry.date);
  }

  on(day: string): EntryRecord[] {
    return this.days.get(day) ?? [];
  }

  claim(rows: EntryRecord[]): void {
    const [day, taken] = [dateOf(rows), new Set(rows)];
    this.days.set(
      day,
      this.on(day).filter((row) => !taken.has(row)),
    );
  }
}

/** The same day first, and then ever further off. */
const OFFSETS = [0, ...Array.from({ length: NEAR_DAYS }, (_, at) => [at + 1, -at - 1]).flat()];

/** The trades of `lesser` that `better` has too. Both are rows of one event in one account. */
function repeatsBetween(better: EntryRecord[], lesser: EntryRecord[]): Repeat[] {
  const [keepable, droppable] = [new Unclaimed(better), new Unclaimed(lesser)];
  const repeats: Repeat[] = [];
  const note = (kept: EntryRecord[], dropped: EntryRecord[], isSure: boolean): void => {
    keepable.claim(kept);
    droppable.claim(dropped);
    repeats.push({ kept, dropped, isSure });
  };
  function match(dropped: EntryRecord[], day: string, wanted: 'sure' | 'doubtful'): boolean {
    const fills = keepable.on(day).filter(({ file }) => file !== dropped[0]?.file);
    for (const run of runsOf(sizeOfAll(dropped), fills)) {
      if (certainty(dropped, run) !== wanted) continue;
      note(run, dropped, wanted === 'sure');
      return true;
    }
    return false;
  }

  const isTyped = lesser[0]?.file === null;
  for (const offset of isTyped ? OFFSETS : [0]) {
    for (const wanted of isTyped ? (['sure', 'doubtful'] as const) : (['sure'] as const)) {
      for (const [day, rows] of droppable.days) {
        const other = offset === 0 ? day : addDays(day, offset);
        if (rows.length === 0 || keepable.on(other).length === 0) continue;
        if (!match(rows, other, wanted) && rows.length > 1)
          for (const row of rows) match([row], other, wanted);
      }
    }
  }
  // An order may have been filled in part, or placed for more than was typed.
  for (const [day, rows] of isTyped ? droppable.days : []) {
    if (rows.length === 0) continue;
    const later = OFFSETS.filter((offset) => offset >= 0)
      .map((offset) => keepable.on(addDays(day, offset)).filter(({ id }) => (id ?? 0) > firstId(rows)))
      .find((fills) => fills.length > 0);
    if (later) note(later, rows, false);
  }
  return repeats;
}

/**
 * One kind of export describes a trade in one way, so an import already knows its repeats. Typing, another kind of
 * report and another name for the account each make a source of their own.
 */
function sourceOf({ entry, file }: EntryRecord, storedAs: string): string {
  return file ? `${file.layout} ${entry.time === undefined} ${storedAs}` : '';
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
  // The lots already take a split that is recorded twice only once.
  const open = rows.filter(({ id, entry }) => answers.get(id) !== false && !('change' in entry));
  return [...Map.groupBy(open, ({ entry }) => `${entry.account}\n${eventOf(entry)}`).values()]
    .flatMap((alike) => {
      const sources = [...Map.groupBy(alike, (row) => sourceOf(row, storedAs(row))).values()];
      // The broker's figures come before typed ones, and an earlier file's, which may have been edited, before a later one's.
      const [first = [], ...others] = sources.sort((a, b) => Number(!a[0]?.file) - Number(!b[0]?.file));
      let standing = first;
      return others.flatMap((source) => {
        const repeats = repeatsBetween(standing, source);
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

function partOf(entry: Entry & { type: 'sell' }, quantity: Decimal): Entry & { type: 'sell' } {
  const part = (amount: string): string =>
    portion(new Exact(amount), quantity, new Exact(entry.quantity)).toFixed();
  const { amount, fee } = entry;
  return {
    ...entry,
    quantity: quantity.toFixed(),
    amount: amount && part(amount),
    ...(fee && { fee: part(fee) }),
  };
}

/** The broker's fills, cut along the lots that the user named. */
function withNamedLots(fills: EntryRecord[], named: EntryRecord[]): EntryRecord[] {
  const lots = named.map((row) => ({
    left: sizeOf(row),
    lotDate: row.entry.type === 'sell' ? row.entry.lotDate : undefined,
  }));
  return fills.flatMap((fill) => {
    const { entry } = fill;
    if (entry.type !== 'sell' || entry.lotDate) return fill;
    const parts: Entry[] = [];
    let left = sizeOf(fill);
    for (const lot of lots) {
      const quantity = least(left, lot.left);
      if (quantity.gt(0)) parts.push({ ...partOf(entry, quantity), lotDate: lot.lotDate });
      [left, lot.left] = [left.minus(quantity), lot.left.minus(quantity)];
    }
    if (left.gt(0)) parts.push(partOf(entry, left));
    return parts.map((part) => ({ ...fill, entry: part }));
  });
}

/** The better figures, with whatever only the other rows know. */
function joined({ kept, dropped }: Repeat): EntryRecord[] {
  const lacksMoney = (rows: EntryRecord[]): boolean => rows.some((row) => moneyOf(row) === null);
  if (lacksMoney(kept) && !lacksMoney(dropped) && sizeOfAll(kept).eq(sizeOfAll(dropped))) return dropped;
  if (dropped.some(({ entry }) => 'lotDate' in entry)) return withNamedLots(kept, dropped);
  const [fmv2018] = dropped.flatMap(({ entry }) => (entry.type === 'buy' && entry.fmv2018) || []);
  return fmv2018 ? kept.map((row) => ({ ...row, entry: { fmv2018, ...row.entry } })) : kept;
}

export function withoutRepeats(rows: EntryRecord[], repeats: Repeat[]): EntryRecord[] {
  if (repeats.length === 0) return rows;
  const changed = new Map<EntryRecord, EntryRecord[]>();
  for (const repeat of repeats) {
    const [first] = repeat.kept;
    const result = joined(repeat);
    for (const row of repeat.dropped) changed.set(row, []);
    if (!first || result === repeat.kept) continue;
    for (const row of repeat.kept) changed.set(row, row === first ? result : []);
  }
  return rows.flatMap((row) => changed.get(row) ?? row);
}

export const droppedRows = (repeats: Repeat[]): number[] =>
  repeats.flatMap(({ dropped }) => dropped.flatMap(({ id }) => id ?? []));

export function repeatQuestions(repeats: Repeat[]): Mend[] {
  const told = (rows: EntryRecord[]): string =>
    `${formatDecimal(sizeOfAll(rows).toFixed())} on ${dateOf(rows)}`;
  return repeats.flatMap(({ kept, dropped, isSure }) => {
    if (isSure || !dropped[0]) return [];
    const { type, symbol, account, date } = dropped[0].entry;
    const rowIds = dropped.flatMap(({ id }) => id ?? []);
    return {
      ...identified('repeat', rowIds),
      kind: 'repeat',
      symbol,
      account,
      date,
      rowIds,
      message: `You typed a ${type} of ${symbol}, ${told(dropped)}, and ${kept[0]?.file?.name} has one of ${told(kept)}. Are they one trade? Until you say, only the file's counts.`,
    };
  });
}
