import { ZERO, type Decimal } from '../../../../shared/decimal';
import {
  contractName,
  USUAL_MULTIPLIER,
  type Contract,
  type Entry,
  type OptionAction,
} from '../../../../shared/portfolio/ledger';
import { quoteCell } from '../../../sources/files/table/cells';
import { sumOfSizes } from '../exact';
import { contractOf, isinOrNull, whyNotHandled } from '../instruments';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import {
  isSide,
  ON_AN_OPTION,
  OPTION_NOT_READ,
  recordOption,
  recordPayment,
  recordSpinOff,
  recordTrade,
  recordTransfer,
  type Place,
  type Side,
  type Trade,
} from '../record/trades';
import { eachLine } from '../table/layout';
import type { Line, Moment } from '../table/line';
import { applyCancellations, type Cancellation } from './cancellations';
import { recordReorganisations, type Move, type Payout } from './reorganisations';

/**
 * What a row's action means.
 * - A row whose symbol or name spells a contract is an option, whatever its action. `buy`, `sell`, `short` and `cover`
 *   then trade the option, and the other `OptionAction`s are for options alone.
 * - The quantity of a `transfer`, a `split` or a `merger` is below zero for shares that left. A `merger` is also a rename or
 *   a takeover for cash, and its rows may give shares, cash or both. The rows of one event are read together.
 * - A `spin-off` gives the new shares. `return-of-capital` and `cash-in-lieu` give an amount.
 * - `cancel` takes back a trade of the same size. Its total, or else its quantity, has the opposite sign to that trade's.
 * - `cash` has no quantity; `ignore` may have one that means nothing to a holding.
 */
export type Activity =
  | Side
  | OptionAction
  | 'transfer'
  | 'split'
  | 'merger'
  | 'spin-off'
  | 'return-of-capital'
  | 'cash-in-lieu'
  | 'cancel'
  | 'cash'
  | 'ignore';

/** The first pattern that fits a row's action says what it is. */
export type Vocabulary = readonly (readonly [RegExp, Activity])[];

export const BUY_AND_SELL: Vocabulary = [
  [/^buy$/i, 'buy'],
  [/^sell$/i, 'sell'],
];

const FEES = ['commission', 'duty', 'fee'] as const;

type Field = 'date' | 'action' | 'symbol' | 'name' | 'quantity' | 'price' | 'amount' | (typeof FEES)[number];
type Money = Pick<Trade, 'price' | 'total' | 'fee' | 'isLong'>;

/** From those of the usual columns that the layout has. */
export function usualMoney(line: Line<'price' | 'amount' | (typeof FEES)[number]>): Money {
  const [price, total] = [line.number('price'), line.number('amount')];
  return { price, total, fee: sumOfSizes(FEES.map((field) => line.number(field))) };
}

/** What differs between brokers' histories. A hook that is left out reads the column of its name. */
interface History<Own extends string> {
  vocabulary: Vocabulary;
  account(line: Line<Own>): string;
  currency(line: Line<Own>): string | null;
  /** An option's price is for one share. The `total` of a payment or a merger is above zero when it was received. */
  money?(line: Line<Own>): Money;
  /** Without it, the market is the US. */
  security?(line: Line<Own>): { isin?: string; market?: string | null; name?: string };
  symbol?(line: Line<Own>): string;
  action?(line: Line<Own>): string;
  quantity?(line: Line<Own>): Decimal | null;
  when?(line: Line<Own>): Moment;
  /** Where the file says what a row trades. An `option` whose contract can't be read is set aside, and never counts as shares. */
  asset?(line: Line<Own>): Entry['asset'] | 'option' | null;
  /** For a contract that `contractOf` can't find in the symbol or the name. */
  contract?(line: Line<Own>): Contract | null;
  /** Shares to a contract. */
  multiplier?(line: Line<Own>): Decimal | null;
  /** The symbol that a spin-off came from. Without it, that is found by the names. */
  parent?(line: Line<Own>): string | null;
  /** The part of a share that cash in lieu stands for, where that is not the quantity. */
  fraction?(line: Line<Own>): Decimal | null;
  /** What more the file says of a row of a split or a merger. A merger's `cash` is otherwise its total. */
  move?(line: Line<Own>): Pick<Move, 'event' | 'partner' | 'cash' | 'value'>;
  /** Whether the row is about cash in the form of a fund, or a currency. */
  isCash?(line: Line<Own>): boolean;
  /** It is not asked of an option whose contract was read. */
  whyNotHandled?(line: Line<Own>): string | null;
}

