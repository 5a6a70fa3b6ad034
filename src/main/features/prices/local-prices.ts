import { badInput } from '../../../shared/errors';
import { sizeOf } from '../../../shared/file-pieces';
import type { Candle, PriceHistory } from '../../../shared/market';
import type { DataRequest, PriceFile, UserFile } from '../../../shared/requests';
import { timeframeMs, type Timeframe } from '../../../shared/timeframe';
import { resample } from '../../analysis/resample';
import { readPriceFile, readPriceRows, type PriceRows } from '../../sources/files/price-file';
import { bytesOf } from '../../sources/files/user-file';

export interface Cutoff {
  asOfMs: number | undefined;
  nowMs: number;
}

/** About 4,000 bars, which take some 50 ms to read. */
const LARGE_BYTES = 225_000;

export const isLargeFile = (file: UserFile | undefined): boolean =>
  file !== undefined && sizeOf(file) > LARGE_BYTES;

/** The last reading of each large file, because a debate asks for its file several times. */
const readings = new WeakMap<PriceFile, PriceRows & { symbol: string; cutoffMs: number }>();

async function readSample(cutoff: Cutoff): Promise<PriceHistory> {
  const { default: text } = await import('@observablehq/sample-datasets/aapl.csv?raw');
  const history = readPriceFile(Buffer.from(text), { name: 'The sample', symbol: 'AAPL', ...cutoff });
  return {
    ...history,
    instrument: { symbol: 'AAPL', name: 'Apple Inc.', assetClass: 'stock', currency: 'USD' },
    origin: {
      kind: 'sample',
      label: 'Sample: real prices from 2013 to 2018',
      exchange: null,
      cachedAt: null,
    },
    notes: [],
  };
}

function parseFile(symbol: string, file: PriceFile, cutoff: Cutoff): PriceHistory {
  const cutoffMs = Math.min(cutoff.asOfMs ?? Infinity, cutoff.nowMs);
  const last = readings.get(file);
  const isSame = last?.cutoffMs === cutoffMs || (last?.isWhole && last.cutoffMs < cutoffMs);
  if (isSame && last.symbol === symbol) return last.history;

  const { name, savedAt, dateOrder, decimal } = file;
  const options = { name, symbol, hints: { dateOrder, decimal }, savedAt, ...cutoff };
  const rows = readPriceRows(bytesOf(file), options);
  if (isLargeFile(file)) readings.set(file, { ...rows, symbol, cutoffMs });
  return rows.history;
}

function readFile(symbol: string, file: PriceFile, cutoff: Cutoff): PriceHistory {
  const { currency } = file;
  const history = parseFile(symbol, file, cutoff);
  return currency ? { ...history, instrument: { ...history.instrument, currency } } : history;
}

/** The request's price file, or else the sample, as it stands. It has yet to pass the price gate. */
export async function readLocal({ symbol, file }: DataRequest, cutoff: Cutoff): Promise<PriceHistory> {
  return file ? readFile(symbol, file, cutoff) : readSample(cutoff);
}

/** Whether whole bars of one timeframe make up the bars of another. */
export function divides(fine: Timeframe, coarse: Timeframe): boolean {
  return timeframeMs(coarse === '1mo' && fine !== '1mo' ? '1d' : coarse) % timeframeMs(fine) === 0;
}

export function inTimeframe(history: PriceHistory, timeframe: Timeframe, asOfMs: number): PriceHistory {
  if (timeframe === history.timeframe) return history;
  if (!divides(history.timeframe, timeframe)) {
    throw badInput(
      `${history.origin.label} has ${history.timeframe} bars, which can't make ${timeframe} bars; leave the timeframe out or use a finer file.`,
    );
  }
  const continuous = history.instrument.assetClass === 'crypto';
  const { candles, adjusted } = history;
  const longer = (bars: Candle[]): Candle[] => resample(bars, timeframe, { asOfMs, continuous });
  return {
    ...history,
    timeframe,
    candles: longer(candles),
    ...(Array.isArray(adjusted) && { adjusted: longer(adjusted) }),
  };
}
