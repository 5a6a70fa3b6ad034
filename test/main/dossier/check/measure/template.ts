/*
 * A template is one line of text; blank lines and lines that start with // are skipped.
 *
 *   {rsi.14}                 a claim: that fact's number, without its unit. Write $, % or x yourself.
 *   {price.close-ema.20}     a claim: the difference, with its sign
 *   {price.close%ema.20}     a claim: how many percent the first is above the second, with its sign
 *   {change.7d:abs,whole}    styles follow a colon; styles.ts lists them
 *   {~price.close*0.95}      a figure that claims nothing, such as a proposed stop; it is never falsified
 *   {if change.7d|up|down}   the first wording when the value is positive, else the second. A number may
 *                            be an operand: {if rsi.14-70|above|below}. Repeat a claim's own expression
 *                            here, and the direction word gets flipped as one more kind of lie.
 *   {label news.1}           a fact's label, word for word
 *   ASSET and ¤              the dossier's ticker and the sign of its currency
 *   > at the start           a summary, which cites nothing
 *
 * A template is filled only from dossiers that hold all its facts. One with no claim is only tried as true.
 */
import { readFileSync } from 'node:fs';
import { write } from './styles';

const SLOT = /\{(if |label |~)?([^{}:|]+)(?::([^{}]+)|\|([^{}|]*)\|([^{}|]*))?\}/g;

export function readTemplates(file: string | URL) {
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() && !line.startsWith('//'));
}

export const isSummary = (template: string) => template.startsWith('> ');

export const aboutAsset = (template: string, { symbol, currency }) =>
  template
    .replace(/^> /, '')
    .replaceAll('ASSET', symbol.split(/[/.]/)[0])
    .replaceAll('¤', { KRW: '₩', INR: '₹' }[currency] ?? '$');

/** A template's slots with their true values, or null when the dossier lacks a fact. */
export function slotsOf(template: string, facts) {
  const slots = [...template.matchAll(SLOT)].map(([, role = 'claim', expression, styles, ...words]) => {
    const [left, operator, right] = expression.split(/([-%*])/);
    const ids = [left, right].filter((operand) => operand && Number.isNaN(Number(operand)));
    const [a, b] = [left, right].map((operand) => facts.get(operand)?.value ?? Number(operand));
    return {
      role: role.trim(),
      expression,
      ids,
      words,
      styles: styles?.split(',') ?? [],
      label: facts.get(left)?.label,
      value: { '-': a - b, '%': (a / b - 1) * 100, '*': a * b }[operator] ?? a,
      scale: operator === '%' ? 'percent' : facts.get(left)?.scale,
    };
  });
  return slots.every(({ value }) => Number.isFinite(value)) ? slots : null;
}

/** The sentence and each slot's place in it. A lie gives one slot another value. */
export function fill(template: string, slots, lie = null) {
  const spans = [];
  let growth = 0;
  const text = template.replace(SLOT, (source, ...match) => {
    const slot = slots[spans.length];
    const lied = slot === lie?.slot || (slot.role === 'if' && slot.expression === lie?.slot.expression);
    const value = lied ? lie.value : slot.value;
    const wording = { if: slot.words[value > 0 ? 0 : 1], label: slot.label }[slot.role];
    const written = wording ?? write(value, slot).text;
    const start = match.at(-2) + growth;
    spans.push({ slot, start, end: start + written.length });
    growth += written.length - source.length;
    return written;
  });
  return { text, spans };
}
