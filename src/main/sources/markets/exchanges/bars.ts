import type { OHLCV } from 'ccxt';
import type { Candle } from '../../../../shared/market';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../shared/time';
import { isIntraday, timeframeMs, TIMEFRAMES, type Timeframe } from '../../../../shared/timeframe';
import { resample } from '../../../analysis/resample';
import { unreadableReply } from '../../web/failure';
import { gapsIn, newestCovered, readCandles, writeCandles, type Span } from '../cache/series';
import { readPrices } from '../prices';
import { MAX_BARS, type Runtime } from '../runtime';
import { askAbout, type Market } from './listings';
import { venueOf } from './venues';

/** No exchange in ccxt has older candles. */
const FIRST_TRADES_MS = Date.UTC(2011, 0, 1);

export interface BarsRequest {
  timeframe: Timeframe;
  asOfMs: number;
  /** Asks for every bar that closed from this time on, in place of the usual number. */
  sinceMs?: number;
}

export interface Bars {
  market: Market;
  candles: Candle[];
  /** The exchange's own timeframe that the bars were made from. */
  source: Timeframe;
  /** The exchange no longer has, or the cache never had, the start of the window. */
  cutShort: boolean;
  /** The bars end days before the as-of time, as after a delisting. */
  stopped: boolean;
  cachedAt: number | null;
}

/** Our clock may run ahead of the exchange's, so a bar this new is final only once the next one exists. */
const CLOCK_MARGIN_MS = 5 * MINUTE_MS;
const seriesKey = (market: Market, timeframe: Timeframe): string =>
  `${market.exchange}:${market.symbol}:${timeframe}`;

/**
 * The exchange's timeframe to fetch, or null if none fits. Weeks and months are always built from days,
 * because exchanges disagree on when a week starts.
 */
export function sourceTimeframe(market: Market, timeframe: Timeframe): Timeframe | null {
  const targetMs = Math.min(timeframeMs(timeframe), DAY_MS);
  const fitting = TIMEFRAMES.filter(
    (own) => market.timeframes.includes(own) && targetMs % timeframeMs(own) === 0,
  );
  const longest = fitting.at(-1) ?? null;
  if (!longest || timeframeMs(longest) === targetMs || venueOf(market.exchange)) return longest;
  // Elsewhere, bars longer than an hour may follow local time and straddle the bars built from them.
  return fitting.findLast((own) => timeframeMs(own) <= HOUR_MS) ?? null;
}

const floorTo = (timeMs: number, stepMs: number): number => Math.floor(timeMs / stepMs) * stepMs;

/** Depends on the request and the time alone, never on what is cached. */
function windowFor(
  market: Market,
  source: Timeframe,
  { timeframe, asOfMs, sinceMs }: BarsRequest,
  nowMs: number,
): Span {
  const stepMs = isIntraday(timeframe) ? timeframeMs(timeframe) : DAY_MS;
  const toMs = floorTo(Math.min(asOfMs + 1, nowMs), stepMs);
  // A week or month in progress takes up part of the window.
  const bars = timeframeMs(timeframe) > DAY_MS ? MAX_BARS + 1 : MAX_BARS;
  const wantedMs = sinceMs === undefined ? toMs - bars * timeframeMs(timeframe) : floorTo(sinceMs, stepMs);
  return { fromMs: Math.max(wantedMs, oldestKept(market, source, toMs)), toMs };
}

function oldestKept(market: Market, source: Timeframe, atMs: number): number {
  const kept = venueOf(market.exchange)?.newestBarsOnly;
  return kept ? floorTo(atMs, timeframeMs(source)) - kept * timeframeMs(source) : FIRST_TRADES_MS;
}

function read(
  runtime: Runtime,
  market: Market,
  source: Timeframe,
  { timeframe, sinceMs }: BarsRequest,
  span: Span,
): Candle[] {
  const candles = readCandles(runtime.database, seriesKey(market, source), span);
  const options = { asOfMs: span.toMs - 1, continuous: true };
  const bars = source === timeframe ? candles : resample(candles, timeframe, options);
  return sinceMs === undefined ? bars.slice(-MAX_BARS) : bars;
}

