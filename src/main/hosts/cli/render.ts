import { createRequire } from 'node:module';
import type * as StringWidth from 'string-width';
import type * as WrapAnsi from 'wrap-ansi';
import { correctionOf } from '../../../shared/debate/statement';
import {
  asLine,
  muted,
  proseTable,
  quotationLine,
  type Block,
  type Card,
  type Cell,
  type Line,
  type Span,
  type Table,
  type Tone,
} from '../../features/export/report/blocks';
import type { Style, Terminal } from './terminal';

/** Wrapped text whose later lines align under the end of its label. */
interface Labelled {
  kind: 'labelled';
  label: Line;
  line: Line;
}

/** A line that is never wrapped, such as a command to copy. */
interface Unwrapped {
  kind: 'unwrapped';
  line: Line;
}

/** A bare string is one unwrapped line, so `''` is a blank one. `false` and `null` print nothing. */
export type Output = Block | Labelled | Unwrapped | string | false | null | readonly Output[];

export function labelled(label: Span, ...line: Line): Labelled {
  return { kind: 'labelled', label: [label], line };
}

export const unwrapped = (...line: Line): Unwrapped => ({ kind: 'unwrapped', line });

const TONE_STYLES: Record<Tone, Style> = { up: 'green', down: 'red', flat: 'bold' };
const SPAN_STYLES = { strong: 'bold', muted: 'dim', reason: undefined } as const;
const PRINTABLE_ASCII = /^[ -~]*$/;
const INDENT = '  ';
/** Text beside a long label keeps this much room, and runs past the edge if it must. */
const NARROWEST_TEXT = 20;
/** These may have no spaces, so a line of them can break anywhere. Other long words, such as paths, stay whole. */
const UNSPACED_SCRIPTS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

// Both libraries are slow to load, so they wait for text that needs them. JSON never does.
const load = createRequire(import.meta.url);

function widthOf(text: string): number {
  if (PRINTABLE_ASCII.test(text)) return text.length;
  return (load('string-width') as typeof StringWidth).default(text);
}

function brokenInto(room: number, text: string): string[] {
  if (widthOf(text) <= room) return [text];
  const { default: wrapAnsi } = load('wrap-ansi') as typeof WrapAnsi;
  return wrapAnsi(text, room, { hard: UNSPACED_SCRIPTS.test(text) }).split('\n');
}

/** All text passes through `paint` here, which takes out its control characters. */
function spanText(span: Span, { paint }: Terminal, plainStyle?: Style): string {
  if (typeof span === 'string') return paint(span, plainStyle);
  switch (span.kind) {
    case 'vote':
      return paint(span.text, TONE_STYLES[span.tone]);
    case 'flag':
      return paint(`[${span.text}]`, 'yellow');
    case 'citations':
      return span.facts.length > 0
        ? ` ${paint(`[${span.facts.map(({ name }) => name).join('; ')}]`, 'dim')}`
        : '';
    case 'footnotes':
      return paint(span.quotations.map(({ number }) => ` [${number}]`).join(''));
    case 'figure':
      if (span.status === 'verified') return paint(span.text);
      return paint(`${span.text} ${correctionOf(span)}`, 'yellow');
    default:
      return paint(span.text, SPAN_STYLES[span.kind]);
  }
}

function lineText(line: Line, terminal: Terminal, plainStyle?: Style): string {
  return line.reduce<string>((text, span) => text + spanText(span, terminal, plainStyle), '');
}

function wrapped(lead: string, painted: string, { columns }: Terminal): string[] {
  const text = painted.replace(/ +/g, ' ').trim();
  if (text === '') return [];
  const indent = ' '.repeat(widthOf(lead));
  const room = Math.max(columns - indent.length, NARROWEST_TEXT);
  return brokenInto(room, text).map((line, index) => (index === 0 ? lead : indent) + line);
}

