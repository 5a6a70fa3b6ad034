import type { CheckedText } from '../../../shared/debate/statement';
import { dayOf, type Quote } from '../../../shared/documents/document';
import type { Dossier } from '../../../shared/dossier/dossier';
import { DAY_MS, isoDate } from '../../../shared/time';
import { factsIn } from '../../dossier/fact-index';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** Null when the dossier does not know it. */
export function earningsDate(dossier: Dossier): string | null {
  const days = factsIn(dossier).get('earnings.days')?.value;
  return days === undefined ? null : isoDate(Date.parse(dossier.asOf) + days * DAY_MS);
}

/** A day that is written with no year is the first such day from the document's own. */
function isWrittenIn(text: string, date: string, writtenOn: string): boolean {
  const [year = 0, month = 0, day = 0] = date.split('-').map(Number);
  const name = MONTHS[month - 1] ?? '';
  const [monthWord, dayWord] = [
    `(?:${name}|${name.slice(0, 4)}\\.?|${name.slice(0, 3)}\\.?)`,
    `0?${day}(?:st|nd|rd|th)?`,
  ];
  const written = new RegExp(
    `\\b(?:${monthWord} ${dayWord}|${dayWord} (?:of )?${monthWord})(?![\\w%]|[.,]\\d)(?:,? (\\d{4}))?`,
    'gi',
  );
  const [ownYear, ownDay] = [Number(writtenOn.slice(0, 4)), writtenOn.slice(5, 10)];
  const impliedYear = date.slice(5) >= ownDay ? ownYear : ownYear + 1;
  // "The quarter ended January 26" looks back, and would pass for a day of the year to come.
  const isNear = Date.parse(date) - Date.parse(writtenOn) < 183 * DAY_MS;
  return (
    text.includes(date) ||
    [...text.replace(/\s+/g, ' ').matchAll(written)].some(([, said]) =>
      said ? Number(said) === year : impliedYear === year && isNear,
    )
  );
}

/** Whether a fact or a passage that the catalyst cites gives that date. */
export function isDateGiven(date: string, { facts, quotes = [] }: CheckedText, dossier: Dossier): boolean {
  const writtenOn = ({ document }: Quote): string =>
    dayOf(dossier.reading?.documents.find(({ id }) => id === document) ?? { knownAt: dossier.asOf });
  return (
    facts.some((id) => factsIn(dossier).get(id)?.label.includes(date)) ||
    quotes.some((quote) => isWrittenIn(quote.text, date, writtenOn(quote)))
  );
}