/** Brings the cache up to date for the request, and reads it. */
export async function liveBars(
  runtime: Runtime,
  market: Market,
  source: Timeframe,
  request: BarsRequest,
): Promise<Bars> {
  const nowMs = runtime.clock.now();
  const wanted = windowFor(market, source, request, nowMs);
  const window = { ...wanted, fromMs: Math.max(wanted.fromMs, oldestKept(market, source, nowMs)) };
  await fillCandles(runtime, market, source, window);
  const candles = read(runtime, market, source, request, window);
  const cutShort = Boolean(venueOf(market.exchange)?.newestBarsOnly);
  const silenceMs = window.toMs - (candles.at(-1)?.closedAt ?? 0);
  const stopped = silenceMs > timeframeMs(request.timeframe) + 2 * DAY_MS;
  return { market, candles, source, cutShort, stopped, cachedAt: null };
}

/** Null if the cache holds no bar of the window. */
export function cachedBars(runtime: Runtime, market: Market, request: BarsRequest): Bars | null {
  const source = sourceTimeframe(market, request.timeframe);
  if (!source) return null;
  const window = windowFor(market, source, request, runtime.clock.now());
  const span = newestCovered(runtime.database, seriesKey(market, source), window);
  if (!span) return null;
  const candles = read(runtime, market, source, request, span);
  const cutShort = span.fromMs > window.fromMs;
  return candles.length > 0
    ? { market, candles, source, cutShort, stopped: false, cachedAt: span.fetchedAt }
    : null;
}

function toCandle([openMs, open, high, low, close, volume]: OHLCV, barMs: number): Candle[] {
  const prices = readPrices({ open, high, low, close, volume });
  if (!prices || openMs === undefined) return [];
  // Some exchanges start the day at their own midnight.
  const time = barMs === DAY_MS ? Math.round(openMs / DAY_MS) * DAY_MS : openMs;
  return [{ time, closedAt: openMs + barMs - 1, ...prices }];
}

/** Reads one bar beyond each end: the first for bars off the UTC grid, the last as proof that nothing is missing. */
async function fetchGap(
  runtime: Runtime,
  market: Market,
  timeframe: Timeframe,
  gap: Span,
): Promise<Candle[]> {
  const barMs = timeframeMs(timeframe);
  const candles: Candle[] = [];
  let sinceMs = gap.fromMs - barMs;
  while (sinceMs <= gap.toMs) {
    const limit = Math.min(market.pageSize, Math.floor((gap.toMs - sinceMs) / barMs) + 1);
    const rows = await askAbout(runtime, market, (client) =>
      client.fetchOHLCV(market.symbol, timeframe, sinceMs, limit),
    );
    const page = rows.flatMap((row) => toCandle(row, barMs));
    if (rows.length > 1 && page.length === 0) throw unreadableReply();
    candles.push(...page);
    // Where a page is a window of time, an empty one may only mean "not listed yet".
    const lastOpenMs = rows.at(-1)?.[0] ?? -Infinity;
    sinceMs = lastOpenMs >= sinceMs ? lastOpenMs + barMs : sinceMs + limit * barMs;
  }
  return candles;
}

/** Fetches the parts of the window that the cache lacks. The window holds no time later than now. */
function fillCandles(runtime: Runtime, market: Market, timeframe: Timeframe, window: Span): Promise<void> {
  const { database, clock } = runtime;
  const series = seriesKey(market, timeframe);
  return runtime.inTurn(series, async () => {
    for (const gap of gapsIn(database, series, window)) {
      const fetchedAt = clock.now();
      const candles = await fetchGap(runtime, market, timeframe, gap);
      const last = candles.at(-1);
      if (!last) continue;
      // Silence after the last bar is not remembered: the exchange may only be late.
      const isFinal = last.closedAt + CLOCK_MARGIN_MS < fetchedAt;
      const toMs = Math.min(gap.toMs, last.closedAt + 1 - (isFinal ? 0 : timeframeMs(timeframe)));
      const closed = candles.filter((candle) => candle.closedAt < gap.toMs);
      writeCandles(database, series, closed, { fromMs: gap.fromMs, toMs, fetchedAt });
    }
  });
}
