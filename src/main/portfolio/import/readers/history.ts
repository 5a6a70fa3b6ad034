import type { Decimal } from 'decimal.js';
import { quoteCell } from '../../../sources/files/table/cells';
import { isinOrNull, whyNotHandled } from '../instruments';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { recordTrade, recordTransfer, type Place, type Side, type Trade } from '../record/trades';
import { eachLine } from '../table/each-line';
import type { Line } from '../table/line';
import type { Moment } from '../table/moment';
import { recordReorganisations, type Move } from './reorganisations';

/**
 * The quantity of a `transfer`, a `split` or a `merger` is below zero for shares that left.
 * `cash` has no quantity; `ignore` may have one that means nothing to a holding.
 */
type Activity = Side | 'transfer' | 'split' | 'merger' | 'spin-off' | 'option' | 'cash' | 'ignore';

/** The first pattern that fits a row's action says what it is. */
export type Vocabulary = readonly (readonly [RegExp, Activity])[];

type Field = 'date' | 'action' | 'symbol' | 'name' | 'quantity';

/** What differs between brokers' histories of shares. */
interface History<Own extends string> {
  vocabulary: Vocabulary;
  account(line: Line<Own>): string;
  currency(line: Line<Own>): string | null;
  money(line: Line<Own>): Pick<Trade, 'price' | 'total' | 'fee'>;
  security?(line: Line<Own>): { isin?: string; market?: string | null; name?: string };
  symbol?(line: Line<Own>): string;
  action?(line: Line<Own>): string;
  quantity?(line: Line<Own>): Decimal | null;
  when?(line: Line<Own>): Moment;
  /** Whether the row is about cash in the form of a fund, or a currency. */
  isCash?(line: Line<Own>): boolean;
  whyNotHandled?(line: Line<Own>): string | null;
}

const SIDES = new Set<Activity>(['buy', 'reinvest', 'reward', 'sell']);
const isSide = (activity: Activity): activity is Side => SIDES.has(activity);

/** Words for cash that every broker uses. They count only on a row with no quantity. */
const CASH =
  /div|interest|\bint\b|tax|fee|cap gain|capital gain|deposit|withdraw|wire|funds|transfer|journal|cash|sweep|contribution|distribution|check|debit|credit/i;
/** It lowers the cost of the shares, which no entry can say. */
const CHANGES_COST = /return of cap/i;

export function readHistory<Own extends string>(
  lines: readonly Line<Own | Field>[],
  out: Collector,
  history: History<Own | Field>,
): void {
  const moves: Move[] = [];
  const subjectOf = (line: Line<Own | Field>): { symbol: string; account: string } => ({
    symbol: history.symbol?.(line) ?? line.code('symbol'),
    account: history.account(line),
  });

  eachLine(lines, out, subjectOf, (line, subject) => {
    const { symbol, account } = subject;
    const [name, action] = [line.text('name'), history.action?.(line) ?? line.text('action')];
    const activity = history.vocabulary.find(([words]) => words.test(action))?.[1];
    const why =
      activity === 'option'
        ? 'Options are not handled.'
        : (history.whyNotHandled?.(line) ?? whyNotHandled(symbol, name));
    // Robinhood files an option under its share's symbol.
    if (why)
      return out.skip(line, 'not-handled', why, {
        account,
        symbol: /\d/.test(symbol) ? symbol : name || symbol,
      });

    const skipAsCash = (): void => out.skip(line, 'irrelevant', 'It moves only cash.', subject);
    if (activity === 'ignore' || history.isCash?.(line)) return skipAsCash();
    const quantity = history.quantity ? history.quantity(line) : line.number('quantity');
    if (!quantity || quantity.isZero()) {
      if (CHANGES_COST.test(action))
        throw new RowProblem('A return of capital lowers the cost of the shares: correct their cost.');
      const isCash = activity
        ? activity === 'cash' || activity === 'transfer'
        : action !== '' && (!symbol || CASH.test(action));
      if (isCash) return skipAsCash();
      if (activity) throw new RowProblem('It has no quantity.');
    }
    if (!quantity || !activity || activity === 'cash') {
      throw new RowProblem(
        `${quoteCell(action || line.needText('action'))} is not an action that Rostrum knows for shares.`,
      );
    }

    const place: Place = {
      account,
      symbol: symbol || line.needText('symbol'),
      asset: 'share',
      currency: history.currency(line),
      ...(history.when?.(line) ?? line.needMoment('date')),
    };
    const facts = history.security?.(line) ?? { market: 'US' };
    out.security(symbol, { name: name.split('\n')[0], ...facts, isin: isinOrNull(facts.isin ?? '') });
    if (isSide(activity))
      return recordTrade(out, line, place, { side: activity, quantity, ...history.money(line) });
    if (activity === 'split' || activity === 'merger') {
      const event = /split|merger|name change|conversion/i.exec(action)?.[0].toLowerCase() ?? activity;
      return void moves.push({ source: line, place, change: quantity, event, isSplit: activity === 'split' });
    }
    recordTransfer(out, line, place, quantity);
    if (activity === 'spin-off') out.warn('spinOff', symbol);
  });
  recordReorganisations(out, moves);
}
