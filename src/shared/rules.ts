import { z } from 'zod';

export interface RuleField {
  group: string;
  label: string;
  initial: number;
  min: number;
  max: number;
}

const inGroup =
  (group: string) =>
  (label: string, initial: number, min: number, max: number): RuleField => ({
    group,
    label,
    initial,
    min,
    max,
  });

const limit = inGroup('Risk limits');
const regime = inGroup('Regime');
const conviction = inGroup('Conviction bars');
const judge = inGroup('Judge and synthesis');
const signal = inGroup('Signals');

/** Every threshold that the user can change, with its default. Percentages are in points. */
export const RULE_FIELDS = {
  staleStockDays: limit('Stocks: data is stale after one bar plus (days)', 4, 0, 30),
  staleCryptoBars: limit('Crypto: data is stale after (bars)', 2, 1, 30),
  verifiedShare: limit('Winning points that must be verified (%)', 50, 0, 100),
  assetCap: limit('Most capital in one asset (%)', 25, 0.1, 100),
  stockVarLimit: limit('Stocks: worst 1-day VaR to buy (%)', -5, -100, -0.1),
  cryptoVarLimit: limit('Crypto: worst 1-day VaR to buy (%)', -10, -100, -0.1),
  lossPerTrade: limit('Most capital lost on one trade (%)', 2, 0.01, 100),
  largestShort: limit('Largest short (% of the cap)', 30, 1, 100),
  stopAtrs: limit('Stop distance with no support near (ATR)', 2, 0.1, 20),
  nearestSupportAtrs: limit('A support holds the stop from (ATR away)', 1, 0, 20),
  furthestSupportAtrs: limit('A support holds the stop up to (ATR away)', 3, 0, 20),
  rewardToRisk: limit('Target distance (times the stop distance)', 2, 0.1, 20),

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

  convergedConfidence: judge('Converged: confidences closer than', 0.15, 0, 1),
  convergedPosition: judge('Converged: sizes within', 20, 0, 100),
  stalemateConfidence: judge('Stalemate: confidence moved at most', 0.03, 0, 1),
  stalematePosition: judge('Stalemate: position moved at most', 5, 0, 100),
  actionConsensus: judge('BUY or SELL from a consensus of', 10, 0.1, 100),

  overbought: signal('RSI overbought from', 70, 51, 99),
  oversold: signal('RSI oversold from', 30, 1, 49),
  extremeGreed: signal('Fear & Greed: extreme greed above', 75, 51, 99),
  extremeFear: signal('Fear & Greed: extreme fear below', 25, 1, 49),
  heavyVolume: signal('Heavy volume from (times the mean)', 1.3, 1, 10),
  lightVolume: signal('Light volume under (times the mean)', 0.75, 0.05, 1),
} satisfies Record<string, RuleField>;

export type RuleName = keyof typeof RULE_FIELDS;
export type Rules = Record<RuleName, number>;
export const RULE_NAMES = Object.keys(RULE_FIELDS) as RuleName[];

function fieldSchema({ label, initial, min, max }: RuleField): z.ZodDefault<z.ZodNumber> {
  const range = `"${label}" must be between ${min} and ${max}`;
  return z.number(range).min(min, range).max(max, range).default(initial);
}

/** A threshold that is left out takes its default, so that older settings and sessions still read. */
export const rulesSchema = z.object(
  Object.fromEntries(RULE_NAMES.map((name) => [name, fieldSchema(RULE_FIELDS[name])])) as Record<
    RuleName,
    z.ZodDefault<z.ZodNumber>
  >,
);

export const DEFAULT_RULES: Rules = rulesSchema.parse({});
