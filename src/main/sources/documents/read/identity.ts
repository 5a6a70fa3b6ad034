import { z } from 'zod';
import type { DocumentKind } from '../../../../shared/documents/document';
import type { ParsedDocument } from './parsed-document';

type Identity = Pick<ParsedDocument, 'kind' | 'title'>;

const FORMS: Record<string, [kind: DocumentKind, period: string]> = {
  '10-K': ['annual-report', 'fiscal year to '],
  '20-F': ['annual-report', 'fiscal year to '],
  '40-F': ['annual-report', 'fiscal year to '],
  '10-Q': ['quarterly-report', 'quarter to '],
  '8-K': ['current-report', ''],
  '6-K': ['current-report', ''],
};
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const DATE = new RegExp(String.raw`\b(${MONTHS.join('|')})[a-z]*\.? (\d{1,2}) ?, ?(\d{4})`, 'i');
const ANNOUNCES = /\b(?:announces|reports|posts|delivers|raises|updates)\b/i;
const RESULTS = /\b(?:results|earnings|quarter|Q[1-4]|revenue|fiscal|guidance|outlook)\b/i;
const LONGEST_TITLE = 160;

function dayIn(text: string): string | null {
  const [, month = '', day = '', year] = DATE.exec(text) ?? [];
  if (!year) return null;
  return `${year}-${String(MONTHS.indexOf(month.toLowerCase()) + 1).padStart(2, '0')}-${day.padStart(2, '0')}`;
}

const COMPANY = /(?:,? (?:inc|corp|corporation|incorporated|co|company|ltd|limited|plc|n\.v)\.?)+$/i;

const shortName = (company: string): string => company.replace(COMPANY, '').replace(/^the /i, '');

function filingOf(lines: readonly string[], cover: ReadonlyMap<string, string>): Identity | null {
  const front = lines.join('\n');
  const printed =
    /securities and exchange\s+commission[^]{0,200}?(?:\n|20549\W*)form\s+(\d{1,2}-[KQF](?:\/A)?)/i.exec(
      front,
    )?.[1];
  const form = (cover.get('DocumentType') ?? printed ?? '').toUpperCase();
  const [kind, period] = FORMS[form.replace('/A', '')] ?? [];
  if (!kind) return null;
  const named = /([^\n]{2,80}?)\s*\(exact name of/i
    .exec(front)?.[1]
    ?.replace(/^.*file (?:number|no\.?):? [\d-]+ ?/i, '');
  const company = shortName(
    cover.get('EntityRegistrantName') ??
      named ??
      lines.find((line) => COMPANY.test(line) && line.length < 60) ??
      '',
  );
  const dated = /(?:(?:year|period) ended|date of report)[^]{0,90}/i.exec(front)?.[0];
  const day = dayIn(cover.get('DocumentPeriodEndDate') ?? '') ?? dayIn(dated ?? '');
  return { kind, title: `${company} ${form}${day ? `, ${period}${day}` : ''}`.trim() };
}

/** What a document is and what to call it, from its first lines, its own title and a filing's cover. */
export function identify(
  lines: readonly string[],
  ownTitle: string | null = null,
  cover: ReadonlyMap<string, string> = new Map(),
): Identity {
  const filing = filingOf(lines, cover);
  if (filing) return filing;
  const titles = [ownTitle ?? '', ...lines.slice(0, 25)].filter((line) => line.length <= LONGEST_TITLE);
  const headline = titles.find((line) => ANNOUNCES.test(line) && RESULTS.test(line));
  if (headline) return { kind: 'release', title: headline.replace(/ \| .*$/, '') };
  const announced =
    /([^.–—]{2,60}?) \((?:NYSE|NASDAQ)[^()]*\),? today (?:announced|reported) ([^.]{5,90})/i.exec(
      lines.join('\n'),
    );
  if (announced && RESULTS.test(announced[2] ?? ''))
    return { kind: 'release', title: `${announced[1]?.trim()}: ${announced[2]}` };
  const title = titles.find(
    (line) => /\p{L}{2}.* .*\p{L}{2}/u.test(line) && !/^exhibit|\.html?$|\w{4}\.$|\|.*\|/i.test(line),
  );
  return { kind: 'other', title: title ?? null };
}

/** `Nvidia Q4 2025 earnings call, 2025-02-26` */
export function titleOfCall(lines: readonly string[]): string | null {
  const front = lines
    .slice(0, 15)
    .filter((line) => line.length < 200 && !/^image source/i.test(line))
    .join(' ');
  const [, company, quarter] =
    /^(.{2,60}?) ?(?:\([^()]*\).{0,40}?)?\b(Q[1-4] (?:FY ?|fiscal )?\d{2,4})\b/i.exec(front) ?? [];
  if (!company) return identify(lines.slice(0, 1)).title;
  const day = dayIn(front);
  return `${shortName(company.trim())} ${quarter} earnings call${day ? `, ${day}` : ''}`;
}

const SIGNED =
  /duly caused (?:this (?:\w+ )?report[^]{0,60}?to be signed|and authori[sz]ed the undersigned)[^]{0,500}/i;
const DATELINE = new RegExp(
  String.raw`${DATE.source},? ?(?:\((?:globe|business) ?(?:news)?wire|/PRNewswire|[–—]|--)`,
  'i',
);
const DAY_ALONE = new RegExp(`^(?:for immediate release:? )?${DATE.source}$`, 'im');
const PERIOD_ENDED = new RegExp(String.raw`\bended ${DATE.source}`, 'i');
const RELEASE_OPENING = 15;

/** The latest day that a filing, a release or a call bears: that of its signature, its dateline, its period or its title. */
export function ownDayOf({ kind, title, blocks }: ParsedDocument): string | null {
  if (kind === 'article' || kind === 'other') return null;
  const passages = blocks.flatMap((block) => [block.heading ?? [], block.passages].flat());
  const [text, patterns] =
    kind === 'release'
      ? [passages.slice(0, RELEASE_OPENING).join('\n'), [DATELINE, DAY_ALONE, PERIOD_ENDED]]
      : [passages.join('\n'), kind === 'transcript' ? [] : [SIGNED]];
  const days = [
    kind === 'release' ? null : /\d{4}-\d\d-\d\d$/.exec(title ?? '')?.[0],
    ...patterns.map((pattern) => dayIn(pattern.exec(text)?.[0] ?? '')),
  ];
  return (
    days
      .flatMap((day) => z.iso.date().safeParse(day).data ?? [])
      .sort()
      .at(-1) ?? null
  );
}
