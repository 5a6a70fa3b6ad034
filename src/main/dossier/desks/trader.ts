import type { Exhibit } from '../../../shared/dossier/desk';
import { formatNumber, formatPercent, signed } from '../../../shared/figures';
import { DAY_MS } from '../../../shared/time';
import { valueAt } from '../../analysis/indicators';
import { nearestLevels, pivotsKnownAt } from '../../analysis/pivots';
import { rememberUpTo } from '../../analysis/remember';
import { lastCloses } from '../../analysis/resample';
import { mean, percentChange } from '../../analysis/statistics';
import type { StudyAt } from '../../analysis/study';
import { FIBONACCI_RATIOS, alignment, fitTrend, retracement, trendSign } from '../../analysis/trend';
import { priceProvenance, type FactDraft } from '../fact-sheet';
import type { PriceDeskRequest, PriceDeskWork } from './desk';

/** `days` are enough daily bars for that many whole ones, in a market that never closes. */
const TRENDS = [
  { name: 'daily', title: 'Daily', timeframe: '1d', bars: 100, days: 100, unit: 'day' },
  { name: 'weekly', title: 'Weekly', timeframe: '1w', bars: 52, days: 380, unit: 'week' },
  { name: 'monthly', title: 'Monthly', timeframe: '1mo', bars: 20, days: 680, unit: 'month' },
] as const;

const BORROWED =
  /^(rsi|sma|gap|ema\.\d+$|macd\.(cross|divergence|histogram)|bb\.|atr|volume|support|resistance)/;
const isBorrowed = rememberUpTo(100, (id: string) => BORROWED.test(id));
const STRENGTH = ['strength.30d', 'strength.90d'];

function trendFacts(
  { asOfMs, instrument, rules }: PriceDeskRequest,
  daily: StudyAt,
): { drafts: FactDraft[]; rows: string[][] } {
  const [drafts, rows, signs]: [FactDraft[], string[][], number[]] = [[], [], []];
  for (const { name, title, timeframe, bars, days, unit } of TRENDS) {
    const recent = daily.candles.slice(Math.max(0, daily.index + 1 - days), daily.index + 1);
    const closes =
      timeframe === '1d'
        ? recent.map(({ close }) => close)
        : lastCloses(recent, timeframe, bars, { asOfMs, continuous: instrument.assetClass === 'crypto' });
    const trend = closes.length === bars ? fitTrend(closes) : null;
    const gap = percentChange(mean(closes), daily.last.close);
    const needs = `It needs ${bars} ${name} bars.`;
    drafts.push(
      {
        id: `trend.${name}`,
        label: `${title} trend over ${bars} bars`,
        value: trend && trend.change,
        scale: 'percent',
        needs,
      },
      {
        id: `trend.${name}.fit`,
        label: `Fit of the ${name} trend, R²`,
        value: trend && trend.fit,
        scale: 'number',
        unit: 'ratio',
      },
      {
        id: `trend.${name}.gap`,
        label: `Close against its ${bars}-${unit} mean`,
        value: trend && gap,
        scale: 'percent',
      },
    );
    if (!trend) continue;
    const sign = trendSign(trend, gap, rules.trendFit);
    signs.push(sign);
    const direction = sign > 0 ? 'up' : sign < 0 ? 'down' : 'sideways';
    rows.push([
      `${bars} ${name} bars`,
      direction,
      signed(formatPercent(trend.change)),
      formatNumber(trend.fit),
    ]);
  }
  const needs = 'It needs the trend of two timeframes.';
  drafts.push({
    id: 'trend.alignment',
    label: 'Trend alignment',
    value: alignment(signs),
    scale: 'number',
    unit: 'ratio',
    needs,
  });
  return { drafts, rows };
}

function yearRangeFacts({ candles, index, last }: StudyAt): FactDraft[] {
  const fromMs = last.time - 364 * DAY_MS;
  const recent = candles.slice(Math.max(0, index - 364), index + 1);
  if ((recent[0]?.time ?? Infinity) > fromMs) {
    return [
      {
        id: 'year.high',
        label: 'Fibonacci levels',
        value: null,
        scale: 'price',
        needs: 'They need 52 weeks of daily bars.',
      },
    ];
  }
  let [top, bottom] = [last, last];
  for (const candle of recent.toReversed()) {
    if (candle.time <= fromMs) break;
    if (candle.high > top.high) top = candle;
    if (candle.low < bottom.low) bottom = candle;
  }
  return [
    { id: 'year.high', label: '52-week high', value: top.high, scale: 'price', barTime: top.time },
    { id: 'year.low', label: '52-week low', value: bottom.low, scale: 'price', barTime: bottom.time },
    ...FIBONACCI_RATIOS.map((ratio): FactDraft => ({
      id: `fib.${ratio}`,
      label: `${ratio / 10}% Fibonacci level`,
      value: retracement(bottom.low, top.high, ratio),
      scale: 'price',
    })),
  ];
}

function bandwidthFact({ bands, index }: StudyAt): FactDraft {
  const [upper = null, middle = null, lower = null] = [bands.upper, bands.middle, bands.lower].map((band) =>
    valueAt(band, index),
  );
  const value = upper === null || middle === null || lower === null ? null : (upper - lower) / middle;
  return {
    id: 'bb.width',
    label: 'Bollinger bandwidth (1d)',
    value,
    scale: 'number',
    unit: 'ratio',
    needs: 'It needs 20 daily bars.',
  };
}

/** The resistance that was nearest at the previous close, if the last close is above it. */
function breakoutFacts({ candles, index, last, pivots, timeframe }: StudyAt): FactDraft[] {
  const previous = candles[index - 1];
  const [level] = previous ? nearestLevels(pivotsKnownAt(pivots, index - 1), previous.close).resistances : [];
  if (!level || last.close <= level.price) return [];
  const label = `Resistance broken on the last bar (${timeframe})`;
  return [
    { id: 'resistance.broken', label, value: level.price, scale: 'price', kind: 'event', barTime: last.time },
  ];
}

export const traderDesk: PriceDeskWork = (request, sheet) => {
  const { bars, daily, origin, priceFacts } = request;
  const borrows = [...priceFacts.keys()].filter((id) => isBorrowed(id)).concat(STRENGTH);
  sheet.add(priceProvenance(origin, bars), breakoutFacts(bars));
  if (!daily) {
    sheet.lack('Trends, the squeeze and Fibonacci levels', 'They need daily bars.');
    return { borrows, speaksOnBorrowed: true };
  }
  const provenance = priceProvenance(origin, daily);
  const { drafts, rows } = trendFacts(request, daily);
  sheet.add(provenance, [...drafts, bandwidthFact(daily), ...yearRangeFacts(daily)]);
  const table: Exhibit = {
    kind: 'table',
    title: 'Trends',
    source: provenance.source,
    columns: ['Over', 'Trend', 'Change', 'R²'],
    rows,
  };
  return { borrows, speaksOnBorrowed: true, exhibits: rows.length > 0 ? [table] : [] };
};
