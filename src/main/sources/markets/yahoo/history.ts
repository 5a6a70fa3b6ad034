import { badInput, unavailable } from '../../../../shared/errors';
import type { Candle, PriceHistory, Quote } from '../../../../shared/market';
import { DAY_MS, isoDate, isoTime, startOfDay } from '../../../../shared/time';
import { isIntraday, timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { advised } from '../../../../shared/message';
import { noPositivePrice, settled, type GatedPrices } from '../../../analysis/price-gate/gate';
import { applyListedSplits, inUnitOf, unitFactors } from '../../../analysis/price-gate/mends';
import { resample } from '../../../analysis/resample';
import { splitsSince, type Split } from '../../../analysis/splits';
import { throughGate } from '../../jump-answers';
import type { Cached } from '../../web/documents';
import { codeOf, offlineFailure, reasonOf } from '../../web/failure';
import type { BarsRequest } from '../exchanges/bars';
import { MAX_BARS, type Runtime } from '../runtime';
import { lastTradeOf, type Chart } from './chart';
import { REFRESH_MS, cachedChart, freshChart, oldestServed } from './chart-cache';
import { YAHOO_NAME, type Interval } from './client';
import { SETTLE_MS, joinWithinSessions } from './sessions';

const INTERVALS: readonly Interval[] = ['1d', '1h', '30m', '15m', '5m'];

function intervalFor(timeframe: Timeframe): Interval {
  return INTERVALS.find((interval) => timeframeMs(timeframe) % timeframeMs(interval) === 0) ?? '1m';
}

/** Early enough for the most bars, given nights, weekends and holidays. */
function windowStart(timeframe: Timeframe, endMs: number): number {
  const closedFactor = isIntraday(timeframe) ? 7 : timeframe === '1d' ? 1.55 : 1.01;
  return startOfDay(endMs - MAX_BARS * timeframeMs(timeframe) * closedFactor);
}

/** Yahoo's prices are 32-bit floats, so digits beyond the seventh are noise. */
const denoise = (price: number): number => Number(price.toPrecision(7));

/** A backtest reads one chart for every date, and rounding is most of the cost of that. */
const restated = new WeakMap<Candle, { ratio: number; quoted: Candle }>();

function beforeSplit(candle: Candle, ratio: number): Candle {
  const known = restated.get(candle);
  if (known?.ratio === ratio) return known.quoted;
  const quoted = {
    ...candle,
    open: denoise(candle.open * ratio),
    high: denoise(candle.high * ratio),
    low: denoise(candle.low * ratio),
    close: denoise(candle.close * ratio),
    volume: candle.volume === null ? null : Math.round(candle.volume / ratio),
  };
  restated.set(candle, { ratio, quoted });
  return quoted;
}

/** Prices as they were quoted at the as-of time. No note says so, because a later split is later knowledge. */
function undoLaterSplits(candles: Candle[], splits: Split[], asOfMs: number): Candle[] {
  const ratio = splitsSince(splits, asOfMs);
  return candles.map((candle) => beforeSplit(candle, ratio));
}

const withSplitsApplied = new WeakMap<Chart, ReturnType<typeof applyListedSplits>>();

/**
 * The chart's own bars as they were quoted at the as-of time, and the splits until then that Yahoo lists but had not
 * applied. A later split must be applied too, or undoing it would move prices that it never moved.
 */
export function quotedAt(
  chart: Chart,
  interval: Interval,
  fromMs: number,
  asOfMs: number,
): ReturnType<typeof applyListedSplits> {
  const whole =
    withSplitsApplied.get(chart) ?? applyListedSplits({ ...chart, timeframe: interval }, chart.splits);
  withSplitsApplied.set(chart, whole);
  const known = whole.candles.filter(({ time, closedAt }) => time > fromMs && closedAt <= asOfMs);
  return {
    candles: undoLaterSplits(known, chart.splits, asOfMs),
    applied: whole.applied.filter(({ at }) => at > fromMs && at <= asOfMs),
  };
}

interface StockBars {
  history: GatedPrices;
  chart: Cached<Chart>;
  /** The chart's own bars, mended. `barsOf` turns such bars into those of the history's timeframe. */
  own: Candle[];
  barsOf(own: Candle[]): Candle[];
}

function barMaker(
  { value: chart, fetchedAt }: Cached<Chart>,
  { timeframe, asOfMs, sinceMs }: BarsRequest,
  startMs: number,
): StockBars['barsOf'] {
  const longer = (candles: Candle[]): Candle[] => {
    // A longer bar that was still open when the chart was fetched is incomplete, however long ago that was.
    const completeUntil = Math.min(asOfMs, Math.max(fetchedAt - SETTLE_MS, candles.at(-1)?.closedAt ?? 0));
    return isIntraday(timeframe)
      ? joinWithinSessions(candles, timeframe, chart.hours, completeUntil)
      : resample(candles, timeframe, { asOfMs: completeUntil, continuous: false }).filter(
          ({ time }) => time > startMs,
        );
  };
  return (own) => {
    const bars =
      intervalFor(timeframe) === timeframe ? own : longer(own.filter(({ time }) => time > startMs));
    return sinceMs === undefined ? bars.slice(-MAX_BARS) : bars.filter(({ closedAt }) => closedAt >= sinceMs);
  };
}

function noBars(
  { offline }: Runtime,
  symbol: string,
  { timeframe, asOfMs }: BarsRequest,
  { isListed, failure }: { isListed: boolean; failure: string | null },
): Error {
  const bars = `${timeframe} bars of ${symbol} up to ${isoDate(asOfMs)}`;
  if (offline) {
    return unavailable(
      `Rostrum is offline and has no cached ${bars}; load them once online, or use a price file.`,
    );
  }
  if (failure) {
    return unavailable(
      advised(`No prices for ${symbol}: ${YAHOO_NAME} ${failure}`, 'try again later or use a price file'),
    );
  }
  return badInput(
    isListed
      ? advised(`${YAHOO_NAME} has no ${bars}`, 'choose a later date or a longer timeframe')
      : advised(
          `${YAHOO_NAME} has no symbol ${symbol}`,
          "check the spelling, add the market's suffix (as in RELIANCE.NS), or write a coin as a pair (as in BTC/USDT)",
        ),
  );
}

/** The bars through the price gate, with the chart that they were cut from. */
export async function stockBars(runtime: Runtime, symbol: string, request: BarsRequest): Promise<StockBars> {
  const { timeframe, asOfMs, sinceMs } = request;
  const nowMs = runtime.clock.now();
  const interval = intervalFor(timeframe);
  const isSpan = sinceMs !== undefined;
  const startMs = isSpan
    ? startOfDay(sinceMs - timeframeMs(timeframe)) - DAY_MS
    : windowStart(timeframe, Math.min(asOfMs, nowMs));
  const wantedMs = Math.max(0, startMs);
  let fromMs = Math.max(wantedMs, oldestServed(interval, nowMs));
  let chart: Cached<Chart> | null;
  let failure: string | null = null;
  let isDelisted = false;
  try {
    if (runtime.offline) throw offlineFailure();
    chart = await freshChart(runtime, { symbol, interval, fromMs, asOfMs, needsDividends: isSpan });
  } catch (error) {
    failure = reasonOf(error);
    isDelisted = codeOf(error) === 'delisted';
    chart = cachedChart(runtime, symbol, interval);
    fromMs = wantedMs;
  }

  if (!chart) throw noBars(runtime, symbol, request, { isListed: false, failure });
  const firstMs = Math.max(fromMs, chart.value.fromMs);
  // A span may be a few days, and a jump is judged by the bars before it.
  const quoted = quotedAt(chart.value, interval, isSpan ? chart.value.fromMs : firstMs, asOfMs);
  const gated = throughGate(runtime.database, {
    instrument: chart.value.instrument,
    timeframe: interval,
    candles: quoted.candles,
    origin: {
      kind: 'yahoo',
      label: YAHOO_NAME,
      exchange: null,
      cachedAt: failure ? isoTime(chart.fetchedAt) : null,
    },
    notes: quoted.applied.map(
      ({ at }) =>
        `Restated the prices before the split of ${isoDate(at)}, which ${YAHOO_NAME} lists but had not applied.`,
    ),
  });
  const barsOf = barMaker(chart, request, firstMs);
  const candles = barsOf(gated.candles);
  const first = candles[0];
  if (!first) throw noBars(runtime, symbol, request, { isListed: true, failure });

  const blanks = chart.value.blanks.filter((closedAt) => closedAt > first.time && closedAt <= asOfMs).length;
  const cutShort = failure !== null && (isSpan || candles.length < MAX_BARS) && chart.value.fromMs > fromMs;
  const notes = [
    failure !== null && !runtime.offline && `${YAHOO_NAME} ${failure}, so these prices are from the cache.`,
    cutShort && `The cache holds only ${candles.length} bars of this history.`,
    interval !== timeframe && `The ${timeframe} bars are built from ${YAHOO_NAME}'s ${interval} bars.`,
    blanks > 0 &&
      `Skipped ${blanks} ${blanks === 1 ? 'row' : 'rows'} that ${YAHOO_NAME} sent without prices.`,
  ];
  const history = {
    ...gated,
    ...(isDelisted && { isDelisted }),
    timeframe,
    candles,
    notes: [...notes.filter((note) => note !== false), ...gated.notes],
    doubts: gated.doubts.filter(({ closedAt }) => closedAt > first.closedAt),
    splits: [...chart.value.splits.filter(({ at }) => at <= asOfMs), ...gated.splits],
  };
  return { history, chart, own: gated.candles, barsOf };
}

/** A close of zero or less makes no bar, and the close before it must not pass for the last one. */
export function unpricedLastBar({ chart, own }: StockBars, asOfMs: number): number | undefined {
  const lastMs = own.at(-1)?.closedAt ?? 0;
  return chart.value.unpriced?.findLast((closedAt) => closedAt > lastMs && closedAt <= asOfMs);
}

export async function stockHistory(
  runtime: Runtime,
  symbol: string,
  { timeframe, asOfMs }: BarsRequest,
): Promise<PriceHistory> {
  const bars = await stockBars(runtime, symbol, { timeframe, asOfMs });
  const unpricedMs = unpricedLastBar(bars, asOfMs);
  if (unpricedMs) throw noPositivePrice(`${symbol} on ${YAHOO_NAME}`, isoDate(unpricedMs));
  return settled(bars.history);
}

/** Only London, Johannesburg and Tel Aviv quote in two units, so no other symbol's chart is read. */
export function inUnitOfBars(runtime: Runtime, symbol: string, quote: Quote): Quote {
  const chart = /\.(L|IL|JO|TA)$/.test(symbol) ? cachedChart(runtime, symbol, '1d')?.value : null;
  if (!chart) return quote;
  const factor = unitFactors({ ...chart, timeframe: '1d' })?.at(-1) ?? 1;
  const close = (chart.candles.at(-1)?.close ?? Number.NaN) * factor;
  return { ...quote, price: inUnitOf(quote.price, close, chart.instrument.currency) };
}

/** From a chart's header, which unlike Yahoo's quote service needs no cookie. */
export async function stockQuote(runtime: Runtime, symbol: string): Promise<Quote | null> {
  const { yahoo, clock } = runtime;
  const reply = await yahoo.chart(symbol, '1d', clock.now() - 7 * DAY_MS, clock.now());
  const trade = reply && lastTradeOf(reply);
  if (!trade) return null;
  return inUnitOfBars(runtime, symbol, { price: trade.price, at: isoTime(trade.at), source: YAHOO_NAME });
}

/** The last trade in the daily chart that has just been loaded. It makes no request. */
export function chartTrade(runtime: Runtime, symbol: string): Quote | { missing: string } {
  const chart = cachedChart(runtime, symbol, '1d');
  // A chart serves for a while after it was fetched, and loading it took time too.
  if (!chart?.value.lastTrade || runtime.clock.now() - chart.fetchedAt > 2 * REFRESH_MS) {
    return { missing: `${YAHOO_NAME} gave no current price for ${symbol}.` };
  }
  const { lastTrade, splits, candles } = chart.value;
  if (splitsSince(splits, candles.at(-1)?.closedAt ?? 0) !== 1) {
    return {
      missing: `The shares have split since the last close, which ${YAHOO_NAME} may not have restated yet.`,
    };
  }
  return { price: lastTrade.price, at: isoTime(lastTrade.at), source: YAHOO_NAME };
}
