import type { OHLCV } from 'ccxt';
import type { Candle } from '../../../../shared/market';
import { DAY_MS, MINUTE_MS } from '../../../../shared/time';
import { timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { gapsIn, type Span } from '../cache/coverage';
import { writeCandles } from '../cache/series';
import { unreadableReply } from '../../web/failure';
import { readPrices } from '../prices';
import type { Runtime } from '../runtime';
import { askAbout, type Market } from './listings';

/** Our clock may run ahead of the exchange's, so a bar this new is final only once the next one exists. */
const CLOCK_MARGIN_MS = 5 * MINUTE_MS;

export const seriesKey = (market: Market, timeframe: Timeframe): string =>
  `${market.exchange}:${market.symbol}:${timeframe}`;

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
export function fillCandles(
  runtime: Runtime,
  market: Market,
  timeframe: Timeframe,
  window: Span,
): Promise<void> {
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
