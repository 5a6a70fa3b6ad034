import { defaultOnly, inGroup } from './field';

const regime = inGroup('Regime');
const conviction = inGroup('Conviction bars');
const judge = inGroup('Judge and synthesis');
const signal = inGroup('Signals');

export const BULL_BEAR_FIELDS = {
  regimeWeekChange: regime('7-day change beyond (%)', 5, 0, 100),
  regimeMonthChange: regime('30-day change beyond (%)', 10, 0, 100),
  regimeRsi: regime('RSI midpoint', 50, 1, 99),
  regimeSentiment: regime('News sentiment beyond', 0.2, 0, 1),

  bullInBull: conviction('Bull, rising market', 0.65, 0, 1),
  bullInBear: conviction('Bull, falling market', 0.8, 0, 1),
  bullInSideways: conviction('Bull, sideways market', 0.7, 0, 1),
  bearInBull: conviction('Bear, rising market', 0.75, 0, 1),
  bearInBear: conviction('Bear, falling market', 0.6, 0, 1),
  bearInSideways: conviction('Bear, sideways market', 0.7, 0, 1),

  convergedConfidence: judge('Converged: convictions closer than', 0.15, 0, 1),
  convergedPosition: judge('Converged: sizes within', 20, 0, 100),
  stalemateConfidence: judge('Stalemate: conviction moved at most', 0.03, 0, 1),
  stalematePosition: judge('Stalemate: position moved at most', 5, 0, 100),
  actionConsensus: judge('BUY or SELL from a consensus of', 10, 0.1, 100),
  sellConsensusMargin: defaultOnly(
    judge('A 30-day SELL of a stock needs a consensus larger by (%)', 240, 0, 400),
  ),

  overbought: signal('RSI overbought from', 70, 51, 99),
  oversold: signal('RSI oversold from', 30, 1, 49),
  extremeGreed: signal('Fear & Greed: extreme greed above', 75, 51, 99),
  extremeFear: signal('Fear & Greed: extreme fear below', 25, 1, 49),
  heavyVolume: signal('Heavy volume from (times the mean)', 1.3, 1, 10),
  lightVolume: signal('Light volume under (times the mean)', 0.75, 0.05, 1),
  longMeanGap: defaultOnly(signal('The 200-day mean counts from a distance of (%)', 2, 0, 50)),
  strengthLead: defaultOnly(
    signal('Strength against the market counts from a 90-day lead or lag of (points)', 5, 0, 100),
  ),
};
