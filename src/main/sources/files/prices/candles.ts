import { badInput } from '../../../../shared/errors';
import { plural } from '../../../../shared/figures';
import type { Candle } from '../../../../shared/market';
import { barEnd, barLabel, type Timeframe } from '../../../../shared/timeframe';
import { noPositivePrice } from '../../../analysis/price-gate/gate';
import { adjustedTo } from '../../../analysis/splits';
import { examplesOf, isBlank, thenSaveAsUtf8 } from '../table/cells';
import { readNumberColumn } from '../table/number-column';
import { readNumber, type DecimalMark } from '../table/numbers';
import { usualWidth, widthOf, type Row } from '../table/rows';
import type { Table } from '../table/table';
import { PRICE_ROLES } from './column-names';
import type { PriceRole, ValueColumns } from './columns';
import { markOfFile, markOfPrices } from './decimal-mark';
import type { PriceRequest } from './request';
import { reportSkipped, type Fault, type SkippedRow } from './skipped-rows';
import type { Timeline } from './timeline';

export type BarPrices = Record<PriceRole, number>;

/** Vendors take the close and the range from different feeds, which can disagree by this share of the price. */
const RANGE_TOLERANCE = 0.005;

/** How far the open or the close lies outside the range, as a share of the close. */
function overshootOf({ open, high, low, close }: BarPrices): number {
  return Math.max(0, Math.max(open, close) - high, low - Math.min(open, close)) / close;
}

/** A low of `0.0` under a price of `0.1` is rounding; under a price of 100 it is an error. */
function mayRoundToZero(price: number): boolean {
  return /^0\.0*[12]$/.test(String(price));
}

/** The four prices of a row, or why it is no bar. */
function readBarPrices(cells: readonly string[], mark: DecimalMark): BarPrices | Fault {
  if (cells.some(isBlank)) return 'blank';
  const numbers = cells.map((cell) => Number(readNumber(cell, mark) ?? Number.NaN));
  if (!numbers.every(Number.isFinite)) return 'number';
  const [open = 0, high = 0, low = 0, close = 0] = numbers;
  if (Math.min(open, high, close) <= 0 || low < 0) return 'sign';
  if (low === 0 && !mayRoundToZero(Math.min(open, close))) return 'sign';
  const prices = { open, high, low, close };
  return high < low || overshootOf(prices) > RANGE_TOLERANCE ? 'range' : prices;
}

/** Null where there is none. A column of nothing but zeros is how vendors write that they have no volume. */
function readVolumes(
  rows: readonly Row[],
  columns: ValueColumns,
  table: Table,
  { name, hints, notes }: PriceRequest,
): (number | null)[] {
  for (const at of [columns.volume, columns.tickVolume]) {
    if (at === undefined) continue;
    const cells = rows.map((row) => row.cells[at] ?? '');
    const texts = readNumberColumn(cells, {
      name,
      decimal: hints.decimal,
      breakTie: () => markOfFile(rows, table),
    });
    const volumes = texts.map((text) => (text === null || text.startsWith('-') ? null : Number(text)));
    const unread = cells.filter((cell, index) => volumes[index] === null && !isBlank(cell));
    if (unread.length > 0) {
      notes.push(
        `The volume of ${plural(unread.length, 'row')} cannot be read and is left out${thenSaveAsUtf8(unread)}.`,
      );
    }
    if (!volumes.some(Boolean)) continue;
    if (at === columns.tickVolume) notes.push('Volume is the number of price ticks, not the amount traded.');
    return volumes;
  }
  return rows.map(() => null);
}

/** Rounding in the column must move a return by less than this. */
const COARSEST_STEP = 1e-3;

const decimalsOf = (number: string): number => number.split('.')[1]?.length ?? 0;

/** The bars scaled to the file's adjusted close; null unless every bar has one that is fine enough for returns. */
function adjustedBars(
  candles: readonly Candle[],
  cellAt: ReadonlyMap<number, string>,
  mark: DecimalMark,
): Candle[] | null {
  const closes = candles.map(({ time }) => Number(readNumber(cellAt.get(time) ?? '', mark) ?? Number.NaN));
  const step = 10 ** -closes.reduce((most, close) => Math.max(most, decimalsOf(String(close))), 0);
  const isUsable = closes.every((close) => Number.isFinite(close) && step <= close * COARSEST_STEP);
  return isUsable ? candles.map((candle, at) => adjustedTo(candle, closes[at] ?? candle.close)) : null;
}

/** Adjusted prices miss their own range by this much through floating-point rounding alone. */
const ROUNDING_NOISE = 1e-6;
/** Swapped columns in a quiet market stay within the tolerance of each bar, but put most bars outside their range. */
const MAX_STRETCHED_SHARE = 0.3;

