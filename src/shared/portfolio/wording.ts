import { Decimal } from '../decimal';
import { formatDecimal, plural, signed } from '../figures';
import { formatMoney, UNKNOWN } from '../money';
import type { Remark, SkippedRow } from './broker-file';
import { unitName, type Note } from './notes';
import type { TaxProfile } from './tax-profile';
import type { HeldPrice, PortfolioView } from './views';
import type { FileRead } from './imports';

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

export const money = (amount: string | null): string => formatMoney(amount);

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
