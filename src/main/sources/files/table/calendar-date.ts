import type { FileHints } from '../../../../shared/requests';

export type DateOrder = NonNullable<FileHints['dateOrder']>;

/** How each month starts in English, German, French, Spanish, Portuguese, Italian and Dutch. */
const MONTHS = [
  'jan|jän|ene|gen',
  'feb|fév|fev',
  'mar|mär|mrz|mrt|maa',
  'apr|avr|abr',
  'may|mai|mag|mei',
  'jun|juin|giu',
  'jul|juil|lug',
  'aug|aoû|aou|ago',
  'sep|set',
  'oct|okt|out|ott',
  'nov',
  'dec|dez|déc|dic',
].map((starts) => new RegExp(`^(${starts})`));

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(\p{L}{1,3}\)$/u;
const ISO = /^(\d{4})-(\d\d)-(\d\d)$/;
/** Two-digit years below this are in the 2000s. */
const CENTURY_PIVOT = 50;

function utcDay(year = '', month = '', day = ''): number | null {
  if (!/^(\d\d|1[89]\d\d|2\d{3}) \d\d? \d\d?$/.test(`${year} ${month} ${day}`)) return null;
  const century = year.length === 4 ? 0 : Number(year) < CENTURY_PIVOT ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 ? date.getTime() : null;
}

function withMonthName(parts: string[], nameAt: number, order: DateOrder): number | null {
  const month = String(MONTHS.findIndex((start) => start.test(parts[nameAt] ?? '')) + 1);
  const [first = '', second] = parts.toSpliced(nameAt, 1);
  if (second === undefined) return first.length === 4 ? utcDay(first, month, '1') : null;
  if (first.length === 4) return utcDay(first, month, second);
  // In `05-Sep-25` either number could be the year.
  if (nameAt === 1 && second.length === 2 && order === 'ymd') return utcDay(first, month, second);
  return utcDay(second, month, first);
}

/**
 * 00:00 UTC of the date, or null if there is no such date. A month without a day is its first day.
 * `order` applies only where the spelling leaves it open.
 */
export function readCalendarDate(text: string, order: DateOrder): number | null {
  const iso = ISO.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (iso) return utcDay(iso[1], iso[2], iso[3]);
  const parts = text
    .toLowerCase()
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .replace(/^(\d\d)(\p{L}{3})(\d+)$/u, '$1 $2 $3')
    .split(/ de |[-/.,' 년월일年月日]/)
    .filter((part) => part !== '');
  if (parts.length < 2 || parts.length > 3) return null;
  const nameAt = parts.findIndex((part) => /^\p{L}+$/u.test(part));
  if (nameAt >= 0) return withMonthName(parts, nameAt, order);

  const [first = '', second = '', third] = parts;
  if (third === undefined) {
    if (text.includes('.') || text.includes(',')) return null;
    if (first.length === 4) return utcDay(first, second, '1');
    return second.length === 4 ? utcDay(second, first, '1') : null;
  }
  if (first.length === 4 || /[년年]/.test(text) || order === 'ymd') return utcDay(first, second, third);
  return order === 'dmy' ? utcDay(third, second, first) : utcDay(third, first, second);
}
