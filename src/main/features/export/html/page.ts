import { createHash } from 'node:crypto';
import {
  asLine,
  contentOf,
  muted,
  quotationLine,
  type Block,
  type Card,
  type Line,
  type Report,
  type Span,
  type Table,
  type Term,
} from '../report/blocks';
import { markup, type Markup } from './markup';
import { priceChart } from './price-chart';
import { STYLE } from './style';

const STYLE_HASH = createHash('sha256').update(STYLE).digest('base64');
/** The page may use its own style sheet, and nothing else. */
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; form-action 'none'`;

function spanOf(span: Span): Markup {
  if (typeof span === 'string') return markup`${span}`;
  switch (span.kind) {
    case 'strong':
      return markup`<b>${span.text}</b>`;
    case 'muted':
      return markup`<span class="muted">${span.text}</span>`;
    case 'flag':
      return markup`<mark>? ${span.text}</mark>`;
    case 'vote':
      return markup`<b class="vote ${span.tone}">${span.text}</b>`;
    case 'citations':
      return markup`${span.facts.map(({ name, anchor }) => markup` <a href="#fact-${anchor}">${name}</a>`)}`;
    case 'footnotes':
      return markup`${span.quotations.map(({ number, quote }) => markup` <a href="#quotation-${number}" title="${quote.text}">${number}</a>`)}`;
    case 'reason':
      return markup`${span.cause}`;
    case 'figure':
      if (span.status === 'verified')
        return markup`<span class="verified" title="Checked: ${span.truth ?? ''}">${span.text}</span>`;
      return span.status === 'contradicted'
        ? markup`<mark class="wrong"><s>${span.text}</s> ✕ ${span.truth ?? ''}</mark>`
        : markup`<mark>${span.text} ? not in the dossier</mark>`;
  }
}

const lineOf = (line: Line): Markup[] => line.map(spanOf);

function tableOf({ columns, rows, numeric }: Table): Markup {
  const align = (index: number): Markup | false => numeric.includes(index) && markup` class="number"`;
  const head = columns.map((column, index) => markup`<th scope="col"${align(index)}>${column}</th>`);
  const body = rows.map(
    ({ cells, anchor }) =>
      markup`<tr${anchor !== undefined && markup` id="fact-${anchor}"`}>${cells.map(
        (cell, index) =>
          markup`<td data-label="${columns[index] ?? ''}"${align(index)}><span>${lineOf(asLine(cell))}</span></td>`,
      )}</tr>\n`,
  );
  return markup`<table class="${columns.length > 3 ? 'stacks' : ''}"><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table>`;
}

const cardOf = (card: Card): Markup =>
  markup`<article class="card ${card.tone}"><h4>${lineOf(card.title)}</h4>${blocksOf(contentOf(card))}</article>`;

const listOf = (items: Line[]): Markup =>
  markup`<ul>${items.map((item) => markup`<li>${lineOf(item)}</li>`)}</ul>`;

const termOf = ([name, ...lines]: Term): Markup =>
  markup`<div><dt>${name}</dt><dd>${lines.length > 1 ? listOf(lines) : lineOf(lines.flat())}</dd></div>`;

const termsOf = (name: string, terms: Term[]): Markup =>
  markup`<dl class="${name}">${terms.map(termOf)}</dl>`;

function blockOf(block: Block): Markup {
  switch (block.kind) {
    case 'subheading':
      return markup`<h3>${block.text}</h3>`;
    case 'paragraph':
      return markup`<p>${lineOf(block.line)}</p>`;
    case 'callout':
      return markup`<p class="callout">${lineOf(block.line)}</p>`;
    case 'list':
      return listOf(block.items);
    case 'quotations':
      return markup`<ol class="quotations">${block.quotations.map(
        (quotation) =>
          markup`<li id="quotation-${quotation.number}" value="${quotation.number}">${lineOf(quotationLine(quotation))}</li>`,
      )}</ol>`;
    case 'figures':
      return termsOf(
        'figures',
        block.figures.map(([name, value, note]) => [name, note ? [value, ' ', muted(note)] : [value]]),
      );
    case 'terms':
      return termsOf('terms', block.terms);
    case 'cards':
      return markup`<div class="cards">${block.cards.map(cardOf)}</div>`;
    case 'table':
      return tableOf(block);
    case 'chart':
      return priceChart(block);
  }
}

const blocksOf = (blocks: Block[]): Markup[] => blocks.map((block) => markup`${blockOf(block)}\n`);

/** Where a verdict says what to do, those words lead, and its action is a badge beside them. */
const headingOf = ({ title, stance }: Card): Markup =>
  stance ? markup`<span class="vote">${lineOf(title)}</span> ${lineOf(stance)}` : markup`${lineOf(title)}`;

/** One page that needs nothing else: no script, font, image or request. */
export function htmlOf({ title, subtitle, labels, verdict, sections, footer }: Report): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${{ source: POLICY }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${labels.map(({ name }) => `${name}: `)}${title} · Rostrum</title>
<style>${{ source: STYLE }}</style>
</head>
<body>
<header><p class="brand">Rostrum debate report</p><h1>${title}</h1><p class="muted">${subtitle}</p></header>
<main>
${labels.map(({ name, meaning }) => markup`<p class="callout"><b>${name}.</b> ${meaning}</p>\n`)}
<section class="verdict ${verdict.tone}" aria-label="Verdict"><h2>${headingOf(verdict)}</h2>
${blocksOf(verdict.blocks)}</section>
${sections.map((section) => markup`<section><h2>${section.title}</h2>\n${blocksOf(section.blocks)}</section>\n`)}
</main>
<footer>${footer.map((line) => markup`<p>${line}</p>`)}</footer>
</body>
</html>
`.source;
}
