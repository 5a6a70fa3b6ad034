import type { Account } from '../../../shared/portfolio/ledger';
import { notesOf } from '../../../shared/portfolio/notes';
import type { Records } from '../store/records';

/** Puts every row under the name that the user says its account has. */
export function withMergedAccounts(records: Records): Records {
  const sameAs = new Map(notesOf(records.notes, 'same-account').map((note) => [note.name, note.sameAs]));
  if (sameAs.size === 0) return records;
  const moved = <Item extends { account: string }>(item: Item): Item => {
    let { account } = item;
    for (let step = 0; step < sameAs.size; step++) account = sameAs.get(account) ?? account;
    return { ...item, account };
  };
  return {
    ...records,
    entries: records.entries.map((record) => ({ ...record, entry: moved(record.entry) })),
    holdings: records.holdings.map((record) => ({ ...record, holding: moved(record.holding) })),
  };
}

/** The accounts in use, and those that the user has described. The user's word comes before a file's. */
export function accountsOf({ files, entries, holdings, notes }: Records): Account[] {
  const described = notesOf(notes, 'account').map(({ account }) => account);
  const known = new Map(
    [...files.flatMap(({ accounts }) => accounts), ...described].map((account) => [account.name, account]),
  );
  const names = new Set([
    ...entries.map(({ entry }) => entry.account),
    ...holdings.map(({ holding }) => holding.account),
    ...described.map(({ name }) => name),
  ]);
  return [...names].sort().map((name) => known.get(name) ?? { name, kind: 'taxable', owner: 'self' });
}

/**
 * A broker's history often lacks the account number that its holdings file has. Two names are surely
 * two accounts only when both have a number, or when they are of different brokers.
 */
export function mayBeOneAccount({ files }: Records): (a: string, b: string) => boolean {
  const firstWord = (text: string): string => text.split(' ')[0] ?? '';
  const brokers = new Set(files.map(({ layout }) => firstWord(layout)));
  return (a, b) => {
    if (/\d{4}$/.test(a) && /\d{4}$/.test(b)) return false;
    return firstWord(a) === firstWord(b) || !brokers.has(firstWord(a)) || !brokers.has(firstWord(b));
  };
}
