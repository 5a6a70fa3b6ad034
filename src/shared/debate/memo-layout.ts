import { describePlace } from '../documents/citation';
import { dayOf, type Quote } from '../documents/document';
import { FOOTNOTED } from '../dossier/base-rate';
import type { Dossier } from '../dossier/dossier';
import { CHALLENGE_TITLES } from './challenge';
import type { Memo } from './memo';
import { describeProposal, type ProposalWording } from './proposal-wording';
import type { CheckedText } from './statement';
import type { SummaryLine, Verdict } from './verdict';

/** In the order in which they are read. */
const PART_TITLES = {
  whyItMoved: 'Why the price moved',
  caseFor: 'The case for',
  caseAgainst: 'The case against',
  pricedIn: 'What is priced in',
  catalysts: 'Catalysts',
  wrongIf: 'What would prove it wrong',
} as const satisfies Partial<Record<keyof Memo, string>>;
export type MemoPartName = keyof typeof PART_TITLES;

export const MEMO_PARTS = Object.keys(PART_TITLES) as MemoPartName[];

export interface Quotation {
  /** From 1, in the order of first use. */
  number: number;
  quote: Quote;
  /** `NVIDIA 10-K, page 38, Gross Profit, 2025-02-26` */
  source: string;
}

export interface MemoLine {
  passage: CheckedText;
  /** A catalyst's date, where one is known. */
  date: string | null;
  quotations: Quotation[];
}

export interface MemoPart {
  name: MemoPartName;
  title: string;
  lines: MemoLine[];
}

/** What the card, the terminal and the reports all show of a memo, in the order in which they show it. */
export interface MemoLayout {
  /** The trader's own words, which stand above the memo. */
  question: string | null;
  /** Who wrote it, and how far a model's can be trusted. */
  byline: string;
  answer: MemoLine;
  notes: MemoLine[];
  /** Only those that say something. */
  parts: MemoPart[];
  proposal: ProposalWording | null;
  /** What the marks on its lines mean, if it has any. */
  footnote: string | null;
  quotations: Quotation[];
}

type Read = Pick<Dossier, 'reading'>;

export const memoPassages = (memo: Memo): CheckedText[] => [
  memo.answer,
  ...memo.notes,
  ...MEMO_PARTS.flatMap((name) => memo[name]),
];

/** By the id of the passage. One that is cited twice has one number. */
export function numberQuotations(
  passages: readonly CheckedText[],
  { reading }: Read,
): Map<string, Quotation> {
  const numbered = new Map<string, Quotation>();
  for (const quote of passages.flatMap(({ quotes = [] }) => quotes)) {
    if (numbered.has(quote.id)) continue;
    const document = reading?.documents.find(({ id }) => id === quote.document);
    const date = document && dayOf(document);
    const source =
      date && !quote.title.includes(date) ? `${describePlace(quote)}, ${date}` : describePlace(quote);
    numbered.set(quote.id, { number: numbered.size + 1, quote, source });
  }
  return numbered;
}

function footnoteOf(memo: Memo): string | null {
  const used = memoPassages(memo).flatMap(({ baseRate }) => (baseRate && FOOTNOTED[baseRate.finding]) ?? []);
  return [...new Set(used)].map(({ mark, note }) => `${mark} ${note}`).join(' ') || null;
}

function bylineOf({ model }: Memo, isQuoting: boolean): string {
  if (model === null) return 'Memo by the rule agent.';
  const proof = isQuoting
    ? 'A quotation proves the words, not the claim.'
    : 'Code checks its figures, not its reasoning.';
  return `Memo by a model, ${model}. ${proof}`;
}

export function layOutMemo(memo: Memo, dossier: Read & Pick<Dossier, 'question'>): MemoLayout {
  const numbered = numberQuotations(memoPassages(memo), dossier);
  const line = (passage: CheckedText & { date?: string | null }): MemoLine => ({
    passage,
    date: passage.date ?? null,
    quotations: (passage.quotes ?? []).flatMap(({ id }) => numbered.get(id) ?? []),
  });
  return {
    question: dossier.question ?? null,
    byline: bylineOf(memo, numbered.size > 0),
    answer: line(memo.answer),
    notes: memo.notes.map(line),
    parts: MEMO_PARTS.filter((name) => memo[name].length > 0).map((name) => ({
      name,
      title: PART_TITLES[name],
      lines: memo[name].map(line),
    })),
    proposal: memo.proposal ? describeProposal(memo.proposal) : null,
    footnote: footnoteOf(memo),
    quotations: [...numbered.values()],
  };
}

/** The summary lines to show. A memo says what they say, except for what a devil's advocate did. */
export function summaryBesideMemo({ memo, summary }: Pick<Verdict, 'memo' | 'summary'>): SummaryLine[] {
  const titles: string[] = Object.values(CHALLENGE_TITLES);
  return memo ? summary.filter(({ title }) => titles.includes(title)) : summary;
}
