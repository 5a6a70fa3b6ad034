import { formatDecimal, signed } from '../figures';
import { formatMoney, UNKNOWN } from '../money';
import { contractName, type Entry, type Holding } from './ledger';

export const ROW_HEADINGS = ['Date', 'Type', 'Symbol', 'Account', 'Quantity', 'Amount'];

function typeOf(item: Entry | Holding): string {
  if (!('type' in item)) return 'holding';
  if (item.type === 'option') return item.action;
  if ('position' in item && item.position === 'short') return item.type === 'buy' ? 'cover' : 'short';
  return item.type === 'buy' && item.how !== 'purchase' ? item.how : item.type;
}

function sizeOf(item: Entry | Holding): string {
  if ('toSymbol' in item)
    return `${formatDecimal(item.quantity)} to ${formatDecimal(item.toQuantity)} ${item.toSymbol}`;
  if ('lotDate' in item && item.lotDate) return `${formatDecimal(item.quantity)} of ${item.lotDate}`;
  if ('parent' in item && item.parent) return `${formatDecimal(item.quantity)} from ${item.parent}`;
  if ('quantity' in item) return formatDecimal(item.quantity);
  if (!('change' in item)) return ('fraction' in item && item.fraction) || '';
  const { change } = item;
  return 'added' in change ? signed(formatDecimal(change.added)) : `${change.after} for ${change.before}`;
}

/** Null is unknown. A row that needs no amount has none. */
function amountOf(item: Entry | Holding): string | null | undefined {
  if ('action' in item && !/buy|sell/.test(item.action)) return item.amount ?? undefined;
  if ('costPercent' in item && item.costPercent) return undefined;
  return 'amount' in item ? item.amount : 'cost' in item ? item.cost : 'cash' in item ? item.cash : undefined;
}

/** Under `ROW_HEADINGS`. A holding's date is that of its purchase, and its amount is its cost. */
export function rowCells(item: Entry | Holding): string[] {
  const amount = amountOf(item);
  return [
    ('date' in item ? item.date : item.acquired) ?? UNKNOWN,
    typeOf(item),
    'strike' in item ? contractName(item) : item.symbol,
    item.account,
    sizeOf(item),
    amount === undefined ? '' : formatMoney(amount, item.currency, 'unrounded'),
  ];
}
