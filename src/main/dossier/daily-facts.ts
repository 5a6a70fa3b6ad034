import type { AssetClass } from '../../shared/market';
import { GAPS } from '../../shared/dossier/dossier';
import { valueAt } from '../analysis/indicators';
import { DAYS_PER_YEAR, annualVolatility, barDaysBefore, dailyChanges, tailRisk } from '../analysis/returns';
import { percentChange } from '../analysis/statistics';
import type { StudyAt } from '../analysis/study';
import { reading, type FactDraft } from './fact-sheet';

const FEWEST_RETURNS = 20;

/** A stock's reference day may fall on a weekend or a holiday; a coin trades every day. */
const SLACK_DAYS: Record<AssetClass, number> = { crypto: 0, stock: 6 };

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
  const changes = (count: number): number[] | null => {
    const returns = dailyChanges(candles, index, count, assetClass);
    return returns.length >= FEWEST_RETURNS ? returns : null;
  };
  const [month, year] = [index >= 30 ? changes(30) : null, changes(DAYS_PER_YEAR[assetClass])];
  const tail = year && tailRisk(year);
  const needs = `It needs ${FEWEST_RETURNS} daily returns.`;
  return [
    {
      id: 'volatility.30d',
      label: GAPS.volatility30d,
      value: month && annualVolatility(month, assetClass),
      scale: 'percent',
      needs: 'It needs 30 daily returns.',
    },
    { id: 'var.1d', label: '1-day 95% VaR', value: tail && tail.valueAtRisk, scale: 'percent', needs },
    { id: 'cvar.1d', label: '1-day 95% CVaR', value: tail && tail.shortfall, scale: 'percent', needs },
  ];
}

/** The facts that always use daily bars. */
export function dailyFacts(daily: StudyAt, assetClass: AssetClass): FactDraft[] {
  return [...changeFacts(daily, assetClass), ...riskFacts(daily, assetClass)];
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
