import { plural } from '../../../shared/figures';
import { findAccount } from '../../../shared/portfolio/accounts';
import type { Mend } from '../../../shared/portfolio/mend';
import type { Note } from '../../../shared/portfolio/notes';
import { isWithin, spanOf } from '../merge/overlap';
import type { EntryRecord, Records } from '../store/records';
import { addDays } from '../../platform/days';
import {
  knownAccounts,
  mayBeOneAccount,
  mergedNames,
  sameAccountQuestion,
  type KnownAccount,
} from './accounts';
import { findRepeats, isByHand, isExact, NEAR_DAYS, type Repeat } from './repeats';
import { repeatQuestions, withoutRepeats } from './without-repeats';
import { withOneSymbolEach } from './securities';

export interface History {
  /** Each account under one name, each security under one symbol, and each trade once. */
  records: Records;
  accounts: KnownAccount[];
  repeats: Repeat[];
  questions: Mend[];
}

function inAccount<Item extends { account: string }>(item: Item, account: string): Item {
  return account === item.account ? item : { ...item, account };
}

/** Puts every row under the name that its account goes by, and finds the trades that are then there twice. */
function merged(records: Records): { records: Records; repeats: Repeat[] } {
  const rootOf = mergedNames(records.notes);
  const storedAs = new Map<EntryRecord, string>();
  const entries = records.entries.map((row) => {
    const entry = inAccount(row.entry, rootOf(row.entry.account));
    if (entry === row.entry) return row;
    const moved = { ...row, entry };
    storedAs.set(moved, row.entry.account);
    return moved;
  });
  const holdings = records.holdings.map((row) => ({
    ...row,
    holding: inAccount(row.holding, rootOf(row.holding.account)),
  }));
  const repeats = findRepeats(entries, (row) => storedAs.get(row) ?? row.entry.account, records.notes);
  return { records: { ...records, entries, holdings }, repeats };
}

/** The trades that two accounts share, if that is at least half of what either has in the days that both cover. */
function sharedTrades(a: EntryRecord[], b: EntryRecord[], notes: Note[]): number {
  if (a.length === 0 || b.length === 0) return 0;
  const slack =
    [a, b].some((rows) => rows.every(isByHand)) && ![a, b].every((rows) => rows.every(isByHand))
      ? NEAR_DAYS
      : 0;
  const during = (rows: EntryRecord[], others: EntryRecord[]): EntryRecord[] => {
    const { from, to } = spanOf(others.map(({ entry }) => entry));
    const span = { from: addDays(from, -slack), to: addDays(to, slack) };
    return rows.filter(({ entry }) => isWithin(span, entry));
  };
  const [some, others] = [during(a, b), during(b, a)];
  const storedAs = new Map(
    [...some, ...others].map((row) => [{ ...row, entry: inAccount(row.entry, '') }, row.entry.account]),
  );
  const isAcross = ({ kept: [one], dropped: [other] }: Repeat): boolean =>
    one !== undefined &&
    other !== undefined &&
    storedAs.get(one) !== storedAs.get(other) &&
    // A user who types an imported trade into another account has made that trade in both.
    (other.file !== null || (other.id ?? 0) < (one.id ?? 0));
  const shared = findRepeats([...storedAs.keys()], (row) => storedAs.get(row) ?? '', notes).filter(
    (repeat) => (repeat.isSure || isExact(repeat)) && isAcross(repeat),
  );
  const count = shared.reduce((sum, { kept, dropped }) => sum + Math.min(kept.length, dropped.length), 0);
  return count > 0 && count * 2 >= Math.min(some.length, others.length) ? count : 0;
}

/** The account whose name remains: a sheltered one, so that nothing is sold there meanwhile, and then one that a file names. */
function standingOf({ kind, described, isNameless }: KnownAccount): number {
  return Number(kind === 'sheltered') * 4 + Number(described.length > 0) * 2 + Number(!isNameless);
}

/** Accounts that have the same trades, and that nothing else tells apart. */
function twinQuestions(
  records: Records,
  accounts: KnownAccount[],
): Extract<Mend, { kind: 'same-account' }>[] {
  // The same trades outweigh a kind that was confirmed along with an import.
  const mayBeOne = mayBeOneAccount(records, (a, b) => a.described.length > 0 && b.described.length > 0);
  const ranked = accounts.toSorted((a, b) => standingOf(a) - standingOf(b));
  const pairs = ranked.flatMap((goes, at) =>
    ranked.slice(at + 1).flatMap((stays) => (mayBeOne(goes, stays) ? { goes, stays } : [])),
  );
  if (pairs.length === 0) return [];
  const byAccount = Map.groupBy(records.entries, ({ entry }) => entry.account);
  const asked = new Set<KnownAccount>();
  return pairs.flatMap(({ goes, stays }) => {
    const [rows = [], others = []] = [goes, stays].map(({ name }) => byAccount.get(name));
    const count = asked.has(goes) ? 0 : sharedTrades(rows, others, records.notes);
    const isNamesake = !asked.has(goes) && findAccount([goes], stays.name) !== undefined;
    if (count === 0 && !isNamesake) return [];
    const alike = isNamesake ? 'differ only in their spelling' : `have ${plural(count, 'trade')} in common`;
    asked.add(goes);
    return sameAccountQuestion(
      goes.name,
      stays.name,
      [...rows, ...others].map(({ entry }) => entry.symbol),
      `"${goes.name}" and "${stays.name}" ${alike}. Are they one account? Until you say, they count as one.`,
    );
  });
}

/** Joins what was typed and what any number of files say. `currency` is that of rows that name none. */
export function asOneHistory(given: Records, currency: string | null = null): History {
  const spelt = withOneSymbolEach(given, currency);
  const asSaid = merged(spelt);
  const twins = twinQuestions(asSaid.records, knownAccounts(spelt));
  const presumed = twins.map(({ kind, name, sameAs }): Note => ({ kind, name, sameAs }));
  const whole = { ...spelt, notes: [...spelt.notes, ...presumed] };
  const { records, repeats } = twins.length > 0 ? merged(whole) : asSaid;
  return {
    records: { ...records, entries: withoutRepeats(records.entries, repeats), notes: spelt.notes },
    accounts: knownAccounts(whole),
    repeats,
    questions: [...twins, ...repeatQuestions(repeats)],
  };
}
