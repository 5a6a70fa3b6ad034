import { z } from 'zod';
import { badInput, RostrumError } from '../../../shared/errors';
import type { PriceHistory } from '../../../shared/market';
import { notesOf, type Message } from '../../../shared/message';
import type { DataRequest } from '../../../shared/requests';
import { DAY_MS, isoDate } from '../../../shared/time';
import { timeframeMs } from '../../../shared/timeframe';
import { RECENT_BARS, settled } from '../../analysis/price-gate/gate';
import { study, studyAt, type Study } from '../../analysis/study';
import type { Subject } from '../../dossier/subject';
import type { Markets } from '../../sources/markets/markets';
import { divides, inTimeframe, readLocal, type Cutoff } from './local-prices';

/** East of Greenwich it is already tomorrow for up to this long. */
const FURTHEST_ZONE_MS = 14 * 60 * 60 * 1000;

/** The end of that day in UTC, or now if the day is not over. */
export function parseAsOf(date: string, nowMs: number): number {
  if (!z.iso.date().safeParse(date).success) {
    throw badInput(`"${date}" is not a date; write the as-of date as YYYY-MM-DD, such as 2024-11-12.`);
  }
  const startMs = Date.parse(date);
  if (startMs > nowMs + FURTHEST_ZONE_MS) {
    throw badInput(`The as-of date ${date} is in the future; choose ${isoDate(nowMs)} or earlier.`);
  }
  return Math.min(startMs + DAY_MS - 1, nowMs);
}

export interface Prices {
  asOfMs: number;
  bars: PriceHistory;
  daily: PriceHistory | { missing: Message };
}

/** How many of a file's bars a debate reads: its last ones in the timeframe that was asked for, and its last days. */
export function recentBarsOf(file: PriceHistory, { timeframe = file.timeframe }: DataRequest): number {
  return (RECENT_BARS * Math.max(timeframeMs(timeframe), DAY_MS)) / timeframeMs(file.timeframe);
}

/** A file's bars in the timeframe that was asked for, and in days. */
export function filePrices(history: PriceHistory, { timeframe }: DataRequest, asOfMs: number): Prices {
  return {
    asOfMs,
    bars: inTimeframe(history, timeframe ?? history.timeframe, asOfMs),
    daily: divides(history.timeframe, '1d')
      ? inTimeframe(history, '1d', asOfMs)
      : { missing: `They need daily bars, and the file has ${history.timeframe} bars.` },
  };
}

async function fromFile(request: DataRequest, cutoff: Cutoff, markets: Markets): Promise<Prices> {
  const gated = markets.gate(await readLocal(request, cutoff));
  const history = settled(gated, recentBarsOf(gated, request));
  return filePrices(history, request, cutoff.asOfMs ?? history.candles.at(-1)?.closedAt ?? cutoff.nowMs);
}

export async function marketPrices(
  { symbol, exchange, timeframe = '1d' }: DataRequest,
  asOfMs: number,
  markets: Markets,
): Promise<Prices> {
  const bars = await markets.history({ symbol, exchange, timeframe, asOfMs });
  if (timeframe === '1d') return { asOfMs, bars, daily: bars };
  const sameMarket = { symbol: bars.instrument.symbol, exchange: bars.origin.exchange ?? undefined };
  try {
    return { asOfMs, bars, daily: await markets.history({ ...sameMarket, timeframe: '1d', asOfMs }) };
  } catch (error) {
    if (!(error instanceof RostrumError)) throw error;
    return { asOfMs, bars, daily: { missing: error.parts } };
  }
}

/** The request's bars and their daily bars. What was asked for is loaded or fails; nothing stands in for it. */
export function loadPrices(request: DataRequest, markets: Markets, nowMs: number): Promise<Prices> {
  const asOfMs = request.asOf === undefined ? undefined : parseAsOf(request.asOf, nowMs);
  return request.file || request.sample
    ? fromFile(request, { asOfMs, nowMs }, markets)
    : marketPrices(request, asOfMs ?? nowMs, markets);
}

/** Prices with their indicators, as they stood at the as-of time. */
export type StudiedPrices = Pick<
  Subject,
  'instrument' | 'origin' | 'notes' | 'asOfMs' | 'bars' | 'daily' | 'live' | 'blind'
>;

/** Computes the indicators once, to be read at any time. Bars that closed after `untilMs` are not yet there. */
export function priceReader({ bars, daily }: Prices): (asOfMs: number, untilMs?: number) => StudiedPrices {
  const { instrument, origin, timeframe } = bars;
  const own = study(bars.candles, timeframe);
  const days: Study | { missing: Message } =
    timeframe === '1d' ? own : 'missing' in daily ? daily : study(daily.candles, daily.timeframe);
  const notes = [...notesOf(bars), ...('missing' in daily ? [] : notesOf(daily))];

  return (asOfMs, untilMs = asOfMs) => {
    const known = studyAt(own, untilMs);
    if (!known) {
      throw badInput(
        `${origin.label} has no finished ${timeframe} bar of ${instrument.symbol} up to ${isoDate(asOfMs)}; choose a later date or a shorter timeframe.`,
      );
    }
    const knownDays = days === own ? known : 'missing' in days ? days : studyAt(days, untilMs);
    return {
      instrument,
      origin,
      notes,
      asOfMs,
      bars: known,
      daily: knownDays ?? { missing: 'The prices do not cover a whole day.' },
    };
  };
}

export function studyPrices(prices: Prices): StudiedPrices {
  return priceReader(prices)(prices.asOfMs);
}
