import { Decimal, knownTotal } from '../../../shared/decimal';
import { formatDecimal } from '../../../shared/figures';
import { formatMoney } from '../../../shared/money';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { Mend } from '../../../shared/portfolio/mend';
import type { EntryRecord } from '../store/records';
import { least, portion } from '../tax/money';
import { identified } from './mends';
import { dateOf, moneyOf, sizeOf, sizeOfAll, type Repeat } from './repeats';

function partOf(entry: Entry & { type: 'sell' }, quantity: Decimal): Entry & { type: 'sell' } {
  const part = (amount: string): string =>
    portion(new Decimal(amount), quantity, new Decimal(entry.quantity)).toFixed();
  const { amount, fee } = entry;
  return {
    ...entry,
    quantity: quantity.toFixed(),
    amount: amount && part(amount),
    ...(fee && { fee: part(fee) }),
  };
}

/** The broker's fills, cut along the lots that the user named. */
function withNamedLots(fills: EntryRecord[], named: EntryRecord[]): EntryRecord[] {
  const lots = named.map((row) => ({
    left: sizeOf(row),
    lotDate: row.entry.type === 'sell' ? row.entry.lotDate : undefined,
  }));
  return fills.flatMap((fill) => {
    const { entry } = fill;
    if (entry.type !== 'sell' || entry.lotDate) return fill;
    const parts: Entry[] = [];
    let left = sizeOf(fill);
    for (const lot of lots) {
      const quantity = least(left, lot.left);
      if (quantity.gt(0)) parts.push({ ...partOf(entry, quantity), lotDate: lot.lotDate });
      [left, lot.left] = [left.minus(quantity), lot.left.minus(quantity)];
    }
    if (left.gt(0)) parts.push(partOf(entry, left));
    return parts.map((part) => ({ ...fill, entry: part }));
  });
}

/** The better figures, with whatever only the other rows know. */
function joined({ kept, dropped }: Repeat): EntryRecord[] {
  const lacksMoney = (rows: EntryRecord[]): boolean => rows.some((row) => moneyOf(row) === null);
  if (lacksMoney(kept) && !lacksMoney(dropped) && sizeOfAll(kept).eq(sizeOfAll(dropped))) return dropped;
  if (dropped.some(({ entry }) => 'lotDate' in entry)) return withNamedLots(kept, dropped);
  const [fmv2018] = dropped.flatMap(({ entry }) => (entry.type === 'buy' && entry.fmv2018) || []);
  return fmv2018 ? kept.map((row) => ({ ...row, entry: { fmv2018, ...row.entry } })) : kept;
}

export function withoutRepeats(rows: EntryRecord[], repeats: Repeat[]): EntryRecord[] {
  if (repeats.length === 0) return rows;
  const changed = new Map<EntryRecord, EntryRecord[]>();
  for (const repeat of repeats) {
    const [first] = repeat.kept;
    const result = joined(repeat);
    for (const row of repeat.dropped) changed.set(row, []);
    if (!first || result === repeat.kept) continue;
    for (const row of repeat.kept) changed.set(row, row === first ? result : []);
  }
  return rows.flatMap((row) => changed.get(row) ?? row);
}

export const droppedRows = (repeats: Repeat[]): number[] =>
  repeats.flatMap(({ dropped }) => dropped.flatMap(({ id }) => id ?? []));

export function repeatQuestions(repeats: Repeat[]): Mend[] {
  const told = (rows: EntryRecord[]): string =>
    `${formatDecimal(sizeOfAll(rows).toFixed())} on ${dateOf(rows)} for ${formatMoney(knownTotal(rows.map(moneyOf)))}`;
  return repeats.flatMap(({ kept, dropped, isSure }) => {
    if (isSure || !dropped[0]) return [];
    const { type, symbol, account, date } = dropped[0].entry;
    const source = dropped[0].file;
    const rowIds = dropped.flatMap(({ id }) => id ?? []);
    return {
      ...identified('repeat', rowIds),
      kind: 'repeat',
      symbol,
      account,
      date,
      rowIds,
      message: `${source ? `${source.name} has` : 'You typed'} a ${type} of ${symbol} (${told(dropped)}), and ${kept[0]?.file?.name} has another (${told(kept)}). Are they one trade? Until you say, only the second counts.`,
    };
  });
}
