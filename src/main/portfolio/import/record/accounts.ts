import type { Account } from '../../../../shared/portfolio/ledger';

const SHELTERED =
  /\b(ira|roth|sep|40[13] ?\(?[kb]|457|529|hsa|health savings|brokeragelink|ret|retirement|rollover|pension|[jl]?isa|sipp|rrsp|tfsa|nps|sheltered|tax.(free|deferred|exempt|advantaged))(?![a-z])/i;

export function soundsSheltered(words: string): boolean {
  return SHELTERED.test(words.replaceAll('_', ' '));
}

/** `label` is whatever the file says about the account. */
export function accountCalled(name: string, label = name): Account {
  return {
    name,
    kind: soundsSheltered(label) ? 'sheltered' : 'taxable',
    owner: /\b(spouse|wife|husband)/i.test(label) ? 'spouse' : 'self',
  };
}

/** Only its end is used: exports mask the rest in different ways, and nicknames change. */
function numberIn(label: string, digits: number): string | undefined {
  return label
    .replaceAll(/40[13] ?\(?[kb]/gi, '')
    .replace(/\b\d{1,3}([,. ]\d{3})+\b/, (grouped) => grouped.replaceAll(/\D/g, ''))
    .match(/\d{3,}/g)
    ?.at(-1)
    ?.slice(-digits);
}

function isOwnTaxable({ kind, owner }: Account): boolean {
  return kind === 'taxable' && owner === 'self';
}

/** The accounts of one file. Each method that adds one returns its name. */
export class AccountList {
  readonly #chosenName: string | undefined;
  readonly #accounts = new Map<string, Account>();
  readonly #keyNames = new Map<string, string>();
  readonly #presumed = new Set<string>();
  readonly #pools = new Map<string, Set<string>>();

  /** `chosenName` is the user's name for the account of rows that name none. */
  constructor(chosenName: string | undefined) {
    this.#chosenName = chosenName;
  }

  /** Once any row has called an account sheltered or a spouse's, it stays so. */
  add({ name, kind, owner }: Account): string {
    const known = this.#accounts.get(name);
    this.#accounts.set(name, {
      name,
      kind: known?.kind === 'sheltered' ? known.kind : kind,
      owner: known?.owner === 'spouse' ? known.owner : owner,
    });
    return name;
  }

  unnamed(usualName: string): string {
    if (this.#chosenName === undefined) this.#presumed.add(usualName);
    return this.#usual(usualName);
  }

  #usual(usualName: string): string {
    const name = this.#chosenName ?? usualName;
    return this.#accounts.has(name) ? name : this.add(accountCalled(name));
  }

  /** `Vanguard 5678`, for a broker whose files give the number. */
  numbered(broker: string, label: string): string {
    const number = numberIn(label, 4);
    return number ? this.add(accountCalled(`${broker} ${number}`, label)) : this.unnamed(broker);
  }

  /**
   * For a broker whose histories may name no account. The user's own taxable accounts all take the broker's
   * name, or a positions file would seem to be of another account and be counted beside the history.
   */
  pooled(broker: string, label: string, digits = 4): string {
    const number = numberIn(label, digits);
    const account = accountCalled(`${broker} ${number ?? label}`, label);
    if (!isOwnTaxable(account)) return this.add(account);
    const name = label.trim() ? this.#usual(broker) : this.unnamed(broker);
    if (number) this.#pools.set(name, (this.#pools.get(name) ?? new Set<string>()).add(number));
    return name;
  }

  /**
   * As `pooled`, unless a file's `labels` show several taxable accounts, whose lots must not mix.
   * Their keys still take the broker's name, as they would in a file of only one.
   */
  apart(broker: string, labels: readonly string[]): (label: string) => string {
    const own = new Set(labels.filter((label) => isOwnTaxable(accountCalled(label))));
    const numbers = new Set([...own].flatMap((label) => numberIn(label, 4) ?? []));
    return (label) => {
      if (numbers.size < 2 || !own.has(label)) return this.pooled(broker, label);
      const name = this.numbered(broker, label);
      this.#keyNames.set(name, broker);
      return name;
    };
  }

  keyName(name: string): string {
    return this.#keyNames.get(name) ?? name;
  }

  all(): Account[] {
    return [...this.#accounts.values()];
  }

  /** Taxable only because neither the file nor the user named them. */
  presumedTaxable(): string[] {
    return [...this.#presumed].filter((name) => this.#accounts.get(name)?.kind === 'taxable');
  }

  warnings(): string[] {
    return [...this.#pools]
      .filter(([, numbers]) => numbers.size > 1)
      .map(
        ([name, numbers]) =>
          `The accounts ending in ${[...numbers].join(' and ')} are read as one, ${name}, because this broker's histories do not always name the account.`,
      );
  }
}
