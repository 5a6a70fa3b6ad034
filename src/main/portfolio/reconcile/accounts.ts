import {
  guessAccount,
  isSameNumber,
  type AccountView,
  type FileAccount,
} from '../../../shared/portfolio/accounts';
import type { Mend } from '../../../shared/portfolio/mend';
import { notesOf, type Note } from '../../../shared/portfolio/notes';
import type { Records } from '../store/records';
import { identified } from './mends';

/** An account, with all that the files and the user have said of it. */
export interface KnownAccount extends AccountView {
  /** Its own, and those that were merged into it. */
  names: string[];
  /** By each file that has it. Empty for an account that is only typed. */
  described: FileAccount[];
  isDoubtful: boolean;
  /** It goes by its broker's name, for want of another. */
  isNameless: boolean;
}

/** A table of the user's own may be of any broker. */
const brokerOf = ({ broker }: FileAccount): string | undefined => (broker === 'Main' ? undefined : broker);

/** Two brokers may well give out the same last few digits, but hardly the same whole number. */
const WHOLE_NUMBER_DIGITS = 7;

export function hasSameNumber(a: FileAccount, b: FileAccount): boolean {
  if (!a.number || !b.number || !isSameNumber(a.number, b.number)) return false;
  return a.broker === b.broker || Math.min(a.number.length, b.number.length) >= WHOLE_NUMBER_DIGITS;
}

/** Accounts with different numbers, or at different brokers, are different accounts. */
export function areApart(a: FileAccount, b: FileAccount): boolean {
  if (a.number && b.number) return !isSameNumber(a.number, b.number);
  return new Set([brokerOf(a), brokerOf(b)].filter(Boolean)).size > 1;
}

/** The name that an account goes by once the user's merges are made. */
export function mergedNames(notes: readonly Note[]): (name: string) => string {
  const sameAs = new Map(notesOf(notes, 'same-account').map((note) => [note.name, note.sameAs]));
  return (given) => {
    let name = given;
    for (let step = 0; step < sameAs.size; step++) name = sameAs.get(name) ?? name;
    return name;
  };
}

/** The accounts in use, and those that the user has described. The user's word comes before a file's, and a file's before a name. */
export function knownAccounts({ files, entries, holdings, skipped, notes }: Records): KnownAccount[] {
  const said = new Map(notesOf(notes, 'account').map(({ account }) => [account.name, account]));
  const inFiles = files.flatMap(({ accounts }) => accounts);
  const used = new Set([
    ...said.keys(),
    ...skipped.flatMap(({ row }) => inFiles.find(({ name }) => name === row.account)?.name ?? []),
  ]);
  for (const { entry } of entries) used.add(entry.account);
  for (const { holding } of holdings) used.add(holding.account);
  const rootOf = mergedNames(notes);
  return [...Map.groupBy([...used].sort(), rootOf)].map(([name, merged]): KnownAccount => {
    const names = [...new Set([name, ...merged])];
    const described = inFiles.filter((account) => rootOf(account.name) === name);
    // A file that does not say that an account is sheltered does not say that it is taxable.
    const guesses = described.length > 0 ? described : names.map((one) => guessAccount(one));
    const sheltered = guesses.filter(({ kind }) => kind === 'sheltered');
    const confirmed = said.get(name);
    return {
      name,
      kind: confirmed?.kind ?? (sheltered.length > 0 ? 'sheltered' : 'taxable'),
      owner: confirmed?.owner ?? (guesses.some(({ owner }) => owner === 'spouse') ? 'spouse' : 'self'),
      isConfirmed: confirmed !== undefined,
      isDoubtful: !confirmed && sheltered.length > 0 && sheltered.every(({ isDoubtful }) => isDoubtful),
      isNameless: described.some(
        (account) => account.namedBy === 'default' && account.name === name && account.broker === name,
      ),
      names,
      described,
    };
  });
}

export function kindQuestions(accounts: KnownAccount[]): Mend[] {
  return accounts
    .filter(({ isDoubtful }) => isDoubtful)
    .map(({ name, owner }) => ({
      ...identified('account-kind', name),
      kind: 'account-kind',
      symbol: null,
      account: name,
      owner,
      date: null,
      message: `Is "${name}" taxable or sheltered? What is known of it could mean either. Until you say, its sales are not counted and nothing is sold there.`,
    }));
}

export const sameAccountId = (name: string, sameAs: string): Pick<Mend, 'id' | 'dismissed'> =>
  identified('same-account', name, sameAs);

type AccountTest = (a: KnownAccount, b: KnownAccount) => boolean;

/** Whether two accounts may be the same one: neither the files nor the user have told them apart. */
export function mayBeOneAccount({ files, notes }: Records, ignoresKinds?: AccountTest): AccountTest {
  const dismissed = new Set(notesOf(notes, 'dismissal').map(({ mendId }) => mendId));
  const differ: AccountTest = (a, b) =>
    a.isConfirmed && b.isConfirmed && (a.kind !== b.kind || a.owner !== b.owner);
  return (a, b) =>
    a !== b &&
    ![sameAccountId(a.name, b.name), sameAccountId(b.name, a.name)].some(({ id }) => dismissed.has(id)) &&
    (!differ(a, b) || ignoresKinds?.(a, b) === true) &&
    !a.described.some((one) => b.described.some((other) => areApart(one, other))) &&
    !files.some(({ accounts }) =>
      [a, b].every(({ described }) => described.some((one) => accounts.includes(one))),
    );
}

/** `name` is the one that goes if they are one account. */
export function sameAccountQuestion(
  name: string,
  sameAs: string,
  symbols: Iterable<string>,
  message: string,
): Extract<Mend, { kind: 'same-account' }> {
  const [symbol = null, ...others] = new Set(symbols);
  return {
    ...sameAccountId(name, sameAs),
    kind: 'same-account',
    symbol,
    symbols: others,
    account: sameAs,
    date: null,
    name,
    sameAs,
    message,
  };
}

/** For the accounts that an import could not place. */
export function placingQuestions(records: Records, accounts: KnownAccount[]): Mend[] {
  const mayBeOne = mayBeOneAccount(records);
  return accounts.flatMap((account) => {
    const doubts = account.described.flatMap(({ name, mayBe = [] }) => (name === account.name ? mayBe : []));
    return accounts
      .filter((other) => other.names.some((name) => doubts.includes(name)) && mayBeOne(account, other))
      .map((other) => {
        const symbols = [
          ...records.entries.flatMap(({ entry }) => (entry.account === account.name ? entry.symbol : [])),
          ...records.holdings.flatMap(({ holding }) =>
            [account.name, other.name].includes(holding.account) ? holding.symbol : [],
          ),
        ];
        const file = records.files.find((one) => one.accounts.some(({ name }) => name === account.name));
        const [goes, stays] =
          other.isNameless && account.described[0]?.number ? [other, account] : [account, other];
        const message = `${file?.name} was stored as "${account.name}". Is that another account than "${other.name}"? Until you say, both count.`;
        return sameAccountQuestion(goes.name, stays.name, symbols, message);
      });
  });
}
