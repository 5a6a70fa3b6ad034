import { Decimal } from 'decimal.js';
import { readBrokerFile } from '../../../../src/main/portfolio/import';
import { identityOf } from '../../../../src/main/portfolio/store/identity';
import type { BrokerFile } from '../../../../src/shared/portfolio/broker-file';

export const TODAY = '2026-12-15';

const Wide = Decimal.clone({ precision: 60 });

export async function read(content: string | Uint8Array, options = {}) {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const file = (await readBrokerFile(bytes, { name: 'file.csv', today: TODAY, ...options })) as BrokerFile;
  return { ...file, warnings: file.remarks?.map(({ text }) => text) };
}

export const entriesOf = (file: BrokerFile) => file.entries.map(({ entry }) => entry);
export const holdingsOf = (file: BrokerFile) => file.holdings.map(({ holding }) => holding);
export const keysOf = (file: BrokerFile) => entriesOf(file).map(identityOf);
export const kindsOf = (file: BrokerFile) => file.skipped.map(({ kind }) => kind);

/** One line for each entry: `2025-01-06 buy 10 XYZ 500 USD`. */
export function told(file: BrokerFile) {
  return entriesOf(file).map((entry: any) => {
    const { date, type, quantity, change, symbol, amount, currency, toQuantity, toSymbol } = entry;
    const size = quantity ?? (change && (change.added ?? `${change.after}:${change.before}`));
    const rest = 'amount' in entry ? [amount ?? '?', currency] : [toQuantity, toSymbol];
    return [date, type, size, symbol, ...rest].filter(Boolean).join(' ');
  });
}

export const sum = (values: Decimal.Value[]) =>
  values.reduce<Decimal>((total, value) => total.plus(value), new Wide(0));
