import { withoutControls } from './plain-text';
import {
  asLine,
  contentOf,
  quotationLine,
  type Block,
  type Card,
  type Line,
  type Report,
  type Span,
  type Table,
} from './report/blocks';

const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };
/** Invisible. No escape stops every renderer from linking a bare address, but this does. */
const WORD_JOINER = '\u2060';

function escaped(text: string): string {
  return withoutControls(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]|~#${}]/g, '\\$&')
    .replace(/[<>&]/g, (sign) => ENTITIES[sign] ?? sign)
    .replace(/:(?=\/\/)|www(?=\.)|@/gi, `$&${WORD_JOINER}`);
}

const wrapped = (mark: string, text: string): string =>
  text.trim() ? `${mark}${escaped(text).trim()}${mark}` : '';

function spanOf(span: Span): string {
  if (typeof span === 'string') return escaped(span);
  switch (span.kind) {
    case 'strong':
    case 'vote':
      return wrapped('**', span.text);
    case 'muted':
      return wrapped('_', span.text);
    case 'citations':
      return span.facts.map(({ name }) => ` ${wrapped('_', `[${name}]`)}`).join('');
    case 'footnotes':
      return escaped(span.quotations.map(({ number }) => ` [${number}]`).join(''));
    case 'reason':
      return escaped(span.cause);
    case 'flag':
      return wrapped('**', `[${span.text}]`);
    case 'figure':
      return span.status === 'contradicted'
        ? `${wrapped('~~', span.text)} ${wrapped('**', `[wrong: ${span.truth}]`)} `
        : `${escaped(span.text)} ${wrapped('**', '[not in the dossier]')} `;
  }
}

/** Plain stretches are joined first, so that an address can't be spelt across two of them. */
function lineOf(line: Line): string {
  const spans: Span[] = [];
  for (const span of line) {
    const plain =
      typeof span !== 'string' && span.kind === 'figure' && span.status === 'verified' ? span.text : span;
    const last = spans.at(-1);
    if (typeof plain === 'string' && typeof last === 'string') spans[spans.length - 1] = last + plain;
    else spans.push(plain);
  }
  return spans.map(spanOf).join('').replace(/ +/g, ' ').trim();
}

/** At the start of a line, a sign or a number could open a list or a rule. */
const opening = (line: Line): string =>
  lineOf(line)
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)](?: |$))/, '$1\\$2');

const listOf = (items: Line[]): string => items.map((item) => `- ${opening(item)}`).join('\n');

function tableOf({ columns, rows, numeric }: Table): string {
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    row(columns.map(escaped)),
    row(columns.map((_, index) => (numeric.includes(index) ? '--:' : '---'))),
    ...rows.map(({ cells }) => row(cells.map(asLine).map(lineOf))),
  ].join('\n');
}

const cardOf = (heading: string, card: Card): string[] => [
  `${heading} ${lineOf(card.title)}`,
  ...contentOf(card).flatMap(blockOf),
];

function blockOf(block: Block): string[] {
  switch (block.kind) {
    case 'subheading':
      return [`### ${escaped(block.text)}`];
    case 'paragraph':
      return [opening(block.line)];
    case 'callout':
      return [`> ${opening(block.line)}`];
    case 'list':
      return [listOf(block.items)];
    case 'quotations':
      return [
        listOf(block.quotations.map((quotation) => [`[${quotation.number}] `, ...quotationLine(quotation)])),
      ];
    case 'figures':
      return [
        block.figures
          .map(
            ([name, value, note]) =>
              `- ${opening([name])}: ${wrapped('**', value)}${note ? ` (${escaped(note)})` : ''}`,
          )
          .join('\n'),
      ];
    case 'terms':
      return block.terms.map(
        ([name, ...lines]) =>
          `${wrapped('**', `${name}:`)}${lines.length > 1 ? `\n\n${listOf(lines)}` : ` ${lineOf(lines.flat())}`}`,
      );
    case 'cards':
      return block.cards.flatMap((card) => cardOf('####', card));
    case 'table':
      return [tableOf(block)];
    case 'chart':
      return [`Prices: ${escaped(block.caption)}`];
  }
}

export function markdownOf({ title, subtitle, labels, verdict, sections, footer }: Report): string {
  const parts = [
    `# ${escaped(title)}`,
    opening([subtitle]),
    ...labels.map(({ name, meaning }) => `> **${name}.** ${escaped(meaning)}`),
    ...cardOf('## Verdict:', verdict),
    ...sections.flatMap((section) => [`## ${escaped(section.title)}`, ...section.blocks.flatMap(blockOf)]),
    '---',
    ...footer.map((line) => opening([line])),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
