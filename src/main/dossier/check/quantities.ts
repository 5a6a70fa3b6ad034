import type { Fact, FactIndex, Scale } from '../../../shared/dossier';
import { formatNumber, formatPercent, formatPrice, formatValue } from '../../../shared/figures';
import { percentChange } from '../../analysis/statistics';
import type { Figure, Reading, Written } from './find-figures';
import type { Wording } from './wording';

/** Something that a figure could be stating: a fact, or simple arithmetic on two. */
export interface Quantity {
  fact: Fact;
  value: number;
  /** False when either sign may be written, as for a distance or a loss. */
  directed: boolean;
  truth: string;
}

const SCALES: Record<Written, Scale[]> = {
  plain: ['price', 'number', 'multiple', 'amount', 'count'],
  money: ['price', 'amount'],
  percent: ['percent'],
  points: [],
  multiple: ['multiple'],
  atrs: [],
  bars: ['bars'],
};

function quantityOf(fact: Fact, value = fact.value): Quantity {
  const directed = !/^c?var\.|drawdown/.test(fact.id);
  return { fact, value, directed, truth: `${fact.label} is ${formatValue(fact)}` };
}

/** The facts themselves, where the figure's unit can express them. */
export function stated(facts: readonly Fact[], { written }: Figure): Quantity[] {
  return facts.flatMap((fact) => {
    if (SCALES[written].includes(fact.scale)) return [quantityOf(fact)];
    if (written !== 'percent') return [];
    if (fact.unit === 'ratio') return [quantityOf(fact, fact.value * 100)];
    // A volume of 1.4x is 140% of its mean, and 40% above it.
    if (fact.scale !== 'multiple') return [];
    return [quantityOf(fact, fact.value * 100), quantityOf(fact, (fact.value - 1) * 100)];
  });
}

function between(a: Fact, b: Fact, written: Written, atr: number | undefined): Quantity[] {
  const gap = (value: number, figure: string): Quantity => ({
    fact: b,
    value,
    directed: false,
    truth: `${a.label} and ${b.label} are ${figure} apart`,
  });
  const difference = Math.abs(a.value - b.value);
  if (a.scale === 'percent') {
    return written === 'points' ? [gap(difference, `${formatNumber(difference)} points`)] : [];
  }
  if (written === 'plain' || written === 'money') return [gap(difference, formatPrice(difference))];
  if (written === 'atrs') return atr ? [gap(difference / atr, `${formatNumber(difference / atr)} ATR`)] : [];
  if (written !== 'percent') return [];
  const changes = [percentChange(b.value, a.value), percentChange(a.value, b.value)];
  return changes.map((change) => gap(change, formatPercent(Math.abs(change))));
}

/** Differences between two of the facts, the last close included: in price, in percent or in ATRs. */
export function derived(facts: readonly Fact[], { written }: Figure, all: FactIndex): Quantity[] {
  const close = all.get('price.close');
  const atr = all.get('atr.14');
  const isLevel = (fact: Fact): boolean => fact.scale === 'price' && !/^(macd|atr)\./.test(fact.id);
  const pool = [...new Set(close ? [close, ...facts] : facts)];
  const groups = [
    pool.filter(isLevel),
    pool.filter(({ scale }) => scale === 'percent'),
    written === 'plain' ? pool.filter(({ id }) => /^macd\.(line|signal)/.test(id)) : [],
  ];
  const gaps = groups.flatMap((group) =>
    group.flatMap((a, index) => group.slice(index + 1).flatMap((b) => between(a, b, written, atr?.value))),
  );
  if (written !== 'percent' || !close || !atr || !facts.includes(atr)) return gaps;
  const share = (atr.value / close.value) * 100;
  return [
    ...gaps,
    { fact: atr, value: share, directed: false, truth: `ATR is ${formatPercent(share)} of the close` },
  ];
}

/** A round number such as 90,000 may stand for a value this far off, as a share; twice that when hedged. */
const ROUND_NUMBER_SLACK = 0.02;

function isRoundingOf({ size, step }: Reading, value: number, hedged: boolean): boolean {
  const error = Math.abs(size - value);
  const slack = value * ROUND_NUMBER_SLACK * (hedged ? 2 : 1);
  if (hedged && error <= slack * 0.75) return true;
  // Cutting off the last digit passes too, when that changes little.
  if (size < value && error < step && error <= value * 0.01) return true;
  if (error > (step / 2) * (1 + 1e-9)) return false;
  return error <= slack || (step <= 1 && (size !== 0 || value < 0.05));
}

function signAgrees(figure: Figure, wording: Wording, { value, directed, fact }: Quantity): boolean {
  // "Down 5%" gives a change its sign; "fell to 53,000" says nothing of the level's.
  const sign = figure.sign || (fact.scale === 'price' && value > 0 ? 0 : wording.direction);
  return !directed || sign === 0 || value === 0 || sign === Math.sign(value);
}

export function matches(figure: Figure, wording: Wording, quantity: Quantity): boolean {
  const hedged = wording.hedged || (wording.bound !== null && figure.written === 'percent');
  return (
    signAgrees(figure, wording, quantity) &&
    figure.readings.some((reading) => isRoundingOf(reading, Math.abs(quantity.value), hedged))
  );
}

/** Whether "above 70" or "more than 20%" is true of the quantity. */
export function satisfiesBound(figure: Figure, wording: Wording, quantity: Quantity): boolean {
  const [reading] = figure.readings;
  if (!reading || wording.bound === null || !signAgrees({ ...figure, sign: 0 }, wording, quantity))
    return false;
  const bySize = !quantity.directed || wording.direction !== 0;
  const [value, limit] = bySize
    ? [Math.abs(quantity.value), reading.size]
    : [quantity.value, reading.size * (figure.sign || 1)];
  return wording.bound === 'over' ? value > limit : value < limit;
}

/** How far the figure is from the quantity, as the logarithm of their ratio. */
export function distance(figure: Figure, { value }: Quantity): number {
  return Math.min(...figure.readings.map(({ size }) => Math.abs(Math.log(size / Math.abs(value))) || 0));
}
