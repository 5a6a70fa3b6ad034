import {
  findAccount,
  freeName,
  guessAccount,
  isSameNumber,
  shelterWordIn,
  type FileAccount,
} from '../../../../shared/portfolio/accounts';
import type { Account } from '../../../../shared/portfolio/ledger';
import type { ReadOptions } from '../options';

function numberIn(label: string): string | undefined {
  return label
    .replaceAll(/40[13] ?\(?[kb]|457 ?\(?b|529 (?=[a-z])/gi, '')
    .replace(/\b\d{1,3}([,. ]\d{3})+\b/, (grouped) => grouped.replaceAll(/\D/g, ''))
    .match(/\d{3,}/g)
    ?.at(-1);
}

/** `Roth_IRA_XXX456_…`, `History_for_Account_Z12345678` or `U1234567_2025`, but never a date. */
const NUMBER_IN_FILE_NAME =
  /(?:X{2,}-?|\.{3}|\*{2,}|(?<![a-z])(?:account|acct)[ _#-]*(?!(?:19|20)\d\d(?:[01]\d[0-3]\d)?(?!\d))[a-z]?|(?<![a-z\d])U(?=\d{7}))(\d{3,})/i;
/** Zerodha's client IDs differ in their letters too: `tradebook-AB1234-EQ`. */
const CLIENT_ID = /^(?:tradebook|holdings)-(?!FY)([a-z]{2,3}\d{3,4})(?:[-. ]|$)/i;

/** The accounts of one file. Each method that adds one returns its name. */
export class AccountList {
  readonly #options: Pick<ReadOptions, 'name' | 'account'>;
  readonly #accounts = new Map<string, FileAccount>();
  readonly #names = new Map<string, string>();

  constructor(options: Pick<ReadOptions, 'name' | 'account'>) {
    this.#options = options;
  }

  /** An account that the file calls by a name. What the file `states` comes before what the name suggests. */
  named(name: string, states: Partial<Omit<Account, 'name'>> = {}): string {
    const guess = guessAccount(findAccount(this.all(), name)?.name ?? name);
    return this.#add({ ...guess, ...states, isDoubtful: guess.isDoubtful && !states.kind, namedBy: 'file' });
  }

  /** An account at a broker. `label` is whatever the file says of it, and the file's name adds what that lacks. */
  at(broker: string, label = ''): string {
    const key = `${broker}\n${label}`;
    const name = this.#names.get(key) ?? this.#add(this.#describe(broker, label));
    this.#names.set(key, name);
    return name;
  }

  all(): FileAccount[] {
    return [...this.#accounts.values()];
  }

  #describe(broker: string, label: string): FileAccount {
    const { name: fileName, account: chosen } = this.#options;
    const own = numberIn(label);
    const inFileName =
      NUMBER_IN_FILE_NAME.exec(fileName)?.[1] ?? CLIENT_ID.exec(fileName)?.[1]?.toUpperCase();
    const number = own ?? inFileName;
    // A file's name may hold a month or a first name, so only words that leave no doubt count.
    const hint =
      ((!own || (inFileName && isSameNumber(own, inFileName))) && shelterWordIn(fileName)?.toUpperCase()) ||
      '';
    const guess = guessAccount(broker, `${own ? '' : (chosen ?? '')} ${label} ${hint}`);
    const known = { ...guess, broker, ...(number && { number }) };
    if (chosen && !own) return { ...known, name: chosen, namedBy: 'user' };
    if (number) {
      const same = this.all().find(
        (other) => other.broker === broker && other.number && isSameNumber(other.number, number),
      );
      return {
        ...known,
        name: same?.name ?? freeName(`${broker} ${number.replace(/^\d+(?=\d{4})/, '')}`, this.all()),
        namedBy: 'file',
      };
    }
    if (guess.kind === 'taxable' && guess.owner === 'self') return { ...known, namedBy: 'default' };
    return { ...known, name: `${broker} ${label.trim() || hint}`, namedBy: 'file' };
  }

  /** Once any row has called an account sheltered or a spouse's, it stays so. */
  #add(account: FileAccount): string {
    const known = this.#accounts.get(account.name);
    this.#accounts.set(account.name, {
      ...account,
      ...(known?.kind === 'sheltered' && { kind: known.kind, isDoubtful: known.isDoubtful }),
      ...(known?.owner === 'spouse' && { owner: known.owner }),
    });
    return account.name;
  }
}