/** Words for cash that every broker uses. They count only on a row with no quantity. */
const CASH =
  /div|interest|\bint\b|tax|fee|cap gain|capital gain|deposit|withdraw|wire|funds|transfer|journal|cash|sweep|contribution|distribution|check|debit|credit/i;

const EVENT_WORD = /reverse split|split|cash merger|merger|name change|conversion|liquid|redemption|tender/i;

/** `NEW CO SPINOFF ON 100 SHS FROM OLD CO`, where a code may stand before the parent's name. */
const PARENT_NAME = /\bSPIN.?OFF +ON .{0,30}?SHS +FROM +(?:SEC# ?\w+ )?(.+)/i;

/** Words that mean the same at every broker. They are tried after its own. */
const COMMON: Vocabulary = [
  [/^buy to open/i, 'buy-to-open'],
  [/^buy to close/i, 'buy-to-close'],
  [/^sell to open/i, 'sell-to-open'],
  [/^sell to close/i, 'sell-to-close'],
  [/^expired/i, 'expired'],
  [/^assigned/i, 'assigned'],
  [/^exercised/i, 'exercised'],
  [/^(sell short|short sale|short sell)/i, 'short'],
  [/^buy to cover/i, 'cover'],
  [/^(cancel(led)?( buy| sell|$)|(buy|sell) cancel)/i, 'cancel'],
  [/return of cap/i, 'return-of-capital'],
  [/cash.in.lieu/i, 'cash-in-lieu'],
];

export function readHistory<Own extends string>(
  lines: readonly Line<Own | Field>[],
  out: Collector,
  history: History<Own | Field>,
): void {
  type Row = Line<Own | Field>;
  type Subject = { symbol: string; account: string };
  const { money = usualMoney } = history;
  const vocabulary = [...history.vocabulary, ...COMMON];
  const moves: Move[] = [];
  const payouts = new Set<Payout>();
  const cancellations: Cancellation[] = [];
  const movedOptions: { line: Row; subject: Subject; key: string; quantity: Decimal }[] = [];
  const spinOffs: { line: Row; place: Place; quantity: Decimal; name: string }[] = [];

  const subjectOf = (line: Row): Subject => ({
    symbol: history.symbol?.(line) ?? line.code('symbol'),
    account: history.account(line),
  });
  const actionOf = (line: Row): string => history.action?.(line) ?? line.text('action');
  const quantityOf = (line: Row): Decimal | null =>
    history.quantity ? history.quantity(line) : line.number('quantity');
  const placeOf = (line: Row, { symbol, account }: Subject, asset: Entry['asset']): Place => ({
    account,
    symbol: symbol || line.needText('symbol'),
    asset,
    currency: history.currency(line),
    ...(history.when?.(line) ?? line.needMoment('date')),
  });

  function readCancellation(line: Row, place: Place, quantity: Decimal, contract: Contract | null): void {
    const { price, total } = money(line);
    const shares = quantity.times(contract ? (history.multiplier?.(line) ?? USUAL_MULTIPLIER) : 1);
    const side = (total ? total.gt(0) : quantity.lt(0)) ? 'buy' : 'sell';
    const amount = (total ?? price?.times(shares))?.abs() ?? null;
    cancellations.push({ source: line, place, contract, side, quantity, amount });
  }

  function readOption(line: Row, account: string, contract: Contract, activity: Activity | undefined): void {
    const action = ON_AN_OPTION.get(activity);
    const quantity = quantityOf(line);
    const subject = { account, symbol: contract.symbol };
    if (activity === 'split')
      return out.skip(line, 'irrelevant', 'An option is adjusted by the split of its shares.', subject);
    if (quantity && activity === 'transfer')
      return void movedOptions.push({ line, subject, key: account + contractName(contract), quantity });
    if (quantity && activity === 'cancel')
      return readCancellation(line, placeOf(line, subject, 'share'), quantity, contract);
    if (!action || !quantity) return out.skip(line, 'to-mend', OPTION_NOT_READ, subject);
    const place = placeOf(line, subject, 'share');
    const multiplier = history.multiplier?.(line);
    recordOption(out, line, place, { action, contract, quantity, multiplier, ...money(line) });
  }

  function readEvent(line: Row, place: Place, activity: Activity, quantity: Decimal, name: string): void {
    if (isSide(activity)) return recordTrade(out, line, place, { side: activity, quantity, ...money(line) });
    if (activity === 'transfer') return recordTransfer(out, line, place, quantity);
    if (activity === 'spin-off') return void spinOffs.push({ line, place, quantity, name });
    if (activity === 'cancel') return readCancellation(line, place, quantity, null);
    const { total } = money(line);
    if (activity === 'return-of-capital') return recordPayment(out, line, place, { type: activity, total });
    if (activity === 'cash-in-lieu')
      return void payouts.add({
        source: line,
        place,
        name,
        total,
        fraction: history.fraction?.(line) ?? quantity,
      });
    const isSplit = activity === 'split';
    const word = EVENT_WORD.exec(actionOf(line))?.[0].toLowerCase();
    const cash = isSplit || total?.isZero() ? null : total;
    if (quantity.isZero() && !cash) throw new RowProblem('It has no quantity.');
    moves.push({ source: line, place, change: quantity, isSplit, name, word, cash, ...history.move?.(line) });
  }

  eachLine(lines, out, subjectOf, (line, subject) => {
    const { symbol, account } = subject;
    const [name, action] = [line.text('name'), actionOf(line)];
    const activity = vocabulary.find(([words]) => words.test(action))?.[1];
    const skipAsCash = (): void => out.skip(line, 'irrelevant', 'It moves only cash.', subject);
    if (activity === 'ignore') return skipAsCash();

    const contract = history.contract?.(line) ?? contractOf(symbol, name);
    const asset = history.asset?.(line) ?? 'share';
    if (contract) return readOption(line, account, contract, activity);
    const isOption = asset === 'option' || (activity && !isSide(activity) && ON_AN_OPTION.has(activity));
    const why =
      history.whyNotHandled?.(line) ??
      whyNotHandled(symbol, name) ??
      (isOption ? 'Its option contract could not be read.' : null);
    // Robinhood and E*Trade file an option under its share's symbol.
    if (why || asset === 'option')
      return out.skip(line, 'not-handled', why ?? '', {
        account,
        symbol: /\d/.test(symbol) ? symbol : name || symbol,
      });

    if (history.isCash?.(line)) return skipAsCash();
    const quantity = quantityOf(line) ?? ZERO;
    if (quantity.isZero()) {
      const isCash = activity
        ? activity === 'cash' || activity === 'transfer'
        : action !== '' && (!symbol || CASH.test(action));
      if (isCash) return skipAsCash();
      if (activity && (isSide(activity) || activity === 'spin-off' || activity === 'cancel'))
        throw new RowProblem('It has no quantity.');
    }
    if (!activity || activity === 'cash') {
      throw new RowProblem(
        `${quoteCell(action || line.needText('action'))} is not an action that Rostrum knows for shares.`,
      );
    }

    const place = placeOf(line, subject, asset);
    const facts = history.security?.(line) ?? { market: asset === 'share' ? 'US' : null };
    const [firstLine = ''] = name.split('\n');
    out.security(symbol, { name: firstLine, ...facts, isin: isinOrNull(facts.isin ?? '') });
    readEvent(line, place, activity, quantity, facts.name ?? firstLine);
  });
  applyCancellations(out, cancellations);
  recordReorganisations(out, moves, payouts);
  for (const rows of Map.groupBy(movedOptions, ({ key }) => key).values()) {
    const isJournal = rows.reduce((net, { quantity }) => net.plus(quantity), ZERO).isZero();
    for (const { line, subject } of rows) {
      if (isJournal) out.skip(line, 'irrelevant', 'As many contracts left as arrived.', subject);
      else out.skip(line, 'to-mend', OPTION_NOT_READ, subject);
    }
  }
  for (const { line, place, quantity, name } of spinOffs) {
    const parent =
      history.parent?.(line) ?? out.namesakeOf(place.symbol, PARENT_NAME.exec(name)?.[1] ?? name);
    out.attempt(line, place, () => recordSpinOff(out, line, place, { quantity, parent }));
  }
}
