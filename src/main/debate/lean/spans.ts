/** The horizons on which a reading has its full bearing. */
export interface Span {
  from: number;
  to: number;
  /** The figures are bars of the debate's own timeframe, and not days. */
  inBars?: boolean;
  /** It is one more view of the trend, which other readings see too. */
  isTrend?: boolean;
}

/** A stray close, a level or a crowded side is settled within a few bars. */
const FEW_BARS: Span = { from: 1, to: 5, inBars: true };
/** What an indicator of some 14 to 30 bars has seen is gone from it in about that time. */
const SWING: Span = { from: 3, to: 20, inBars: true };
const AVERAGES: Span = { from: 5, to: 50, inBars: true, isTrend: true };
const DAYS: Span = { from: 1, to: 7 };
/** Prices take in news within days, and drift after it for a few weeks at most. */
const NEWS: Span = { from: 1, to: 14 };
const WEEKS: Span = { from: 14, to: 90 };
/** Where trends have carried on at all, they have done so for one to twelve months. */
const TREND: Span = { from: 21, to: 180, isTrend: true };
const LONG_TREND: Span = { from: 60, to: 365, isTrend: true };
/** Those who file or report their positions hold them for quarters. */
const QUARTERS: Span = { from: 90, to: 365 };
/** The economy reaches profits with a lag of some quarters. */
const ECONOMY: Span = { from: 180, to: 730 };
/** Value, quality and a lead in a product are paid over years, and a recession follows an inverted curve by one or two. */
const YEARS: Span = { from: 365, to: Infinity };

/** Prices drift after results and an outlook for weeks, and until the next ones. */
export const LATEST_RESULTS: Span = { from: 14, to: 120 };

/** By `rule`, for every rule that can lean or cast doubt. They come from what is known of markets, and none was fitted. */
export const SPANS: Record<string, Span> = {
  'risk.payForRisk': YEARS,

  'trader.dailyTrend': TREND,
  'trader.trendAlignment': LONG_TREND,
  'trader.longMean': LONG_TREND,
  'trader.strength': TREND,
  'trader.openGap': NEWS,
  'trader.nearSupport': FEW_BARS,
  'trader.breakout': SWING,
  'trader.outsideBands': FEW_BARS,
  'trader.fibonacci': DAYS,

  'analyst.standing': YEARS,
  'analyst.priceOfGrowth': YEARS,
  'analyst.returnOnEquity': YEARS,
  'analyst.freeCash': YEARS,

  'chips.place': YEARS,
  'chips.contest': YEARS,
  'chips.power': YEARS,

  'news.tone': NEWS,
  'news.trend': DAYS,

  'macro.yieldCurve': YEARS,
  'macro.manufacturing': ECONOMY,
  'macro.cycle': ECONOMY,
  'macro.oil': ECONOMY,
  'macro.dollar': ECONOMY,
  'macro.shocks': ECONOMY,

  'institutional.offExchange': DAYS,
  'institutional.putsAndCalls': DAYS,
  'institutional.shortInterest': QUARTERS,
  'institutional.insiders': QUARTERS,
  'institutional.holdings': QUARTERS,

  'sentiment.fearAndGreed': WEEKS,
  'sentiment.stocktwitsMood': DAYS,
  'sentiment.xMood': DAYS,

  'signal.stackedAverages': AVERAGES,
  'signal.againstFastAverage': { ...SWING, isTrend: true },
  'signal.againstSlowAverage': AVERAGES,
  'signal.longMean': LONG_TREND,
  'signal.strength': TREND,
  'signal.monthMove': { from: 7, to: 60, isTrend: true },
  'signal.weekMove': DAYS,
  'signal.openGap': NEWS,
  'signal.macdCross': SWING,
  'signal.rsiLean': { ...SWING, isTrend: true },
  'signal.rsiExtreme': SWING,
  'signal.outsideBands': FEW_BARS,
  'signal.divergence': SWING,
  'signal.nearSupport': FEW_BARS,
  'signal.nearResistance': FEW_BARS,
  'signal.rangeEdge': SWING,
  'signal.volumeBehindMove': FEW_BARS,
  'signal.crowdedFunding': DAYS,
  'signal.newPositions': DAYS,
  'signal.extremeMood': WEEKS,
  'signal.newsTone': NEWS,
};
