import { formatAmount, formatNumber } from '../../../shared/figures';
import { isRoundingOf, matches, ratio } from './compare';
import { findFigures, type Figure } from './find-figures';
import type { Working } from './formula';
import type { FigureContext } from './parsed-sentence';
import { UNSUPPORTED, type Finding, type Quantity } from './quantities';

/** Small counts, lengths of the calendar, powers of ten and the normal curve's usual points. */
const CONSTANTS = new Set([
  0, 0.01, 0.1, 0.25, 0.5, 1, 2, 3, 4, 5, 7, 10, 12, 21, 30, 52, 90, 100, 252, 360, 365, 1e3, 1e4, 1e6, 1e9,
  1e12, 1.645, 1.65, 1.96,
]);
const THOUSANDS = [1, 1e3, 1e6, 1e9, 1e12];

/** Beyond this ratio, a formula is more likely about something else than the figure is a wrong result of it. */
const LIKELY_MEANT = 2;

/** The result in each unit that the figure may give it in: a share as a percentage, or a table's millions in full. */
function resultsOf({ value, shown }: Working, { written, readings }: Figure): Quantity[] {
  const isLarge = readings.some(({ size }) => size >= 1e5);
  const factors = /percent|points/.test(written) ? [1, 100, 0.01] : isLarge ? THOUSANDS : [1];
  // A fall is often worked out as the larger less the smaller. Only a rate of change has a sign of its own.
  const sense = value < 0 || /\/.* - 1(?![\d.])/.test(shown) ? 'change' : 'size';
  return factors.map((factor) => ({ value: value * factor, sense }));
}

/** Whether the figure is the formula's result. Rounded inputs may move its last digit. */
export function isResult(
  working: Working,
  { figure, wording }: Pick<FigureContext, 'figure' | 'wording'>,
): boolean {
  return resultsOf(working, figure).some((result) => matches(figure, { ...wording, hedged: true }, result));
}

/** A number may be written in other thousands than its source, and a percentage as a share or a factor. */
function hasSource(literal: string, sources: readonly number[]): boolean {
  const [reading] = findFigures(literal)[0]?.readings ?? [];
  if (!reading) return false;
  const forms = (size: number): number[] => [
    ...THOUSANDS.map((unit) => size / unit),
    size * 1e3,
    size * 100,
    size / 100,
  ];
  const asPercent = { size: Math.abs(reading.size - 1) * 100, step: reading.step * 100 };
  return sources.some(
    (source) =>
      forms(Math.abs(source)).some(
        (form) => isRoundingOf(reading, form, false) && Math.abs(form / reading.size - 1) < 0.02,
      ) ||
      (reading.step < 1 && isRoundingOf(asPercent, Math.abs(source), false)),
  );
}

/** The numbers that a formula may write out. */
export interface Numbers {
  /** What the text cites, or gives elsewhere and is verified. */
  proven: number[];
  /** What is only said: the user's figures, the speaker's proposals and the lengths of periods. */
  said: number[];
}

const valueOf = (literal: string): number => Number(literal.replaceAll(',', ''));

/** A formula proves nothing unless its value depends on something proven, and it uses nothing from nowhere. */
function isGrounded({ facts, literals, inputs }: Working, { proven, said }: Numbers): boolean {
  // A constant is some source's figure in other thousands or hundredths too easily.
  const isProven = (literal: string): boolean =>
    CONSTANTS.has(valueOf(literal)) ? proven.includes(valueOf(literal)) : hasSource(literal, proven);
  return (
    facts.length + literals.length > Number(facts.length === 0) &&
    inputs.some((input) => !literals.includes(input) || isProven(input)) &&
    literals.every((literal) => CONSTANTS.has(valueOf(literal)) || hasSource(literal, [...proven, ...said]))
  );
}

/** A result may be in millions or billions only where the formula divides by that, or writes a source so. */
function isInUnit(working: Working, context: FigureContext, { proven, said }: Numbers): boolean {
  const size = context.figure.readings[0]?.size ?? 0;
  const unit = 1000 ** Math.round(Math.log10(size / Math.abs(working.value)) / 3);
  const isInIt = (literal: number): boolean =>
    literal === unit ||
    [...proven, ...said].some((source) => Math.abs(Math.abs(source) / unit / literal - 1) < 0.02);
  return size < 1e5 || unit === 1 || working.literals.map(valueOf).some(isInIt);
}

/** Compares a figure with the formula that follows it. */
export function judgeByFormula(working: Working, context: FigureContext, sources: Numbers): Finding {
  const { figure, wording } = context;
  const [nearest = { value: 0, sense: 'size' }] = resultsOf(working, figure).sort(
    (a, b) => ratio(figure, a) - ratio(figure, b),
  );
  const write = (value: number): string =>
    Math.abs(value) >= 1e4 ? formatAmount(value) : formatNumber(value, Math.abs(value) < 1 ? 4 : 2);
  const formula = `${working.shown} = ${write(working.value)}`;
  if (!isGrounded(working, sources) || !isInUnit(working, context, sources))
    return { ...UNSUPPORTED, formula };
  const truth = `Its formula gives ${write(nearest.value)}${figure.written === 'percent' ? '%' : ''}`;
  if (isResult(working, context)) return { status: 'verified', fact: null, truth, formula };
  // A bound, a proposal and a result with the other sign may all be fair readings of it.
  const isWrong =
    !wording.bound &&
    !wording.proposal &&
    ratio(figure, nearest) > 1.03 &&
    ratio(figure, nearest) <= LIKELY_MEANT;
  return isWrong ? { status: 'contradicted', fact: null, truth, formula } : { ...UNSUPPORTED, formula };
}
