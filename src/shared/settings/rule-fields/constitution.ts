import { defaultOnly, inGroup } from './field';

const limit = inGroup('Risk limits');

export const CONSTITUTION_FIELDS = {
  staleStockDays: limit('Stocks: data is stale after one bar plus (days)', 4, 0, 30),
  staleCryptoBars: limit('Crypto: data is stale after (bars)', 2, 1, 30),
  verifiedShare: limit('Winning points that must be verified (%)', 50, 0, 100),
  assetCap: limit('Most capital in one asset (%)', 25, 0.1, 100),
  stockVarLimit: limit('Stocks: worst 1-day VaR for a full purchase (%)', -5, -100, -0.1),
  cryptoVarLimit: limit('Crypto: worst 1-day VaR for a full purchase (%)', -10, -100, -0.1),
  lossPerTrade: limit('Most capital lost on one trade (%)', 2, 0.01, 100),
  largestShort: limit('Largest short (% of the cap)', 30, 1, 100),
  exitConsensus: defaultOnly(
    limit("A SELL sells all from a consensus of (past a stock's margin)", 40, 1, 100),
  ),
  stopChance: defaultOnly(limit('Chance that the stop is touched (%)', 20, 1, 90)),
  targetChance: defaultOnly(limit('Chance that the target is touched (%)', 20, 1, 90)),
  // The default rules fall back on the ATR rule when the prices are too few for a forecast.
  stopAtrs: limit('ATR rule: stop distance with no support near (ATR)', 2, 0.1, 20),
  nearestSupportAtrs: limit('ATR rule: a support holds the stop from (ATR away)', 1, 0, 20),
  furthestSupportAtrs: limit('ATR rule: a support holds the stop up to (ATR away)', 3, 0, 20),
  roundTripCost: limit('Cost of buying and selling again (%)', 0.3, 0, 20),
  rewardToRisk: limit('ATR rule: target distance (times the stop distance)', 2, 0.1, 20),
};
