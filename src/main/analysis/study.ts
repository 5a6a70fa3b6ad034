import type { Candle } from '../../shared/market';
import type { Timeframe } from '../../shared/timeframe';
import { atr, bollinger, ema, macd, rsi, type Bands, type Macd, type Series } from './indicators';
import { swingsOf, type Swings } from './odds/swings';
import { findPivots, type Pivot } from './pivots';
import { countLeading } from './search';

/** Candles with their indicators, computed once from the first bar and read by index. */
export interface Study {
  timeframe: Timeframe;
  candles: readonly Candle[];
  closes: Series;
  ema20: Series;
  ema50: Series;
  rsi14: Series;
  macd: Macd;
  bands: Bands;
  atr14: Series;
  pivots: Pivot[];
  swings: Swings;
}

export function study(candles: readonly Candle[], timeframe: Timeframe): Study {
  const closes = Float64Array.from(candles, ({ close }) => close);
  return {
    timeframe,
    candles,
    closes,
    ema20: ema(closes, 20),
    ema50: ema(closes, 50),
    rsi14: rsi(closes),
    macd: macd(closes),
    bands: bollinger(closes),
    atr14: atr(candles),
    pivots: findPivots(candles),
    swings: swingsOf(candles),
  };
}

/** A study as it stood when bar `index` closed. Nothing after that bar may be read. */
export interface StudyAt extends Study {
  index: number;
  last: Candle;
}

/** Null when no bar had closed by then. */
export function studyAt(whole: Study, asOfMs: number): StudyAt | null {
  const index = countLeading(whole.candles, ({ closedAt }) => closedAt <= asOfMs) - 1;
  const last = whole.candles[index];
  return last ? { ...whole, index, last } : null;
}
