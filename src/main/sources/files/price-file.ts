import type { Candle, PriceHistory } from '../../../shared/market';
import type { FileHints } from '../../../shared/requests';
import { barLabel, isIntraday } from '../../../shared/timeframe';
import { readCandles } from './prices/candles';
import { countKnownColumns } from './prices/column-names';
import { headerlessKeys, headerlessValues, namedColumns } from './prices/columns';
import { dateRows, noBarsYet, ownRows } from './prices/dated-rows';
import { misnamedNotes } from './prices/file-name';
import { inferInstrument } from './prices/instrument';
import { oddityNotes } from './prices/oddities';
import type { PriceRequest } from './prices/request';
import { closedBars, lostBars } from './prices/timeline';
import { wasOpenAt } from './prices/unfinished-bar';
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