function tableLines(
  { columns, rows, numeric, endsInProse }: Table,
  indent: string,
  terminal: Terminal,
): string[] {
  const all: Table['rows'] = columns.some(Boolean)
    ? [{ cells: columns.map((name) => [muted(name)]) }, ...rows]
    : rows;
  // Plain ASCII needs no cleaning or measuring. Other text is slow to measure, so each is measured once.
  const measured = new Map<string, number>();
  const textOf = (cell: Cell): string => {
    if (typeof cell === 'string' && PRINTABLE_ASCII.test(cell)) return cell;
    const text = lineText(asLine(cell), terminal);
    if (!measured.has(text)) measured.set(text, widthOf(text));
    return text;
  };
  const cellWidth = (text = ''): number => measured.get(text) ?? text.length;
  const grid = all.map(({ cells }) => cells.map(textOf));
  const widths = columns.map((_, column) =>
    grid.reduce((widest, cells) => Math.max(widest, cellWidth(cells[column])), 0),
  );
  const padded = (text: string, column: number): string => {
    const length = text.length + (widths[column] ?? 0) - cellWidth(text);
    return numeric.includes(column) ? text.padStart(length) : text.padEnd(length);
  };
  return grid.flatMap((cells, index) => {
    const prose = endsInProse && cells.at(-1);
    if (prose) return wrapped(`${indent}${cells.slice(0, -1).map(padded).join('  ')}  `, prose, terminal);
    const line = (indent + cells.map(padded).join('  ')).trimEnd();
    const excerpt = all[index]?.excerpt;
    return excerpt?.length ? [line, `    ${lineText(excerpt, terminal)}`] : line;
  });
}

function cardLines({ title, stance, tone, blocks }: Card, indent: string, terminal: Terminal): string[] {
  const heading =
    lineText(title, terminal, TONE_STYLES[tone]) + (stance ? `: ${lineText(stance, terminal)}` : '');
  return ['', ...wrapped(indent, heading, terminal), ...linesOf(blocks, terminal, indent + INDENT)];
}

/** A heading or a card begins with a blank line. */
export function linesOf(output: Output, terminal: Terminal, indent = ''): string[] {
  if (output === false || output === null) return [];
  if (typeof output === 'string') return [terminal.paint(output)];
  if (!('kind' in output)) return output.flatMap((part) => linesOf(part, terminal, indent));
  const hanging = (lead: string, line: Line, style?: Style): string[] =>
    wrapped(indent + lead, lineText(line, terminal, style), terminal);
  switch (output.kind) {
    case 'subheading':
      return ['', ...hanging('', [output.text], 'bold')];
    case 'paragraph':
      return hanging('', output.line);
    case 'callout':
      return hanging('! ', output.line, 'yellow');
    case 'labelled':
      return hanging(lineText(output.label, terminal), output.line);
    case 'unwrapped':
      return [indent + lineText(output.line, terminal)];
    case 'list':
      return output.items.flatMap((item) => hanging('- ', item));
    case 'figures': {
      const rows = output.figures.map(([name, value, note]) => [name, note ? `${value} (${note})` : value]);
      return linesOf(proseTable(['', ''], rows), terminal, indent);
    }
    case 'terms':
      return output.terms.flatMap(([name, ...lines]) => [
        ...hanging('', [`${name}:`], 'dim'),
        ...lines.flatMap((line) => hanging(lines.length > 1 ? `${INDENT}- ` : INDENT, line)),
      ]);
    case 'quotations':
      return output.quotations.flatMap((quotation) =>
        hanging(`[${quotation.number}] `, quotationLine(quotation)),
      );
    case 'cards':
      return output.cards.flatMap((card) => cardLines(card, indent, terminal));
    case 'table':
      return tableLines(output, indent, terminal);
    case 'chart':
      return hanging('Prices: ', [output.caption]);
  }
}

/** Prints the next part of what unfolds, such as a debate. */
export function print(output: Output, terminal: Terminal): void {
  const lines = linesOf(output, terminal);
  if (lines.length > 0) terminal.print(lines.join('\n'));
}

/** Prints a whole answer, which begins with no blank line even if a heading is its first part. */
export function printWhole(output: Output, terminal: Terminal): void {
  terminal.print(linesOf(output, terminal).join('\n').replace(/^\n/, ''));
}