/** An extra cell shifts the rest, and a row that stops early may have been cut in the middle of a number. */
function fitsWidth(rows: readonly Row[], columns: ValueColumns, { header }: Table): (row: Row) => boolean {
  const lastUsed = Math.max(...PRICE_ROLES.map((role) => columns[role]), columns.volume ?? 0);
  const usual = usualWidth(rows);
  const needed = Math.min(usual, lastUsed + 2, columns.width);
  return ({ cells }) => {
    // The header may end in columns that have values but no name.
    const allowed = cells.length === header?.length ? Math.max(usual, columns.width) : columns.width;
    return cells.length >= needed && widthOf(cells) <= allowed;
  };
}

function withoutRepeats(candles: Candle[], timeframe: Timeframe, { name, notes }: PriceRequest): Candle[] {
  const repeats: string[] = [];
  const distinct = candles.filter((candle, at) => {
    const before = candles[at - 1];
    if (before?.time !== candle.time) return true;
    const label = barLabel(candle.time, timeframe);
    if ([...PRICE_ROLES, 'volume' as const].some((field) => before[field] !== candle[field])) {
      throw badInput(`${name} has different rows for ${label}: keep one row for each bar, of one symbol.`);
    }
    repeats.push(label);
    return false;
  });
  if (repeats.length > 0)
    notes.push(`Dropped ${plural(repeats.length, 'repeated row')} (${examplesOf(repeats)}).`);
  return distinct;
}

function withFullRanges(candles: Candle[], timeframe: Timeframe, { name, notes }: PriceRequest): Candle[] {
  const stretched = candles.filter((candle) => overshootOf(candle) > ROUNDING_NOISE);
  const labels = examplesOf(stretched.map((candle) => barLabel(candle.time, timeframe)));
  const what = `${plural(stretched.length, 'bar')} with an open or close just outside the low and high (${labels})`;
  if (stretched.length > Math.max(1, candles.length * MAX_STRETCHED_SHARE)) {
    throw badInput(`${name} has ${what}: check that the columns are named correctly.`);
  }
  if (stretched.length > 0) notes.push(`Widened the range of ${what}.`);
  return candles.map((candle) => ({
    ...candle,
    high: Math.max(candle.high, candle.open, candle.close),
    low: Math.min(candle.low, candle.open, candle.close),
  }));
}

/** One candle for each bar, oldest first, and the rows that they came from. `lost` are rows skipped before now. */
export function readCandles(
  { bars, timeframe }: Timeline,
  { table, columns, lost }: { table: Table; columns: ValueColumns; lost: SkippedRow[] },
  request: PriceRequest,
): { candles: Candle[]; adjusted: Candle[] | null; rows: Row[] } {
  const sorted = bars.toSorted((a, b) => a.time - b.time);
  const allRows = sorted.map((bar) => bar.row);
  const fits = fitsWidth(allRows, columns, table);
  const mark = markOfPrices(allRows.filter(fits), columns, table, request);

  const skipped = [...lost];
  let unpriced: string | null = null;
  const kept: { row: Row; time: number; prices: BarPrices }[] = [];
  for (const { row, time } of sorted) {
    const cells = PRICE_ROLES.map((role) => row.cells[columns[role]] ?? '');
    const prices = fits(row) ? readBarPrices(cells, mark) : 'width';
    if (typeof prices === 'string') skipped.push({ fault: prices, label: barLabel(time, timeframe), cells });
    else kept.push({ row, time, prices });
    if (typeof prices !== 'string') unpriced = null;
    else if (prices === 'sign' && Number(readNumber(row.cells[columns.close] ?? '', mark)) <= 0)
      unpriced = barLabel(time, timeframe);
  }
  reportSkipped(skipped, kept.length, request);
  // The close before it must not pass for the last one.
  if (unpriced) throw noPositivePrice(request.name, unpriced);

  const rows = kept.map((bar) => bar.row);
  const volumes = readVolumes(rows, columns, table, request);
  const read = kept.map(({ time, prices }, at) => ({
    time,
    closedAt: barEnd(time, timeframe),
    ...prices,
    volume: volumes[at] ?? null,
  }));
  const candles = withFullRanges(withoutRepeats(read, timeframe, request), timeframe, request);
  const { adjustedClose } = columns;
  if (adjustedClose === undefined) return { candles, adjusted: null, rows };

  const adjustedCells = new Map(kept.map(({ row, time }) => [time, row.cells[adjustedClose] ?? '']));
  const adjusted = adjustedBars(candles, adjustedCells, mark);
  request.notes.push(
    adjusted
      ? 'Prices are from the Close column, which leaves out dividends. Calls and backtests are scored on the adjusted close.'
      : 'Prices are from the Close column, so they leave out dividends. The adjusted close has gaps or too few digits to be used.',
  );
  return { candles, adjusted, rows };
}
