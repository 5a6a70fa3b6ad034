import type { AssetClass } from '../../shared/market';
import { GAPS } from '../../shared/dossier/dossier';
import { barLabel } from '../../shared/timeframe';
import { nearestUnfilledGap, openingGap } from '../analysis/gaps';
import { valueAt } from '../analysis/indicators';
import { DAYS_PER_YEAR, annualVolatility, barDaysBefore, dailyChanges, tailRisk } from '../analysis/returns';
import { percentChange } from '../analysis/statistics';
import type { StudyAt } from '../analysis/study';
import { EARLIER_BARS } from './bar-facts';
import { reading, type FactDraft } from './fact-sheet';

const FEWEST_RETURNS = 20;
const LONG_MEAN_DAYS = 200;

/** A stock's reference day may fall on a weekend or a holiday; a coin trades every day. */
export const SLACK_DAYS: Record<AssetClass, number> = { crypto: 0, stock: 6 };

function changeFacts({ candles, index, last }: StudyAt, assetClass: AssetClass): FactDraft[] {
  return [1, 7, 30].map((days) => {
    const before = barDaysBefore(candles, index, days, SLACK_DAYS[assetClass]);
    return {
      id: `change.${days}d`,
      label: days === 30 ? GAPS.change30d : `${days}-day change`,
      value: before && percentChange(before.close, last.close),
      scale: 'percent',
      barTime: before?.time,
      needs: `The prices have no close from ${days} day${days === 1 ? '' : 's'} before the last.`,
    };
  });
}

function riskFacts({ candles, index }: StudyAt, assetClass: AssetClass): FactDraft[] {
  const changes = (count: number, end: number): number[] | null => {
    const returns = dailyChanges(candles, end, count, assetClass);
    return returns.length >= FEWEST_RETURNS ? returns : null;
  };
  const volatilityAt = (end: number): number | null => {
    const month = end >= 30 ? changes(30, end) : null;
    return month && annualVolatility(month, assetClass);
  };
  const year = changes(DAYS_PER_YEAR[assetClass], index);
  const tail = year && tailRisk(year);
  const needs = `It needs ${FEWEST_RETURNS} daily returns.`;
  return [
    {
      id: 'volatility.30d',
      label: GAPS.volatility30d,
      value: volatilityAt(index),
      scale: 'percent',
      needs: 'It needs 30 daily returns.',
    },
    {
      id: 'volatility.30d.past',
      label: '30-day volatility five daily bars earlier',
      value: volatilityAt(index - EARLIER_BARS),
      scale: 'percent',
    },
    { id: 'var.1d', label: '1-day 95% VaR', value: tail && tail.valueAtRisk, scale: 'percent', needs },
    { id: 'cvar.1d', label: '1-day 95% CVaR', value: tail && tail.shortfall, scale: 'percent', needs },
  ];
}

function longMeanFacts({ closes, index, last }: StudyAt): FactDraft[] {
  let total = 0;
  for (let bar = index - LONG_MEAN_DAYS + 1; bar <= index; bar++) total += closes[bar] ?? Number.NaN;
  const value = total / LONG_MEAN_DAYS;
  return [
    { id: 'sma.200', label: '200-day mean', value, scale: 'price', needs: 'It needs 200 daily bars.' },
    {
      id: 'sma.200.gap',
      label: 'Close against the 200-day mean',
      value: percentChange(value, last.close),
      scale: 'percent',
    },
  ];
}

function gapFacts(daily: StudyAt, dated: boolean): FactDraft[] {
  const opening: FactDraft = {
    id: 'gap.open',
    label: 'Opening gap of the last daily bar',
    value: openingGap(daily),
    scale: 'percent',
    barTime: daily.last.time,
  };
  const unfilled = nearestUnfilledGap(daily);
  if (!unfilled) return [opening];
  const { direction, level, bar } = unfilled;
  const label = `Level that fills the gap ${direction}${dated ? ` (${barLabel(bar.time, '1d')})` : ''}`;
  return [
    opening,
    { id: `gap.${direction}`, label, value: level, scale: 'price', kind: 'event', barTime: bar.time },
  ];
}

/** The facts that always use daily bars. A coin's market never closes, so it has no gaps. */
export function dailyFacts(daily: StudyAt, assetClass: AssetClass, { dated } = { dated: true }): FactDraft[] {
  return [
    ...changeFacts(daily, assetClass),
    ...riskFacts(daily, assetClass),
    ...longMeanFacts(daily),
    ...(assetClass === 'stock' ? gapFacts(daily, dated) : []),
  ];
}

/** The regime's inputs, for a debate whose own timeframe is not daily. */
export function dailyTrendFacts({ index, last, ema20, ema50, rsi14 }: StudyAt): FactDraft[] {
  return [
    reading('daily.close', 'Last close (1d)', last.close, 'price'),
    { id: 'daily.ema.20', label: 'EMA-20 (1d)', value: valueAt(ema20, index), scale: 'price' },
    { id: 'daily.ema.50', label: 'EMA-50 (1d)', value: valueAt(ema50, index), scale: 'price' },
    { id: 'daily.rsi.14', label: 'RSI-14 (1d)', value: valueAt(rsi14, index), scale: 'number' },
  ];
}
