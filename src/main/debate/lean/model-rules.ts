/** What every model is told under the default rules, so that it leans as a rule agent would. */
export const LEAN_RULES = [
  'Volatility, VaR and drawdown only cut the size. They are never a reason to expect a rise or a fall.',
  'Weigh each fact by the horizon: accounts, the economy and the Sharpe ratio tell over a year; fresh results and a changed outlook over weeks; news, bands and levels over days.',
].join('\n');

export const RISK_SEAT_RULE =
  'If the losses can be large, say that the size must be cut. Vote HOLD unless something other than the swings leans.';

export const RISK_JUROR_RULE = 'Wide swings cut the size and favour no side: on them alone, vote "neither".';
