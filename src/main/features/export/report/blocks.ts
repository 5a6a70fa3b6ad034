import type { ChartLevel, Cone } from '../../../../shared/debate/cone';
import type { Quotation } from '../../../../shared/debate/memo-layout';
import type { Chart } from '../../../../shared/debate/session-views';
import type { Mark } from '../../../../shared/debate/statement';
import { inReport, textOf, type Message } from '../../../../shared/message';

// What is shown is made once, as plain text in these shapes. The HTML, Markdown and terminal writers add the markup.

export type Tone = 'up' | 'down' | 'flat';

export type Span =
  | string
  | { kind: 'strong' | 'muted' | 'flag'; text: string }
  | { kind: 'vote'; text: string; tone: Tone }
  | { kind: 'figure'; text: string; status: Mark['status']; truth: string | null }
  /** `anchor` is that of the fact's row. */
  | { kind: 'citations'; facts: { name: string; anchor: number }[] }
  /** The numbers of the quotations that a passage cites, which are listed below it. */
  | { kind: 'footnotes'; quotations: Quotation[] }
  /** Why something failed or is missing. A report gives the cause alone, and the terminal adds the owner's remedy. */
  | { kind: 'reason'; text: string; cause: string };

export type Line = readonly Span[];

export type Cell = Line | string;

export interface Card {
  title: Line;
  /** A speaker's vote or position, or what a verdict says to do. */
  stance?: Line;
  tone: Tone;
  blocks: Block[];
}

export type Figure = [name: string, value: string, note?: string];

/** A name and what is said under it. Several lines make a list. */
export type Term = [name: string, ...lines: Line[]];

export interface Table {
  kind: 'table';
  columns: string[];
  /** Only the terminal shows a row's `excerpt`, beneath it. */
  rows: { cells: Cell[]; anchor?: number; excerpt?: Line }[];
  /** The columns that hold figures. */
  numeric: number[];
  /** The last column holds sentences, which the terminal wraps. */
  endsInProse?: boolean;
}

export interface PriceChart {
  kind: 'chart';
  chart: Chart;
  cone: Cone | null;
  levels: ChartLevel[];
  intraday: boolean;
  caption: string;
}

export type Block =
  | { kind: 'subheading'; text: string }
  | { kind: 'paragraph' | 'callout'; line: Line }
  | { kind: 'list'; items: Line[] }
  | { kind: 'figures'; figures: Figure[] }
  | { kind: 'terms'; terms: Term[] }
  | { kind: 'quotations'; quotations: Quotation[] }
  | { kind: 'cards'; cards: Card[] }
  | Table
  | PriceChart;

export interface Section {
  title: string;
  blocks: Block[];
}

export interface Body {
  title: string;
  subtitle: string;
  verdict: Card;
  sections: Section[];
}

export interface Report extends Body {
  /** What a reader must know before the verdict: that it is a sample, say. */
  labels: { name: string; meaning: string }[];
  footer: string[];
}

export const strong = (text: string): Span => ({ kind: 'strong', text });
export const muted = (text: string): Span => ({ kind: 'muted', text });
export const reason = (message: Message): Span => ({
  kind: 'reason',
  text: textOf(message),
  cause: inReport(message),
});
export const paragraph = (...line: Line): Block => ({ kind: 'paragraph', line });
export const callout = (...line: Line): Block => ({ kind: 'callout', line });
export const subheading = (text: string): Block => ({ kind: 'subheading', text });

export const asLine = (item: Cell): Line => (typeof item === 'string' ? [item] : item);

// These give nothing when there is nothing to show.

export const paragraphs = (texts: readonly string[]): Block[] => texts.map((text) => paragraph(text));
export const callouts = (texts: readonly string[]): Block[] => texts.map((text) => callout(text));

export function list(items: readonly (Line | string)[]): Block[] {
  return items.length > 0 ? [{ kind: 'list', items: items.map(asLine) }] : [];
}

export function terms(all: Term[]): Block[] {
  return all.length > 0 ? [{ kind: 'terms', terms: all }] : [];
}

export function quotations(all: Quotation[]): Block[] {
  return all.length > 0 ? [{ kind: 'quotations', quotations: all }] : [];
}

/** A table's row means little without its column heads. */
export function quotationLine({ quote: { text, heading }, source }: Omit<Quotation, 'number'>): Line {
  return [`“${text}” `, muted(heading === null ? source : `${source}, in a table headed “${heading}”`)];
}

export function table(columns: string[], rows: Cell[][], numeric: number[] = []): Table[] {
  if (rows.length === 0) return [];
  return [{ kind: 'table', columns, numeric, rows: rows.map((cells) => ({ cells })) }];
}

export function proseTable(columns: string[], rows: Cell[][], numeric: number[] = []): Table[] {
  return table(columns, rows, numeric).map((made) => ({ ...made, endsInProse: true }));
}

export function cards(all: Card[]): Block[] {
  return all.length > 0 ? [{ kind: 'cards', cards: all }] : [];
}

export function headed(heading: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? [subheading(heading), ...blocks] : [];
}

export function section(title: string, blocks: Block[]): Section[] {
  return blocks.length > 0 ? [{ title, blocks }] : [];
}

/** A card's blocks, with its stance as the first of them. */
export const contentOf = ({ stance, blocks }: Card): Block[] =>
  stance ? [paragraph(...stance), ...blocks] : blocks;

const TONES = new Map<string, Tone>([
  ['BUY', 'up'],
  ['bull', 'up'],
  ['HARVEST', 'up'],
  ['PRIORITY_HARVEST', 'up'],
  ['SELL', 'down'],
  ['bear', 'down'],
]);

export const toneOf = (choice: string): Tone => TONES.get(choice) ?? 'flat';
export const vote = (choice: string, text = choice): Span => ({ kind: 'vote', text, tone: toneOf(choice) });

/** `2024-11-12 23:59` */
export const minuteOf = (time: string): string => time.slice(0, 16).replace('T', ' ');
