import type { Account } from './ledger';

const TAXABLE =
  /\b(non|not)[- ]?(an? )?(ret|retirement|qualified|registered|ira|isa|sheltered)(?![a-z])|(?<!non[- ]?|not )\btaxable(?![a-z])/i;
const SHELTERED =
  /\b(ira|roth(ira)?|tsp|keogh|coverdell|40[13] ?\(?[kb]|457 ?\(?b|529 (college|plan|savings)|hsa|health savings|brokeragelink|pension|j?isa|sipp|rrsp|tfsa|nps|sheltered|non[- ]?taxable|tax.(free|deferred|exempt|advantaged))(?![a-z]|['’]s)/i;
/** These are also a purpose, a month, a first name or the end of an account's number. */
const MAY_BE_SHELTERED =
  /\b(ret|retirement|rollover|sep|lisa|(?<![\d.*#-]|ending (in )?)(457|529))(?![a-z\d]|['’]s)/i;

/** The word that marks an account as sheltered beyond doubt, such as "IRA". */
export function shelterWordIn(words: string): string | undefined {
  const { kind, isDoubtful } = guessAccount(words);
  return kind === 'sheltered' && !isDoubtful ? SHELTERED.exec(words.replaceAll('_', ' '))?.[0] : undefined;
}

export interface AccountGuess extends Account {
  /** The words point both ways, or could mean something else. It is taken to be sheltered, so nothing is sold there. */
  isDoubtful: boolean;
}

/** An account as one file describes it. */
export interface FileAccount extends AccountGuess {
  /** `default`: neither the file nor the user named it, so it goes by its broker's name. */
  namedBy: 'file' | 'user' | 'default';
  broker?: string;
  /** As many of its last digits as the file shows. */
  number?: string;
  /** Accounts that were stored before it, and that it may be. */
  mayBe?: string[];
}

/** `isConfirmed`: the user has said what kind it is. */
export type AccountView = Account & { isConfirmed: boolean };

export const KIND_CHOICES = [
  ['taxable', 'Taxable'],
  ['sheltered', 'Sheltered (IRA, ISA, SIPP)'],
] as const;

/** Exports mask different parts of a number, so only the ends are compared. */
export const isSameNumber = (a: string, b: string): boolean => a.endsWith(b) || b.endsWith(a);

/** `Main`, or else `Main 2`, `Main 3` and so on. */
export function freeName(name: string, taken: readonly { name: string }[]): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name} ${count}`;
    if (!findAccount(taken, candidate)) return candidate;
  }
}

/** What an account's name, or any other `words` about it, say of its kind and owner. */
export function guessAccount(name: string, words = name): AccountGuess {
  const text = words.replaceAll('_', ' ');
  const saysTaxable = TAXABLE.test(text);
  const rest = text.replace(new RegExp(TAXABLE, 'gi'), ' ');
  const saysSheltered = SHELTERED.test(rest) || /\bLISA\b(?!['’])/.test(rest);
  const isDoubtful = saysSheltered ? saysTaxable : !saysTaxable && MAY_BE_SHELTERED.test(rest);
  return {
    name,
    kind: saysSheltered || isDoubtful ? 'sheltered' : 'taxable',
    owner: /\b(spouse|wife|husband)/i.test(text) ? 'spouse' : 'self',
    isDoubtful,
  };
}

const lettersOf = (name: string): string => name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '') || name;

/** "main" is "Main", and "Roth-IRA" is "Roth IRA". */
export function findAccount<Known extends { name: string }>(
  accounts: readonly Known[],
  name: string,
): Known | undefined {
  return (
    accounts.find((account) => account.name === name) ??
    accounts.find((account) => lettersOf(account.name) === lettersOf(name))
  );
}

/** An IRA's or an ISA's export can look like any other, and its losses save no tax. */
export function unconfirmedKinds(accounts: AccountView[]): string[] {
  const guesses = accounts
    .filter(({ isConfirmed }) => !isConfirmed)
    .map(({ name, kind }) => `"${name}" is taken to be ${kind}`);
  if (guesses.length === 0) return [];
  return [
    `${guesses.join(', and ')}. A loss in an IRA, an ISA or the like saves no tax, so confirm each account's kind.`,
  ];
}
