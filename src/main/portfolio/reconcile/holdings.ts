import { formatDecimal } from '../../../shared/figures';
import { notesOf } from '../../../shared/portfolio/notes';
import type { Mend } from '../../../shared/portfolio/mend';
import type { EntryRecord, Records } from '../store/records';
import { mayBeOneAccount } from './accounts';
import { Exact } from '../tax/money';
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

function asLots({ rows, day }: Statement): EntryRecord[] {
  return rows
    .filter(({ holding }) => new Exact(holding.quantity).gt(0))
    .map(({ id, holding: { account, symbol, asset, currency, quantity, cost, acquired } }) => ({
      id,
      entry: { type: 'transfer-in', date: day, account, symbol, asset, currency, quantity, cost, acquired },
    }));
}

function sameAccountQuestion({ account, symbol, file }: Statement, other: string): Mend {
  return {
    ...identified('same-account', other, account),
    kind: 'same-account',
    symbol,
    account,
    date: null,
    name: other,
    sameAs: account,
    message: `${file.name} lists ${symbol} in "${account}", and "${other}" has a history of it. Are they one account? Until you say, only the history counts.`,
  };
}

/** Decides, for each position in a holdings file, whether it stands alone or is checked. It is never added to a history. */
export function sortHoldings(records: Records): SortedHoldings {
  const histories = firstDays(records.entries);
  const withHoldings = new Set(records.holdings.map(({ holding }) => holding.account));
  const unchecked = [...histories].filter(([account]) => !withHoldings.has(account));
  const separate = new Set(notesOf(records.notes, 'dismissal').map(({ mendId }) => mendId));
  const mayBeOne = mayBeOneAccount(records);
  const sorted: SortedHoldings = { standing: [], toCheck: [], questions: [] };

  const traded = (account: string): string[] => [...(histories.get(account)?.keys() ?? [])];
  for (const statements of statementsByPosition(records.holdings, traded)) {
    const last = statements.at(-1);
    if (!last) continue;
    const { account, symbol } = last;
    const firstDay = histories.get(account)?.get(symbol);
    if (firstDay !== undefined && firstDay <= last.day) sorted.toCheck.push(last);

    const opening = fullest(statements.filter(({ day }) => firstDay === undefined || day < firstDay));
    if (!opening?.rows.length) continue;
    const questions = unchecked
      .filter(([other, days]) => days.has(symbol) && mayBeOne(account, other))
      .map(([other]) => sameAccountQuestion(opening, other));
    sorted.questions.push(...questions);
    if (questions.every(({ id }) => separate.has(id))) sorted.standing.push(...asLots(opening));
  }
  return sorted;
}

/** Brokers round fractions of a share to three or four places. */
function agree(stated: string, traded: string): boolean {
  const places = new Exact(stated).decimalPlaces();
  return places < 3 ? new Exact(stated).eq(traded) : new Exact(stated).minus(traded).abs().lt(`1e-${places}`);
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
