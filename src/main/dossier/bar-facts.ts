import { barLabel, type Timeframe } from '../../shared/timeframe';
import { valueAt, type Series } from '../analysis/indicators';
import { latestCross, latestDivergence } from '../analysis/macd-events';
import { nearestLevels, pivotsKnownAt, type Pivot } from '../analysis/pivots';
import { mean, percentChange } from '../analysis/statistics';
import type { StudyAt } from '../analysis/study';
import { reading, type FactDraft } from './fact-sheet';

const RANGE_BARS = 30;
const VOLUME_BARS = 20;
/** How far back an indicator's earlier reading lies. The labels spell it out. */
export const EARLIER_BARS = 5;

export const volumeLabel = (timeframe: Timeframe): string =>
  `Volume against its ${VOLUME_BARS}-bar mean (${timeframe})`;

const needsBars = (count: number): string => `It needs ${count} bars in which the price moves.`;

function indicatorFacts(lines: StudyAt): FactDraft[] {
  const { index, last, timeframe } = lines;
  const read = (series: Series, barsAgo = 0): number => valueAt(series, index - barsAgo) ?? Number.NaN;
  const fact = (
    id: string,
    name: string,
    value: number,
    scale: FactDraft['scale'],
    bars?: number,
  ): FactDraft => ({
    id,
    label: `${name} (${timeframe})`,
    value,
    scale,
    needs: bars === undefined ? undefined : needsBars(bars),
  });
  const [upper, lower] = [read(lines.bands.upper), read(lines.bands.lower)];
  return [
    fact('rsi.14', 'RSI-14', read(lines.rsi14), 'number', 15),
    fact('rsi.14.past', 'RSI-14 five bars earlier', read(lines.rsi14, EARLIER_BARS), 'number'),
    fact('ema.20', 'EMA-20', read(lines.ema20), 'price', 20),
    fact('ema.50', 'EMA-50', read(lines.ema50), 'price', 50),
    fact('ema.20.gap', 'Close against EMA-20', percentChange(read(lines.ema20), last.close), 'percent'),
    fact('ema.50.gap', 'Close against EMA-50', percentChange(read(lines.ema50), last.close), 'percent'),
    fact('macd.line', 'MACD line', read(lines.macd.line), 'price', 26),
    fact('macd.signal', 'MACD signal', read(lines.macd.signal), 'price', 34),
    fact('macd.histogram', 'MACD histogram', read(lines.macd.histogram), 'price'),
    fact(
      'macd.histogram.past',
      'MACD histogram five bars earlier',
      read(lines.macd.histogram, EARLIER_BARS),
      'price',
    ),
    fact('bb.upper', 'Upper Bollinger band', upper, 'price', 20),
    fact('bb.lower', 'Lower Bollinger band', lower, 'price', 20),
    {
      ...fact('bb.position', 'Bollinger %b', (last.close - lower) / (upper - lower), 'number'),
      unit: 'ratio',
    },
    fact('atr.14', 'ATR-14', read(lines.atr14), 'price', 15),
  ];
}

function macdEvents(bars: StudyAt, known: readonly Pivot[], dated: boolean): FactDraft[] {
  const event = (id: string, name: string, index: number): FactDraft => {
    const barTime = bars.candles[index]?.time ?? bars.last.time;
    const label = `${name}${dated ? `, ${barLabel(barTime, bars.timeframe)}` : ''} (${bars.timeframe})`;
    return { id, label, value: bars.index - index, scale: 'bars', kind: 'event', barTime };
  };
  const cross = latestCross(bars.macd.histogram, bars.index);
  const divergence = latestDivergence(known, bars.macd.line, bars.closes, bars.index);
  return [
    cross && event(`macd.cross.${cross.direction}`, `MACD cross ${cross.direction}`, cross.index),
    divergence &&
      event(
        `macd.divergence.${divergence.direction}`,
        `MACD ${divergence.direction} divergence`,
        divergence.index,
      ),
  ].filter((draft) => draft !== null);
}

export function volumeFact({ candles, index, last, timeframe }: StudyAt): FactDraft {
  const volumes = candles
    .slice(Math.max(0, index - VOLUME_BARS + 1), index + 1)
    .map(({ volume }) => volume)
    .filter((volume) => volume !== null);
  // A bar with no volume at all is a filler or a gap in the data, not a quiet day.
  const usable = volumes.length === VOLUME_BARS && last.volume;
  return {
    id: 'volume.ratio',
    label: volumeLabel(timeframe),
    value: usable ? usable / mean(volumes) : null,
    scale: 'multiple',
    needs: `It needs the volume of the last ${VOLUME_BARS} bars.`,
  };
}

function levelFacts({ candles, index, last, timeframe }: StudyAt, known: readonly Pivot[]): FactDraft[] {
  const { supports, resistances } = nearestLevels(known, last.close);
  const ranks = ['Nearest', 'Second', 'Third'];
  const levels = (name: string, pivots: Pivot[]): FactDraft[] =>
    pivots.map((pivot, rank) => ({
      id: `${name}.${rank + 1}`,
      label: `${ranks[rank]} ${name} (${timeframe})`,
      value: pivot.price,
      scale: 'price',
      barTime: candles[pivot.index]?.time,
    }));
  const range = index + 1 >= RANGE_BARS ? candles.slice(index - RANGE_BARS + 1, index + 1) : [];
  const edge = (name: 'high' | 'low', pick: (...prices: number[]) => number): FactDraft => ({
    id: `range.${name}`,
    label: `${RANGE_BARS}-bar ${name} (${timeframe})`,
    value: pick(...range.map((candle) => candle[name])),
    scale: 'price',
  });
  return [
    ...levels('support', supports),
    ...levels('resistance', resistances),
    edge('high', Math.max),
    edge('low', Math.min),
  ];
}

/** The facts that use the chosen timeframe. */
export function barFacts(bars: StudyAt, { dated } = { dated: true }): FactDraft[] {
  const { last, timeframe } = bars;
  const known = pivotsKnownAt(bars.pivots, bars.index);
  return [
    reading('price.close', `Last close (${timeframe})`, last.close, 'price', { barTime: last.time }),
    ...indicatorFacts(bars),
    ...macdEvents(bars, known, dated),
    volumeFact(bars),
    ...levelFacts(bars, known),
  ];
}
