import { formatDecimal, signed } from '../figures';
import type { Entry, Holding } from './ledger';
import { UNKNOWN } from './wording';

export const ROW_HEADINGS = ['Date', 'Type', 'Symbol', 'Account', 'Quantity', 'Amount'];

function sizeOf(item: Entry | Holding): string {
  if ('toSymbol' in item)
    return `${formatDecimal(item.quantity)} to ${formatDecimal(item.toQuantity)} ${item.toSymbol}`;
  if ('quantity' in item) return formatDecimal(item.quantity);
  const { change } = item;
  return 'added' in change ? signed(formatDecimal(change.added)) : `${change.after} for ${change.before}`;
}

/** Under `ROW_HEADINGS`. A holding's date is that of its purchase, and its amount is its cost. */
export function rowCells(item: Entry | Holding): string[] {
  const amount = 'amount' in item ? item.amount : 'cost' in item ? item.cost : undefined;
  const padded = amount?.replace(/^-?\d+$/, '$&.').replace(/\.\d?$/, (cents) => cents.padEnd(3, '0'));
  return [
    ('date' in item ? item.date : item.acquired) ?? UNKNOWN,
    'type' in item ? ('how' in item && item.how !== 'purchase' ? item.how : item.type) : 'holding',
    item.symbol,
    item.account,
    sizeOf(item),
    padded ? `${formatDecimal(padded)} ${item.currency ?? ''}`.trim() : amount === null ? UNKNOWN : '',
  ];
}
