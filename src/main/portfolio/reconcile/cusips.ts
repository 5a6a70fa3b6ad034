import { Decimal } from '../../../shared/decimal';
import { formatDecimal } from '../../../shared/figures';
import type { Book } from '../../../shared/portfolio/book';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { Mend } from '../../../shared/portfolio/mend';
import { isCusip, keyWordOf } from '../import/instruments';
import { compareText } from '../lots/lot';
import type { Records } from '../store/records';
import { identified } from './mends';
import { symbolsOf } from './quantities';
import { renamed } from './securities';

/**
 * Once a ticker is gone, a broker books its shares out under their CUSIP. They are the holding of that very size
 * and name. A holding of that size alone may be chance, and is asked about.
 */
export function withTickersForCusips(
  records: Records,
  match: (entries: Entry[]) => Book,
): { records: Records; questions: Mend[] } {
  const symbols = new Set<string>();
  for (const { entry } of records.entries) symbols.add(entry.symbol);
  const codes = [...symbols].filter(isCusip);
  const securities = records.files.flatMap((file) => file.securities);
  const wordsOf = (symbol: string): (string | undefined)[] =>
    securities.filter((one) => one.symbol === symbol).map(({ name }) => keyWordOf(name ?? ''));
  const departures = records.entries
    .filter(({ entry }) => codes.includes(entry.symbol))
    .map(({ entry }) => entry)
    .sort((a, b) => compareText(a.date, b.date));

  let { entries } = records;
  const questions: Mend[] = [];
  for (const ofCode of Map.groupBy(departures, ({ account, symbol }) => `${symbol} ${account}`).values()) {
    const [first] = ofCode;
    const leaving = ofCode.find(({ type }) => ['sell', 'exchange', 'transfer-out'].includes(type));
    if (!first || !leaving || !('quantity' in leaving) || ofCode.some(({ type }) => type === 'buy')) continue;
    const { symbol: code, account, date } = first;
    const before = entries
      .map(({ entry }) => entry)
      .filter((entry) => entry.account === account && entry.date < date);
    const held = match(before).holdings;
    if (held.some(({ symbol }) => symbol === code)) continue;
    const words = wordsOf(code).filter(Boolean);
    const isNamesake = (symbol: string): boolean => wordsOf(symbol).some((word) => words.includes(word));
    const asLarge = held
      .filter(({ quantity }) => new Decimal(quantity).eq(leaving.quantity ?? 0))
      .map(({ symbol }) => symbol);
    const [ticker, rival] = asLarge.filter(
      (symbol) => isNamesake(symbol) || symbolsOf(leaving).includes(symbol),
    );
    if (ticker && !rival) {
      const nameOf = (symbol: string): string => (symbol === code ? ticker : symbol);
      entries = entries.flatMap((row) =>
        ofCode.includes(row.entry) ? renamed(row.entry, nameOf).map((entry) => ({ ...row, entry })) : row,
      );
      continue;
    }
    const candidates = [...new Set([...asLarge, ...held.map(({ symbol }) => symbol).filter(isNamesake)])];
    if (candidates.length === 0) continue;
    const name = securities.find(({ symbol }) => symbol === code)?.name;
    questions.push({
      ...identified('same-symbol', code, account),
      kind: 'same-symbol',
      symbol: code,
      symbols: candidates,
      code,
      candidates,
      account,
      date,
      message: `${formatDecimal(leaving.quantity ?? '0')} shares left ${account} on ${date} under the code ${code}${name ? ` (${name})` : ''}. Were they your ${candidates.join(' or ')}?`,
    });
  }
  return { records: { ...records, entries }, questions };
}
