import { ZERO, type Decimal } from '../../../shared/decimal';
import { listed } from '../../../shared/figures';
import type { Remark } from '../../../shared/portfolio/broker-file';
import type { Entry } from '../../../shared/portfolio/ledger';
import { isCusip } from '../import/instruments';
import { compareText } from '../lots/lot';
import type { EntryRecord, SourceFile } from '../store/records';

function after(held: Decimal, entry: Entry): Decimal {
  if ('change' in entry) {
    const { change } = entry;
    return 'added' in change ? held.plus(change.added) : held.times(change.after).div(change.before);
  }
  if (entry.type === 'option' || !('quantity' in entry)) return held;
  const arrives = entry.type === 'buy' || entry.type === 'transfer-in' || entry.type === 'spin-off';
  return arrives ? held.plus(entry.quantity) : held.minus(entry.quantity);
}

/**
 * Names the symbols of which the file takes out more than it and the stored rows put in. It only counts shares, which is
 * far quicker than matching lots, and leaves marked shorts and CUSIPs to the matching.
 */
export function shortfallsIn(file: SourceFile, rows: readonly EntryRecord[]): Remark[] {
  const balances = new Map<string, { symbol: string; date: string; held: Decimal; isOwn: boolean }>();
  const [found, shorted] = [new Set<string>(), new Set<string>()];
  const closeDay = ({ symbol, held, isOwn }: { symbol: string; held: Decimal; isOwn: boolean }): void => {
    if (isOwn && held.lt(0)) found.add(symbol);
  };
  const update = (row: EntryRecord, symbol: string, change: (held: Decimal) => Decimal): void => {
    const { account, date } = row.entry;
    const last = balances.get(`${account}\n${symbol}`);
    if (last && last.date !== date) closeDay(last);
    balances.set(`${account}\n${symbol}`, {
      symbol,
      date,
      held: change(last?.held ?? ZERO),
      isOwn: row.file === file,
    });
  };
  for (const row of rows.toSorted((a, b) => compareText(a.entry.date, b.entry.date))) {
    const { entry } = row;
    if ('position' in entry && entry.position === 'short') shorted.add(entry.symbol);
    update(row, entry.symbol, (held) => after(held, entry));
    if (entry.type === 'exchange') update(row, entry.toSymbol, (held) => held.plus(entry.toQuantity));
  }
  for (const balance of balances.values()) closeDay(balance);
  const symbols = [...found].filter((symbol) => !shorted.has(symbol) && !isCusip(symbol));
  const text = `This file takes out more ${listed([...symbols].toSorted())} than your trades put in, so a purchase is missing, unless it was sold short: import the earlier history, or enter it.`;
  return symbols.length > 0 ? [{ group: 'missing', text }] : [];
}
