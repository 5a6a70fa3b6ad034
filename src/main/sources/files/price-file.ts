import { plural } from '../../../shared/figures';
import type { Candle, PriceHistory } from '../../../shared/market';
import type { FileHints } from '../../../shared/requests';
import { describeDuration } from '../../../shared/time';
import { barLabel, isIntraday, timeframeMs, type Timeframe } from '../../../shared/timeframe';
import { LONG_GAP_MS } from '../../analysis/price-gate/evidence';
import { readCandles } from './prices/candles';
import { countKnownColumns } from './prices/column-names';
import { headerlessKeys, headerlessValues, namedColumns } from './prices/columns';
import { dateRows, noBarsYet, ownRows } from './prices/dated-rows';
import { misnamedNotes } from './prices/file-name';
import { inferInstrument } from './prices/instrument';
import type { PriceRequest } from './prices/request';
import { closedBars, lostBars } from './prices/timeline';
import { wasOpenAt } from './prices/unfinished-bar';
import { examplesOf } from './table/cells';
import { readTable } from './table/table';

export { symbolFromFileName } from './prices/file-name';

export interface PriceFileOptions {
  /** The file's name, for messages and as the origin's label. */
  name: string;
  symbol: string;
  hints?: FileHints | undefined;
  savedAt?: number | undefined;
  asOfMs?: number | undefined;
  nowMs: number;
}

/**
 * Reads the bars that had closed by the as-of time, or by now: at least one, or it throws `badInput`.
 * Rows are cut by date before anything is inferred or checked, so later rows leave no trace in the result.
 */
export function readPriceFile(bytes: Uint8Array, options: PriceFileOptions): PriceHistory {
  return readPriceRows(bytes, options).history;
}

export interface PriceRows {
  history: PriceHistory;
  /** Every row had closed by the cutoff, so a later cutoff would give the same. */
  isWhole: boolean;
}

export function readPriceRows(bytes: Uint8Array, options: PriceFileOptions): PriceRows {
  const { name, symbol, hints = {}, savedAt = Infinity, asOfMs = Infinity, nowMs } = options;
  const cutoffMs = Math.min(asOfMs, nowMs);
  const request: PriceRequest = { name, symbol, hints, cutoffMs, isAsOf: asOfMs <= nowMs, notes: [] };

  const table = readTable(bytes, { name, countKnownColumns });
  const named = table.header && namedColumns(table, table.header, request);
  const keys = named ?? headerlessKeys(table, request);
  const { dated, undated } = dateRows(table.rows, keys, request);
  const timeline = closedBars(ownRows(dated, keys, request), request);
  const { timeframe, bars } = timeline;

  const columns =
    named ??
    headerlessValues(
      bars.map((bar) => bar.row),
      request,
    );
  const lost = lostBars(undated, timeline, keys, request);
  const read = readCandles(timeline, { table, columns, lost }, request);
  const instrument = inferInstrument(read, timeframe, columns, request);

  const isNamedUtc = /(utc|gmt)(?! ?[+-])/i.test(table.header?.[keys.time ?? keys.date] ?? '');
  const isZoneless = isIntraday(timeframe) && !isNamedUtc && bars.some((bar) => bar.stamp.offsetMs === null);
  if (isZoneless) request.notes.push("The file's times have no known time zone and are taken as UTC.");

  const last = read.candles.at(-1);
  const isUnfinished = last !== undefined && wasOpenAt(savedAt, last, { timeframe, instrument, isZoneless });
  if (isUnfinished) {
    if (read.candles.length === 1) throw noBarsYet(request);
    request.notes.push(
      `Left out the bar of ${barLabel(last.time, timeframe)}, which had not closed when the file was saved.`,
    );
  }
  const finished = (all: Candle[]): Candle[] => (isUnfinished ? all.slice(0, -1) : all);
  const candles = finished(read.candles);
  const history: PriceHistory = {
    instrument,
    timeframe,
    candles,
    ...(read.adjusted && { adjusted: finished(read.adjusted) }),
    origin: { kind: 'file', label: name, exchange: null, cachedAt: null },
    notes: [...misnamedNotes(name, symbol), ...request.notes, ...oddityNotes(candles, timeframe)],
  };
  return { history, isWhole: bars.length === table.rows.length };
}

/** Notes on what would mislead an indicator. The prices stay as they are. */
function oddityNotes(candles: readonly Candle[], timeframe: Timeframe): string[] {
  const label = (candle: Candle): string => barLabel(candle.time, timeframe);
  const pairs = candles.slice(1).map((candle, at): [Candle, Candle] => [candles[at] ?? candle, candle]);
  const notes: string[] = [];

  const gaps = pairs.filter(
    ([before, after]) => after.time - before.time > timeframeMs(timeframe) + LONG_GAP_MS,
  );
  const [before, after] = gaps.at(-1) ?? [];
  if (before && after) {
    notes.push(
      `The file has ${plural(gaps.length, 'long gap')}, the latest of ${describeDuration(after.time - before.time)} after ${label(before)}.`,
    );
  }

  const zeroLows = candles.filter((candle) => candle.low === 0).map(label);
  if (zeroLows.length > 0) notes.push(`The file rounds the low to zero on ${examplesOf(zeroLows)}.`);
  return notes;
}
