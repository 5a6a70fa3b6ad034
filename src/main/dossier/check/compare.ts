import type { Figure, Reading } from './find-figures';
import type { Quantity } from './quantities';
import type { Wording } from './wording';

/** A round number such as 90,000 may stand for a value this far off, as a share; twice that when hedged. */
const ROUND_NUMBER_SLACK = 0.02;

export function isRoundingOf({ size, step }: Reading, value: number, hedged: boolean): boolean {
  const error = Math.abs(size - value) * (1 - 1e-9);
  if (hedged && error <= Math.min(value * 0.03, Math.max(step * 2.5, value * 0.005))) return true;
  // Cutting off the last digit passes too, when that changes little.
  if (size < value && error < step && error <= value * 0.01) return true;
  // The zero of "20" may be a digit or a rounding.
  if (error <= Math.min(step, 1) / 2) return size !== 0 || value < 0.05;
  return error <= step / 2 && error <= value * ROUND_NUMBER_SLACK * (hedged ? 2 : 1);
}

function signAgrees(figure: Figure, { direction }: Wording, { value, sense }: Quantity): boolean {
  if (sense === 'size' || value === 0) return true;
  const sign = figure.sign || (sense === 'change' || value < 0 ? direction : 0);
  return sign === 0 || sign === Math.sign(value);
}

export function matches(figure: Figure, wording: Wording, quantity: Quantity): boolean {
  const hedged = wording.hedged || (wording.bound !== null && figure.written === 'percent');
  // A value that rounds to zero is written with no sign.
  return figure.readings.some(
    (reading) =>
      (reading.size === 0 || signAgrees(figure, wording, quantity)) &&
      isRoundingOf(reading, Math.abs(quantity.value), hedged),
  );
}

/** A bound is taken as one only when it is round: "above 181.30" names a level, and the level must exist. */
export function isRound({ readings: [reading] }: Figure): boolean {
  return (
    reading !== undefined && (reading.size / reading.step < 100 || (reading.step >= 1 && reading.size < 1000))
  );
}

/** Whether "above 70" or "more than 20%" is true of the quantity. */
export function satisfiesBound(figure: Figure, wording: Wording, quantity: Quantity): boolean {
  const [reading] = figure.readings;
  if (!reading || !signAgrees({ ...figure, sign: 0 }, wording, quantity)) return false;
  const bySize = figure.sign === 0 && (quantity.sense === 'size' || wording.direction !== 0);
  const value = bySize ? Math.abs(quantity.value) : quantity.value;
  const limit = reading.size * (figure.sign || 1);
  return wording.bound === 'over' ? value > limit : value < limit;
}

/** How many times larger one of the two is than the other. */
export function ratio({ readings }: Figure, { value }: Quantity): number {
  const apart = ({ size }: Reading): number => Math.max(size / Math.abs(value), Math.abs(value) / size) || 1;
  return Math.min(...readings.map(apart));
}

/** Roughly how likely an invented figure of this size and precision is to equal one of the quantities. */
export function chanceOfCoincidence(
  figure: Figure,
  { hedged }: Wording,
  quantities: readonly Quantity[],
): number {
  const rivals = quantities.filter((quantity) => ratio(figure, quantity) <= 1.5);
  const distinct = new Set(rivals.map(({ value }) => Math.abs(value).toPrecision(4))).size;
  const { size = 1, step = 1 } = figure.readings[0] ?? {};
  const width = Math.min(step / size, Math.max(Math.min(step, 1) / size, ROUND_NUMBER_SLACK * 2));
  return (distinct * (hedged ? Math.max(width, Math.min(width * 5, 0.06)) : width)) / (2 * Math.log(1.5));
}

/** Written as projections are: a whole percentage, or a price of few significant digits. */
export function isRough({ written, readings }: Figure): boolean {
  return readings.some(({ size, step }) =>
    written === 'percent' ? step >= 1 : size / step < (step < 1 && size > 10 ? 100 : 1000),
  );
}
