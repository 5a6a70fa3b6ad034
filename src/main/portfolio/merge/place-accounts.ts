import { findAccount, freeName, guessAccount, type FileAccount } from '../../../shared/portfolio/accounts';
import type { BrokerFile } from '../../../shared/portfolio/broker-file';
import type { GivenFile } from '../../../shared/portfolio/imports';
import { areApart, hasSameNumber, knownAccounts, type KnownAccount } from '../reconcile/accounts';
import { recordsOf, type Stored } from '../store/read-records';
import type { SourceFile } from '../store/records';
import { addsUp, holdingOverlap, tradeOverlap, type Overlap } from './overlap';

/** Where the rows of one of a file's accounts go. */
export interface Placement {
  /** Under the name that it is stored by. */
  account: FileAccount;
  /** Earlier imports that turn out to be of this account, and the name that they were stored under. */
  claims?: { files: SourceFile[]; from: string };
  /** The stored account whose rows the file repeats, when that is all that says whose it is. */
  repeats?: KnownAccount;
}

interface ImportContext {
  read: BrokerFile;
  stored: Stored;
  given: GivenFile;
}

interface Candidate extends Overlap {
  known: KnownAccount;
}

const isOwnTaxable = ({ kind, owner }: Pick<FileAccount, 'kind' | 'owner'>): boolean =>
  kind === 'taxable' && owner === 'self';

function overlapsOf(
  account: FileAccount,
  read: BrokerFile,
  stored: Stored,
  known: KnownAccount[],
): Candidate[] {
  const entries = read.entries.map(({ entry }) => entry).filter((entry) => entry.account === account.name);
  const holdings = read.holdings.map(({ holding }) => holding).filter((one) => one.account === account.name);
  return known.map((other) => {
    // A row is known by the numbers of its own files: an account that was stored with none may hold several.
    const isOpen = ({ item, files }: { item: { account: string }; files: readonly SourceFile[] }): boolean =>
      other.names.includes(item.account) &&
      !files.some((file) => file.accounts.some((one) => one.name === item.account && areApart(one, account)));
    const overlap =
      entries.length > 0
        ? tradeOverlap(entries, stored.entry.filter(isOpen), read.layout)
        : holdingOverlap(holdings, stored.holding.filter(isOpen));
    return { ...overlap, known: other };
  });
}

function intoRepeated(account: FileAccount, { known, shared }: Candidate, others: KnownAccount[]): Placement {
  const isNamedBetter = known.isNameless && (account.namedBy === 'user' || !isOwnTaxable(account));
  if (isNamedBetter || known.described.some((one) => areApart(one, account))) {
    const files = [...new Set(shared.flatMap((row) => row.files))];
    const name = findAccount(others, account.name)?.name ?? account.name;
    return { account: { ...account, name }, claims: { files, from: known.name } };
  }
  const isDoubtful = account.isDoubtful || (account.kind === 'sheltered' && known.kind === 'taxable');
  return { account: { ...account, name: known.name, isDoubtful }, repeats: known };
}

/** One broker's history may lack the number that its list of holdings has. */
function isOtherHalf(read: BrokerFile, stored: Stored, name: string, other: KnownAccount): boolean {
  const holdings = read.holdings.map(({ holding }) => holding).filter(({ account }) => account === name);
  const entries = stored.entry.map(({ item }) => item).filter(({ account }) => other.names.includes(account));
  return addsUp(holdings, entries);
}

/**
 * Whether a nameless file reads as another account's than `usual`: it has that account's symbols and none of the usual
 * one's, or it sells what only that account bought.
 */
function suggests(
  other: KnownAccount,
  usual: KnownAccount | undefined,
  { read, stored }: ImportContext,
): boolean {
  const symbolsIn = (account?: KnownAccount): Set<string> =>
    new Set(stored.entry.flatMap(({ item }) => (account?.names.includes(item.account) ? item.symbol : [])));
  const [theirs, usuals] = [symbolsIn(other), symbolsIn(usual)];
  const entries = read.entries.map(({ entry }) => entry);
  const bought = new Set(entries.flatMap(({ type, symbol }) => (type === 'sell' ? [] : symbol)));
  const onlyTheirs = entries.filter(({ symbol }) => theirs.has(symbol) && !usuals.has(symbol));
  if (onlyTheirs.some(({ symbol }) => !bought.has(symbol))) return true;
  const isUnnumbered = !other.described.some(({ number }) => number);
  return (
    usual !== undefined &&
    isUnnumbered &&
    onlyTheirs.length > 0 &&
    !entries.some(({ symbol }) => usuals.has(symbol))
  );
}

