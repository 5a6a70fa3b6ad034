import { isBlank } from '../table/cells';
import { readNumber, type DecimalMark } from '../table/numbers';
import type { Row } from '../table/rows';
import { PRICE_ROLES } from './column-names';
import type { PriceRole, ValueColumns } from './columns';
import type { Fault } from './skipped-rows';

export type BarPrices = Record<PriceRole, number>;

/** Vendors take the close and the range from different feeds, which can disagree by this share of the price. */
const RANGE_TOLERANCE = 0.005;

/** How far the open or the close lies outside the range, as a share of the close. */
export function overshootOf({ open, high, low, close }: BarPrices): number {
  return Math.max(0, Math.max(open, close) - high, low - Math.min(open, close)) / close;
}

/** A low of `0.0` under a price of `0.1` is rounding; under a price of 100 it is an error. */
function mayRoundToZero(price: number): boolean {
  return /^0\.0*[12]$/.test(String(price));
}

/** The four prices of a row, or why it is no bar. */
export function readBarPrices(row: Row, columns: ValueColumns, mark: DecimalMark): BarPrices | Fault {
  const cells = PRICE_ROLES.map((role) => row.cells[columns[role]] ?? '');
  if (cells.some(isBlank)) return 'blank';
  const numbers = cells.map((cell) => Number(readNumber(cell, mark) ?? Number.NaN));
  if (!numbers.every(Number.isFinite)) return 'number';
  const [open = 0, high = 0, low = 0, close = 0] = numbers;
  if (Math.min(open, high, close) <= 0 || low < 0) return 'sign';
  if (low === 0 && !mayRoundToZero(Math.min(open, close))) return 'sign';
  const prices = { open, high, low, close };
  return high < low || overshootOf(prices) > RANGE_TOLERANCE ? 'range' : prices;
}
