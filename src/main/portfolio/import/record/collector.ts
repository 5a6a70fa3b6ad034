import type { z } from 'zod';
import type { BrokerFile, Remark, SkippedRow } from '../../../../shared/portfolio/broker-file';
import {
  entrySchema,
  holdingSchema,
  type Entry,
  type Holding,
  type Security,
} from '../../../../shared/portfolio/ledger';
import { isCusip, keyWordOf } from '../instruments';
import type { ReadOptions } from '../options';
import { AccountList } from './accounts';
import { inPounds } from './pence';
import { RowProblem, type Source } from './source';
import { describeConcern, describeRowsToMend, type Concern } from './warnings';

/** What a skipped row is about, as far as that is known. */
export interface Subject {
  symbol?: string | null;
  account?: string | null;
}

function checked<Item>(schema: z.ZodType<Item>, item: Item): Item {
  const [issue] = schema.safeParse(item).error?.issues ?? [];
  if (issue) throw new RowProblem(`Its ${issue.path.join(' ')} is negative, too long or otherwise unusable.`);
  return item;
}

type ReadEntry = BrokerFile['entries'][number];

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Oldest first. Entries of one moment keep the order in which they happened, also in a newest-first file. */
function inOrder(entries: readonly ReadEntry[]): ReadEntry[] {
  const timed = entries
    .toSorted((a, b) => a.line - b.line)
    .map((read) => ({ read, at: `${read.entry.date} ${read.entry.time ?? ''}` }));
  const trend = timed.reduce((sum, { at }, index) => sum + compare(at, timed[index - 1]?.at ?? at), 0);
  const direction = trend < 0 ? -1 : 1;
  return timed
    .sort((a, b) => compare(a.at, b.at) || direction * (a.read.line - b.read.line))
    .map(({ read }) => read);
}

/** The symbols that were transferred in with no cost, unless from another account of the same file. */
function arrivalsWithoutCost(entries: readonly Entry[]): string[] {
  const moveOf = ({ date, symbol, quantity }: Entry & { quantity: string }): string =>
    `${date} ${symbol} ${quantity}`;
  const departures = new Set(entries.filter((entry) => entry.type === 'transfer-out').map(moveOf));
  return entries
    .filter((entry) => entry.type === 'transfer-in' && entry.cost === null && !departures.has(moveOf(entry)))
    .map(({ symbol }) => symbol);
}

/** Gathers what the layouts read, and turns it into a `BrokerFile`. */
export class Collector {
  readonly accounts: AccountList;
  readonly #today: string;
  readonly #securities = new Map<string, Security>();
  readonly #entries: ReadEntry[] = [];
  readonly #holdings: BrokerFile['holdings'] = [];
  readonly #skipped: SkippedRow[] = [];
  readonly #concerns = new Map<Concern, Set<string>>();
  readonly #notes = new Map<string, Remark>();

  constructor(options: ReadOptions) {
    this.accounts = new AccountList(options);
    this.#today = options.today;
  }

  security(symbol: string, facts: Partial<Omit<Security, 'symbol'>>): void {
    const known = this.#securities.get(symbol);
    this.#securities.set(symbol, {
      symbol,
      name: known?.name || facts.name || null,
      isin: known?.isin || facts.isin || null,
      market: known?.market || facts.market || null,
    });
  }

  /** The one other symbol so far whose name begins as this name does. */
  namesakeOf(symbol: string, name: string): string | null {
    const word = keyWordOf(name);
    const [one, another] = [...this.#securities.values()].filter(
      (other) => other.symbol !== symbol && !isCusip(other.symbol) && keyWordOf(other.name ?? '') === word,
    );
    return word && one && !another ? one.symbol : null;
  }

  entry(source: Source, entry: Entry): void {
    const written = (): string => source.written;
    this.#entries.push({ line: source.line, entry: checked(entrySchema, inPounds(entry)), written });
    if (entry.date > this.#today) this.warn('future', entry.symbol);
    if (entry.type === 'buy' && entry.amount === null) this.warn('noCost', entry.symbol);
    if (entry.type === 'sell' && entry.amount === null) this.warn('noProceeds', entry.symbol);
  }

  holding({ line }: Source, holding: Holding): void {
    this.#holdings.push({ line, holding: checked(holdingSchema, inPounds(holding)) });
    if (holding.cost === null) this.warn('noCost', holding.symbol);
    if (holding.quantity.startsWith('-')) this.warn('short', holding.symbol);
  }

  skip(source: Source, kind: SkippedRow['kind'], why: string, { symbol, account }: Subject = {}): void {
    const { line, written: text } = source;
    this.#skipped.push({ line, kind, why, symbol: symbol || null, account: account || null, text });
    if (kind === 'not-handled' && symbol) this.warn('notHandled', symbol);
  }

  /** Runs `read`, and sets the row aside if it throws a `RowProblem`. */
  attempt(source: Source, subject: Subject, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof RowProblem)) throw error;
      this.skip(source, 'to-mend', error.message, subject);
    }
  }

  warn(concern: Concern, symbol: string): void {
    this.#concerns.set(concern, (this.#concerns.get(concern) ?? new Set<string>()).add(symbol));
  }

  /** A remark about the file as a whole. */
  note(text: string, group: Remark['group'] = 'other'): void {
    this.#notes.set(text, { group, text });
  }

  finish(layout: string): BrokerFile {
    const entries = inOrder(this.#entries);
    const history = entries.map(({ entry }) => entry);
    for (const symbol of arrivalsWithoutCost(history)) this.warn('noCost', symbol);
    const items = [...history, ...this.#holdings.map(({ holding }) => holding)];
    if (items.length === 0 && this.#notes.size === 0) this.note('This file gives no trades and no holdings.');
    const symbols = new Set(
      items.flatMap((item) =>
        'toSymbol' in item ? [item.symbol, item.toSymbol] : 'strike' in item ? [] : item.symbol,
      ),
    );
    const used = new Set([...items, ...this.#skipped].map(({ account }) => account));
    const skipped = this.#skipped.toSorted((a, b) => a.line - b.line);
    return {
      layout,
      accounts: this.accounts.all().filter(({ name }) => used.has(name)),
      securities: [...symbols].map(
        (symbol) => this.#securities.get(symbol) ?? { symbol, name: null, isin: null, market: null },
      ),
      entries,
      holdings: this.#holdings,
      skipped,
      remarks: [
        ...this.#notes.values(),
        ...describeRowsToMend(skipped).map((text): Remark => ({ group: 'money', text })),
        ...[...this.#concerns].map(([concern, about]) => describeConcern(concern, about)),
      ],
    };
  }
}
