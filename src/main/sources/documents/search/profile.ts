import type { DocumentKind } from '../../../../shared/documents/document';
import { DAY_MS } from '../../../../shared/time';
import type { Block } from '../read/parsed-document';
import { termsOf } from './terms';

/** What a document says of itself. A user's file may come with no date, or with a name that tells nothing. */
export interface Profile {
  /** The fiscal year as the company names it, and then the calendar year in which it ends, if that is another. */
  years: number[];
  /** The fiscal quarter that it reports on; 4 for a whole year. */
  quarter: number | null;
  /** The days that its opening names, in milliseconds. */
  days: number[];
  /** The terms of the company's name. */
  company: string[];
}

const OPENING = 3000;
/** An 8-K says what it is about only after its cover. */
const OPENING_OF_CURRENT_REPORT = 6000;
const QUARTER_MS = 91 * DAY_MS;
/** A year of 52 or 53 weeks can end in the first days of January. */
const OVERRUN_MS = 10 * DAY_MS;

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = `(${MONTHS.join('|')})[a-z]{0,6}\\.?`;
const DAY = String.raw`(\d{1,2})(?:st|nd|rd|th)?`;
const DATE = new RegExp(
  String.raw`\b(?:${MONTH} ${DAY}|${DAY} (?:of )?${MONTH}) ?,? ?(20\d\d|19\d\d)\b`,
  'gi',
);
const ORDINALS = ['first', 'second', 'third', 'fourth'];
export const QUARTER =
  /\b(?:(first|second|third|fourth)[ -](?:fiscal )?quarter|(?<=\b|\d)q([1-4])|([1-4])q)(?![a-eg-z])|(?<=\d)q([1-4])\b/gi;
export const YEAR = /(?<![\d$.,])((?:19|20)\d\d)(?![\d%]|[.,]\d)|(?:fy ?'?|[1-4]q'?|q[1-4] ?')(\d\d)(?!\d)/gi;

export function daysIn(text: string): number[] {
  return [...text.matchAll(DATE)].map(([, month, day, dayFirst, monthSecond, year]) =>
    Date.UTC(
      Number(year),
      MONTHS.indexOf((month ?? monthSecond ?? '').toLowerCase()),
      Number(day ?? dayFirst),
    ),
  );
}

export function quartersIn(text: string): number[] {
  return [...text.matchAll(QUARTER)].map(([, word, ...digits]) =>
    word ? ORDINALS.indexOf(word.toLowerCase()) + 1 : Number(digits.find(Boolean)),
  );
}

export function yearsIn(text: string): number[] {
  return [...text.matchAll(YEAR)].map(([, whole, short]) => Number(whole ?? `20${short}`));
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const yearOf = (ms: number): number => new Date(ms - OVERRUN_MS).getUTCFullYear();

function quarterOfReport(text: string): number {
  if (count(text, /((nine|9)[ -]month|(36|39|40|thirty-nine)[ -]week)s? (periods? )?ended/gi) > 2) return 3;
  return count(text, /((six|6)[ -]month|(24|26|28|twenty-six)[ -]week)s? (periods? )?ended/gi) > 2 ? 2 : 1;
}

/** Of the years that end early in 2023, some companies say 2023 and others 2022. */
function yearsOfReport(text: string, yearEndMs: number): number[] {
  const year = yearOf(yearEndMs);
  if (new Date(yearEndMs - OVERRUN_MS).getUTCMonth() > 2) return [year];
  const uses = (named: number): number => count(text, new RegExp(`(?<!\\d, )\\b${named}\\b`, 'g'));
  return uses(year) * 2 >= uses(year - 1) ? [year] : [year - 1, year];
}

function periodOf(kind: DocumentKind, text: string, opening: string): Pick<Profile, 'years' | 'quarter'> {
  const [endMs] = daysIn(/(?:year|period|quarter|months|weeks) ended.{0,30}/i.exec(opening)?.[0] ?? '');
  const yearEndMs = (quarter: number, ms: number): number => ms + (4 - quarter) * QUARTER_MS;
  if (endMs !== undefined && (kind === 'annual-report' || kind === 'quarterly-report')) {
    const quarter = kind === 'annual-report' ? 4 : quarterOfReport(text);
    return { years: yearsOfReport(text, yearEndMs(quarter, endMs)), quarter };
  }
  const isWholeYear =
    kind === 'annual-report' || /full[ -]year|twelve months|fiscal (year )?\d{4} results/i.test(opening);
  const quarter = kind === 'annual-report' ? 4 : (quartersIn(opening)[0] ?? (isWholeYear ? 4 : null));
  const undated = opening.replace(DATE, '');
  const named = yearsIn(undated.slice(Math.max(0, undated.search(QUARTER) - 15)).slice(0, 100))[0];
  const ending = endMs === undefined || quarter === null ? null : yearEndMs(quarter, endMs);
  if (quarter !== null && named !== undefined) {
    return { years: ending !== null && yearOf(ending) === named + 1 ? [named, named + 1] : [named], quarter };
  }
  if (ending !== null) return { years: yearsOfReport(text, ending), quarter };
  return {
    years: daysIn(opening)
      .slice(0, 1)
      .map((ms) => new Date(ms).getUTCFullYear()),
    quarter,
  };
}

function companyOf(lines: readonly string[]): string[] {
  const text = lines.join('\n');
  const name =
    /^(.{2,60}) \d{1,2}-[KQF]\b/.exec(lines[0] ?? '') ??
    /([^\n]{2,60})\s*\(Exact name of/i.exec(text) ??
    /^((?:[A-Z\d&][\w&.,'’-]* ){1,5})(?:[Rr]eports|REPORTS|[Aa]nnounces|ANNOUNCES|\((?:NYSE|NASDAQ|Nasdaq))/m.exec(
      text,
    ) ??
    /^([A-Z\d][A-Z&.,' -]{1,50} (?:CORPORATION|COMPANY|INC\.?|PLC|LIMITED))$/m.exec(text);
  return termsOf(name?.[1]?.replace(/.*\d{3,}/, '') ?? '');
}

export function profileOf(kind: DocumentKind, title: string | null, blocks: readonly Block[]): Profile {
  const lines = blocks.flatMap(({ section, heading, passages }, index) => [
    ...(section === null || section === blocks[index - 1]?.section ? [] : [section]),
    ...(heading === null ? [] : [heading]),
    ...passages,
  ]);
  const text = lines.join(' ').replace(/[\s|]+/g, ' ');
  // A printed annual report has letters and pictures before its 10-K.
  const cover = kind === 'other' ? text.search(/annual report pursuant to section 13/i) : -1;
  const length = kind === 'current-report' ? OPENING_OF_CURRENT_REPORT : OPENING;
  const opening = cover >= 0 ? text.slice(cover, cover + length) : `${title ?? ''} ${text.slice(0, length)}`;
  return {
    ...periodOf(cover >= 0 ? 'annual-report' : kind, text, opening),
    days: [...new Set(daysIn(opening))].slice(0, 4),
    company: companyOf([title ?? '', ...lines.slice(0, 40).map((line) => line.slice(0, 300))]),
  };
}
