import { Decimal } from '../decimal';
import { formatDecimal, plural, signed } from '../figures';
import { formatMoney, UNKNOWN } from '../money';
import type { Remark, SkippedRow } from './broker-file';
import type { FileRead } from './imports';
import { contractName, type Entry, type Holding } from './ledger';
import { unitName, type Note } from './notes';
import type { TaxProfile } from './tax-profile';
import type { HeldPrice, PortfolioView } from './views';

export const COUNTRY_NAMES: Record<TaxProfile['country'], string> = {
  us: 'United States',
  in: 'India',
  uk: 'United Kingdom',
  flat: 'A flat rate',
};

export const SKIPPED_TITLES: Record<SkippedRow['kind'], string> = {
  'to-mend': 'to mend',
  'not-handled': 'not handled',
  irrelevant: 'no holding affected',
};

export const REMARK_TITLES: Record<Remark['group'], string> = {
  money: 'May change your figures',
  missing: 'Missing from this file',
  other: 'For your information',
};

export const gainText = (gain: string | null): string =>
  gain === null ? UNKNOWN : signed(formatDecimal(gain));

/** Cents at least, and six significant digits of a small price. */
export function priceText({ price }: HeldPrice): string {
  const exact = new Decimal(price);
  return formatMoney(exact.gte(1000) ? exact.toDP(2) : exact.toSD(6), null, 'unrounded');
}

/** `2026-12-01, cache, old`. */
export function priceAge({ date, origin, isOld }: HeldPrice): string {
  return `${date ?? 'undated'}, ${origin}${isOld ? ', old' : ''}`;
}

export function totalsCaveat({ unpriced, uncosted }: PortfolioView['totals']): string | null {
  const parts = [
    unpriced > 0 && `The totals leave out ${plural(unpriced, 'position')} of unknown value.`,
    uncosted > 0 && `The gain leaves out ${plural(uncosted, 'position')} with no cost.`,
  ];
  return parts.filter(Boolean).join(' ') || null;
}

export function describeCounts({ counts }: FileRead): string {
  const read = [
    (counts.entries > 0 || counts.holdings === 0) && plural(counts.entries, 'trade'),
    counts.holdings > 0 && plural(counts.holdings, 'holding'),
  ].filter(Boolean);
  const skipped = (Object.keys(SKIPPED_TITLES) as SkippedRow['kind'][])
    .filter((kind) => counts[kind] > 0)
    .map(
      (kind) =>
        `${formatDecimal(String(counts[kind]))} ${kind === 'irrelevant' ? 'with ' : ''}${SKIPPED_TITLES[kind]}`,
    );
  const [added, known] = [counts.added, counts.known].map((count) => formatDecimal(String(count)));
  return `${read.join(' and ')}: ${added} new, ${known} already there.${skipped.length > 0 ? ` Skipped: ${skipped.join(', ')}.` : ''}`;
}

export function describeNote(note: Note): string {
  switch (note.kind) {
    case 'account':
      return `${note.account.name} is ${note.account.kind}, and ${note.account.owner === 'self' ? 'yours' : "your spouse's"}.`;
    case 'same-account':
      return `${note.name} is the same account as ${note.sameAs}.`;
    case 'same-symbol':
      return `${note.symbol} is the same security as ${note.sameAs}.`;
    case 'unit':
      return `Amounts of ${note.symbol} whose unit was in doubt are in ${unitName(note.unit)}.`;
    case 'repeat':
      return `Row ${note.rowId} is ${note.isRepeat ? 'a trade that a file also has' : 'a trade of its own'}.`;
    case 'spelling':
      return `${note.symbol} is listed as ${note.listing}.`;
    case 'price':
      return `${note.symbol} was priced at ${`${note.price} ${note.currency ?? ''}`.trim()} on ${note.date}.`;
    case 'rate':
      return `1 ${note.from} was ${note.rate} ${note.to} on ${note.date}.`;
    case 'split':
      return `${note.symbol} had ${{ split: 'a split', bonus: 'a bonus issue', neither: 'no split and no bonus issue' }[note.answer]} on ${note.date}.`;
    case 'dismissal':
      return `${note.mendId} is dismissed.`;
    case 'mapping':
      return `A file with the columns ${Object.values(note.mapping.columns).join(', ')} is read as you mapped it.`;
  }
}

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
