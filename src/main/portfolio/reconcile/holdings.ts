import { Decimal } from '../../../shared/decimal';
import { formatDecimal } from '../../../shared/figures';
import type { Mend } from '../../../shared/portfolio/mend';
import type { EntryRecord, Records } from '../store/records';
import { mayBeOneAccount, sameAccountQuestion, type KnownAccount } from './accounts';
import { addDays } from '../../platform/days';
import { identified } from './mends';
import { symbolsOf, type Quantities } from './quantities';
import { fullest, quantityOf, statementsByPosition, type Statement } from './statements';

export interface SortedHoldings {
  /** Holdings with no history before them, as lots of their own. */
  standing: EntryRecord[];
  /** Holdings that a history must add up to. */
  toCheck: Statement[];
  questions: Mend[];
}

/** The first day of each symbol in each account. */
function firstDays(entries: EntryRecord[]): Map<string, Map<string, string>> {
  const accounts = new Map<string, Map<string, string>>();
  for (const { entry } of entries) {
    const days = accounts.get(entry.account) ?? new Map<string, string>();
    accounts.set(entry.account, days);
    for (const symbol of symbolsOf(entry)) {
      if (entry.date <= (days.get(symbol) ?? entry.date)) days.set(symbol, entry.date);
    }
  }
  return accounts;
}

function asLots({ rows, day, file }: Statement): EntryRecord[] {
  return rows
    .filter(({ holding }) => new Decimal(holding.quantity).gt(0))
    .map(({ id, holding: { account, symbol, asset, currency, quantity, cost, acquired } }) => ({
      id,
      file,
      entry: { type: 'transfer-in', date: day, account, symbol, asset, currency, quantity, cost, acquired },
    }));
}

/** A trade that was typed after a file of its own day was imported came after what that file shows. */
function beforeTyped(statement: Statement, typed: EntryRecord[]): Statement {
  const { account, symbol, day, rows } = statement;
  const isLater = ({ id, entry }: EntryRecord): boolean =>
    entry.date === day &&
    entry.account === account &&
    entry.symbol === symbol &&
    (id ?? 0) > (rows.at(-1)?.id ?? Infinity);
  return typed.some(isLater) ? { ...statement, day: addDays(day, -1) } : statement;
}

/** Decides, for each position in a holdings file, whether it stands alone or is checked. It is never added to a history. */
export function sortHoldings(
  records: Records,
  accounts: KnownAccount[],
  typed: EntryRecord[],
): SortedHoldings {
  const histories = firstDays(records.entries);
  const withHoldings = new Set(records.holdings.map(({ holding }) => holding.account));
  const unchecked = [...histories].filter(([account]) => !withHoldings.has(account));
  const mayBeOne = mayBeOneAccount(records);
  const named = (name: string): KnownAccount[] => accounts.filter((account) => account.name === name);
  const sorted: SortedHoldings = { standing: [], toCheck: [], questions: [] };

  const traded = (account: string): string[] => [...(histories.get(account)?.keys() ?? [])];
  for (const asDated of statementsByPosition(records.holdings, traded)) {
    const statements = asDated.map((statement) => beforeTyped(statement, typed));
    const last = statements.at(-1);
    if (!last) continue;
    const { account, symbol } = last;
    const firstDay = histories.get(account)?.get(symbol);
    if (firstDay !== undefined && firstDay <= last.day) sorted.toCheck.push(last);

    const opening = fullest(statements.filter(({ day }) => firstDay === undefined || day < firstDay));
    if (!opening?.rows.length) continue;
    const questions = unchecked
      .filter(
        ([other, days]) =>
          days.has(symbol) && named(account).some((a) => named(other).some((b) => mayBeOne(a, b))),
      )
      .map(([other]) =>
        sameAccountQuestion(
          other,
          account,
          [symbol],
          `${opening.file.name} lists ${symbol} in "${account}", and "${other}" has a history of it. Are they one account? Until you say, only the history counts.`,
        ),
      );
    sorted.questions.push(...questions);
    if (questions.length === 0) sorted.standing.push(...asLots(opening));
  }
  return sorted;
}

/** Brokers round fractions of a share to three or four places. */
function agree(stated: string, traded: string): boolean {
  const places = new Decimal(stated).decimalPlaces();
  return places < 3
    ? new Decimal(stated).eq(traded)
    : new Decimal(stated).minus(traded).abs().lt(`1e-${places}`);
}

export function mismatches(statements: Statement[], quantities: Quantities): Mend[] {
  return statements.flatMap((statement) => {
    const { account, symbol, day, file } = statement;
    const stated = quantityOf(statement);
    const traded = quantities(symbol, day).get(account) ?? '0';
    if (agree(stated, traded)) return [];
    return {
      ...identified('mismatch', account, symbol, stated, traded),
      kind: 'mismatch',
      symbol,
      account,
      date: day,
      message: `${file.name} shows ${formatDecimal(stated)} ${symbol} in ${account} on ${day}, but the trades add up to ${formatDecimal(traded)}: import or enter what is missing.`,
    };
  });
}