/** For an account that no number and no row ties to a stored one. */
function byName(account: FileAccount, candidates: Candidate[], context: ImportContext): Placement {
  const { read, stored, given } = context;
  const known = candidates.map((candidate) => candidate.known);
  const taken = known.flatMap(({ names }) => names.map((name) => ({ name })));
  const namesake = findAccount(taken, account.name)?.name;
  const holder = known.find(({ names }) => namesake && names.includes(namesake));
  const atBroker = known.filter(({ described }) => described.some(({ broker }) => broker === account.broker));
  const fresh = (mayBe: KnownAccount[], name = account.name): Placement => ({
    account: {
      ...account,
      name: freeName(name, taken),
      mayBe: [...new Set(mayBe)].map((other) => other.name),
    },
  });
  const into = (name: string): Placement => ({ account: { ...account, name } });

  if (account.namedBy === 'default') {
    const usual = atBroker.filter(
      (other) =>
        isOwnTaxable(other) && other.described.some((one) => one.number || one.namedBy === 'default'),
    );
    const target = holder ?? usual[0];
    const kind = kindSaid(given, account.name);
    // An ISA's export looks like any other of its broker, and must not turn the other account into an ISA.
    if (target && kind && kind !== target.kind) {
      const alike = atBroker.filter(
        (other) => other.kind === kind && !other.described.some(({ number }) => number),
      );
      const placed = alike[0] && !alike[1] ? into(alike[0].name) : fresh(alike, `${account.name} ${kind}`);
      return { account: { ...placed.account, kind, namedBy: 'user' } };
    }
    const rivals = atBroker.filter(
      (other) => other !== target && other.kind === (kind ?? other.kind) && suggests(other, target, context),
    );
    // A table of the user's own may list any few trades of the account.
    const clashes =
      candidates.some((other) => other.known === target && other.verdict === 'clash') &&
      (read.holdings.length > 0 || account.broker !== 'Main');
    if (target && !clashes && usual.length < 2 && rivals.length === 0) return into(target.name);
    return fresh([...(target ? [target] : []), ...usual, ...rivals]);
  }
  if (namesake && !holder?.described.some((one) => areApart(one, account))) return into(namesake);
  // Repeated trades are found and asked about anyway, but repeated holdings only now.
  const lookalikes = candidates.filter(({ verdict }) => verdict === 'all' && read.entries.length === 0);
  if (!account.number || account.namedBy === 'user' || !isOwnTaxable(account))
    return fresh(lookalikes.map((other) => other.known));
  const nameless = atBroker.filter(
    (other) => isOwnTaxable(other) && other.isNameless && !other.described.some((one) => one.number),
  );
  const half = nameless.find((other) => isOtherHalf(read, stored, account.name, other));
  return half ? into(half.name) : fresh(nameless);
}

export const kindSaid = ({ kind }: GivenFile, name: string): FileAccount['kind'] | undefined =>
  typeof kind === 'string' ? kind : kind?.find((one) => one.name === name)?.kind;

/** By the name that each account has in the file. A number decides first, then the rows, and then the name. */
export function placeAccounts(read: BrokerFile, stored: Stored, given: GivenFile): Map<string, Placement> {
  const known = knownAccounts(recordsOf(stored));
  const placements = new Map<string, Placement>();

  function place(inFile: FileAccount): Placement {
    const isOnly = read.accounts.length === 1 && inFile.broker !== undefined;
    const account: FileAccount = isOnly && given.account ? withChosenName(inFile, given.account) : inFile;
    const numbered = known
      .flatMap(({ described }) => described)
      .findLast((one) => hasSameNumber(one, account));
    const holder = numbered && known.find(({ names }) => names.includes(numbered.name));
    if (numbered && holder && !(holder.isNameless && account.namedBy === 'user'))
      return { account: { ...account, name: numbered.name } };

    // Two accounts of one file are never placed in the same stored account.
    const placed = [...placements.values()].map((placement) => placement.account.name);
    const free = known.filter(({ names }) => !names.some((name) => placed.includes(name)));
    const candidates = overlapsOf({ ...account, name: inFile.name }, read, stored, free);
    const isNamesake = (other: Candidate): boolean =>
      other.known.names.some((name) => findAccount([account], name));
    // Two accounts can have the same trades, so a file that says it is another's is overruled only if it is the very same file.
    const saysOtherwise = ({ known: other }: Candidate): boolean =>
      account.namedBy !== 'default' &&
      (!account.number || account.namedBy === 'user' || account.kind !== other.kind);
    const isSameFile = ({ shared }: Candidate): boolean =>
      shared.some(({ files }) => files.some(({ name }) => name === given.name));
    const [repeated] = candidates
      .filter((other) => other.verdict === 'all' || other.verdict === 'some')
      .filter(
        (other) =>
          isNamesake(other) ||
          !saysOtherwise(other) ||
          (isSameFile(other) && (other.verdict === 'all' || account.number)),
      )
      .filter(
        (other) =>
          isOnly || account.number || !read.accounts.some(({ name }) => findAccount([other.known], name)),
      )
      .toSorted((a, b) => b.shared.length - a.shared.length || Number(isNamesake(b)) - Number(isNamesake(a)));
    if (given.separate && account.namedBy === 'default')
      return { account: { ...account, name: freeName(account.name, known) } };
    if (!repeated || given.separate) return byName(account, candidates, { read, stored, given });
    return isNamesake(repeated) && !account.number
      ? { account: { ...account, name: repeated.known.name } }
      : intoRepeated(account, repeated, known);
  }

  for (const account of read.accounts) placements.set(account.name, place(account));
  return placements;
}

function withChosenName(account: FileAccount, name: string): FileAccount {
  const guess = guessAccount(name);
  return { ...account, ...(isOwnTaxable(account) && guess), name, namedBy: 'user' };
}
