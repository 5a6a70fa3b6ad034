import { hash } from 'node:crypto';
import type { BrokerFile } from '../../../../shared/portfolio/broker-file';
import type { Entry } from '../../../../shared/portfolio/ledger';
import type { AccountList } from './accounts';

export interface ReadEntry {
  line: number;
  entry: Entry;
}

/**
 * Brokers' ids are left out, since older exports lack them and spreadsheets round them. So are seconds,
 * which spreadsheets drop. Stored keys depend on this list: changing it would import every trade again.
 */
function identityOf(entry: Entry, account: string): string {
  const size = 'change' in entry ? Object.entries(entry.change).toSorted().join() : entry.quantity;
  const money = 'amount' in entry ? [entry.amount, entry.currency] : [];
  const { date, time, type, symbol } = entry;
  return JSON.stringify([account, date, time?.slice(0, 5), type, symbol, size, ...money]);
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Oldest first. Entries of one moment keep the order in which they happened, also in a newest-first file. */
export function inOrder(entries: readonly ReadEntry[]): ReadEntry[] {
  const timed = entries
    .toSorted((a, b) => a.line - b.line)
    .map((read) => ({ read, at: `${read.entry.date} ${read.entry.time ?? ''}` }));
  const trend = timed.reduce((sum, { at }, index) => sum + compare(at, timed[index - 1]?.at ?? at), 0);
  const direction = trend < 0 ? -1 : 1;
  return timed
    .sort((a, b) => compare(a.at, b.at) || direction * (a.read.line - b.read.line))
    .map(({ read }) => read);
}

/** Identical fills are numbered, so that a second export of both adds neither and one of three adds one. */
export function withKeys(entries: readonly ReadEntry[], accounts: AccountList): BrokerFile['entries'] {
  const seen = new Map<string, number>();
  return entries.map(({ line, entry }) => {
    const identity = hash('sha256', identityOf(entry, accounts.keyName(entry.account))).slice(0, 24);
    const count = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, count);
    return { key: `${identity}-${count}`, line, entry };
  });
}
