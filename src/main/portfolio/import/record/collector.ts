import type { z } from 'zod';
import { ZERO, type Decimal } from '../../../../shared/decimal';
import type { BrokerFile, Remark, SkippedRow } from '../../../../shared/portfolio/broker-file';
import {
  entrySchema,
  holdingSchema,
  type Entry,
  type Holding,
  type Security,
} from '../../../../shared/portfolio/ledger';
import { compareText } from '../../lots/lot';
import { isCusip, keyWordOf } from '../instruments';
import type { ReadOptions } from '../options';
import { AccountList } from './accounts';
import { inPounds } from '../currencies';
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

/** Oldest first. Entries of one moment keep the order in which they happened, also in a newest-first file. */
function inOrder(entries: readonly ReadEntry[]): ReadEntry[] {
  const timed = entries
    .toSorted((a, b) => a.line - b.line)
    .map((read) => ({ read, at: `${read.entry.date} ${read.entry.time ?? ''}` }));
  const trend = timed.reduce((sum, { at }, index) => sum + compareText(at, timed[index - 1]?.at ?? at), 0);
  const direction = trend < 0 ? -1 : 1;
  return timed
    .sort((a, b) => compareText(a.at, b.at) || direction * (a.read.line - b.read.line))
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

/** The symbols of the holdings that have no cost, unless the file's own trades come to just those shares. */
function heldWithoutCost(holdings: readonly Holding[], entries: readonly Entry[]): string[] {
  const uncosted = holdings.filter(({ cost }) => cost === null);
  if (uncosted.length === 0) return [];
  const keyOf = ({ account, symbol }: Entry | Holding): string => `${account}\n${symbol}`;
  const traded = new Map<string, Decimal>();
  for (const entry of entries) {
    if (entry.type !== 'buy' && entry.type !== 'sell') continue;
    const before = traded.get(keyOf(entry)) ?? ZERO;
    traded.set(
      keyOf(entry),
      entry.type === 'buy' ? before.plus(entry.quantity) : before.minus(entry.quantity),
    );
  }
  return uncosted.filter((one) => !traded.get(keyOf(one))?.eq(one.quantity)).map(({ symbol }) => symbol);
}

/** Gathers what the layouts read, and turns it into a `BrokerFile`. */
export class Collector {
  readonly accounts: AccountList;
  readonly #today: string;
  readonly #securities = new Map<string, Security>();
  readonly #entries = new Set<ReadEntry>();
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

  /** The other symbol so far with which this name begins, or else the only one whose name begins as it does. */
  namesakeOf(symbol: string, name: string): string | null {
    const word = keyWordOf(name);
    const others = [...this.#securities.values()].filter(
      (one) => one.symbol !== symbol && !isCusip(one.symbol),
    );
    const namesakes = others.filter((one) => keyWordOf(one.name ?? '') === word);
    const tickers = others.filter((one) => one.symbol === word);
    const [one, another] = tickers.length > 0 ? tickers : namesakes;
    return word && one && !another ? one.symbol : null;
  }

  /** The entries so far, in no order. */
  get entries(): ReadonlySet<ReadEntry> {
    return this.#entries;
  }

  /** Leaves out an entry that another row takes back. */
  withdraw(read: ReadEntry, by: Source): void {
    const [{ line, entry }, written] = [read, read.written()];
    this.#entries.delete(read);
    this.skip({ line, written }, 'irrelevant', `Line ${by.line} cancels it.`, entry);
    this.skip(by, 'irrelevant', `It cancels line ${line}.`, entry);
    this.warn('cancelled', entry.symbol);
  }

  entry(source: Source, entry: Entry): void {
    const written = (): string => source.written;
    this.#entries.add({ line: source.line, entry: checked(entrySchema, inPounds(entry)), written });
    if (entry.date > this.#today) this.warn('future', entry.symbol);
    if (entry.type === 'buy' && entry.amount === null) this.warn('noCost', entry.symbol);
    if (entry.type === 'sell' && entry.amount === null) this.warn('noProceeds', entry.symbol);
  }

  holding({ line }: Source, holding: Holding): void {
    this.#holdings.push({ line, holding: checked(holdingSchema, inPounds(holding)) });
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
    const entries = inOrder([...this.#entries]);
    const history = entries.map(({ entry }) => entry);
    const holdings = this.#holdings.map(({ holding }) => holding);
    for (const symbol of [...arrivalsWithoutCost(history), ...heldWithoutCost(holdings, history)])
      this.warn('noCost', symbol);
    const items = [...history, ...holdings];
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
