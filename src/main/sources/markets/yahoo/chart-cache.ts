import { DAY_MS, MINUTE_MS, startOfDay } from '../../../../shared/time';
import { readDocument, writeDocument, type Cached } from '../../web/documents';
import { writeSymbols } from '../cache/symbols';
import { SourceFailure, unreadableReply } from '../../web/failure';
import type { Runtime } from '../runtime';
import { YAHOO } from '../spelling';
import { readChart, type Chart } from './chart';
import type { Interval } from './client';

/** How far back Yahoo serves each interval, less a day or two for safety. */
const KEPT_DAYS: Record<Interval, number> = {
  '1m': 6,
  '5m': 58,
  '15m': 58,
  '30m': 58,
  '1h': 728,
  '1d': Infinity,
};
/** Fetched again with each update, to see whether Yahoo has rewritten the past. */
const OVERLAP_MS = 10 * DAY_MS;
export const REFRESH_MS = MINUTE_MS;
/** Yahoo can leave the newest bar blank for hours. */
const CORRECTIONS_MS = DAY_MS;

const chartKey = (symbol: string, interval: Interval): string => `yahoo:chart:${symbol}:${interval}`;

export function oldestServed(interval: Interval, nowMs: number): number {
  return Math.max(0, startOfDay(nowMs) - KEPT_DAYS[interval] * DAY_MS);
}

export function cachedChart({ database }: Runtime, symbol: string, interval: Interval): Cached<Chart> | null {
  return readDocument<Chart>(database, chartKey(symbol, interval));
}

/** Null unless the update provably has the same adjustment as the old bars. */
function extended(old: Chart, update: Chart, oldestMs: number): Chart | null {
  const oldCloses = new Map(old.candles.map((candle) => [candle.time, candle.close]));
  const drifts = update.candles.flatMap(({ time, close }) => {
    const oldClose = oldCloses.get(time);
    return oldClose === undefined ? [] : [Math.abs(close / oldClose - 1)];
  });
  const hasNewSplit = update.splits.some((split) => !old.splits.some(({ at }) => at === split.at));
  const first = update.candles[0];
  if (!first || hasNewSplit || drifts.length === 0 || drifts.some((drift) => drift > 1e-5)) return null;
  // The update may begin partway through its first bar, so the old one is kept.
  const isKept = (closedAt: number): boolean => closedAt >= oldestMs && closedAt <= first.closedAt;
  const joined = (earlier: number[] = [], later: number[] = []): number[] => [
    ...earlier.filter(isKept),
    ...later.filter((closedAt) => closedAt > first.closedAt),
  ];
  return {
    ...update,
    fromMs: Math.max(old.fromMs, oldestMs),
    candles: [...old.candles.filter(({ closedAt }) => isKept(closedAt)), ...update.candles.slice(1)],
    blanks: joined(old.blanks, update.blanks),
    unpriced: joined(old.unpriced, update.unpriced),
    splits: old.splits,
    dividends: old.dividends && [
      ...old.dividends,
      ...(update.dividends ?? []).filter(({ at }) => !old.dividends?.some((paid) => paid.at === at)),
    ],
  };
}

interface ChartRequest {
  symbol: string;
  interval: Interval;
  fromMs: number;
  asOfMs: number;
  needsDividends: boolean;
}

/**
 * The chart from `fromMs` on, current at the as-of time; null for an unknown symbol.
 * Requests always run to the present, since Yahoo reports only the splits within the period asked for.
 */
export function freshChart(
  runtime: Runtime,
  { symbol, interval, fromMs, asOfMs, needsDividends }: ChartRequest,
): Promise<Cached<Chart> | null> {
  const { database, clock, yahoo } = runtime;
  return runtime.inTurn(chartKey(symbol, interval), async () => {
    const nowMs = clock.now();
    const oldestMs = oldestServed(interval, nowMs);
    const download = async (startMs: number): Promise<Chart | null> => {
      const reply = await yahoo.chart(symbol, interval, startMs, nowMs);
      return reply && readChart(reply, interval, startMs, nowMs);
    };

    const cached = cachedChart(runtime, symbol, interval);
    const unknownKey = `yahoo:unknown:${symbol}:${interval}`;
    if (!cached && nowMs - (readDocument(database, unknownKey)?.fetchedAt ?? -Infinity) < REFRESH_MS)
      return null;
    let chart: Chart | null = null;
    if (cached && cached.value.fromMs <= fromMs && (cached.value.dividends || !needsDividends)) {
      if (cached.fetchedAt > asOfMs + CORRECTIONS_MS || nowMs - cached.fetchedAt < REFRESH_MS) return cached;
      const lastMs = cached.value.candles.at(-1)?.time ?? 0;
      const update = lastMs > oldestMs && (await download(Math.max(lastMs - OVERLAP_MS, oldestMs)));
      if (update) chart = extended(cached.value, update, oldestMs);
    }
    chart ??= await download(Math.max(oldestMs, Math.min(fromMs, cached?.value.fromMs ?? fromMs)));

    // What was cached outlives a delisting or an empty reply.
    if (cached && !chart) throw new SourceFailure(`no longer lists ${symbol}`, { code: 'delisted' });
    if (!chart) {
      writeDocument(database, unknownKey, { value: null, fetchedAt: nowMs });
      return null;
    }
    if (chart.candles.length === 0) {
      if (cached) throw unreadableReply();
      return { value: chart, fetchedAt: nowMs };
    }
    const { name, currency } = chart.instrument;
    const fresh = { value: chart, fetchedAt: nowMs };
    writeDocument(database, chartKey(symbol, interval), fresh);
    writeSymbols(database, [
      { source: YAHOO, symbol, name, currency, venue: chart.venue, active: true, marketJson: null },
    ]);
    return fresh;
  });
}
