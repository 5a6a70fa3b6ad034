import type { Fact } from '../../../shared/dossier';

/** A place where the text names some facts. */
export interface Mention {
  start: number;
  end: number;
  facts: Fact[];
  /** A loose word such as "price" hints at a fact, and is not proof that a figure beside it is that fact. */
  loose: boolean;
}

const AVERAGE = '(?:exponential )?(?:e?mas?|moving averages?|averages?|lines?)\\b';
const average = (period: number): string =>
  `\\bema[- .(]*${period}\\)?|\\b${period}[- ]?(?:(?:day|bar|period|d|week|hour)[- ])?${AVERAGE}|\\b${period} ?(?:일|日) ?(?:이동 ?평균선?|이평선?|ema|均线|移動平均線?|선)`;
const span = (days: number, words: string): string =>
  `\\b${days}[- ]?(?:days?|d|tagen?|d[ií]as|jours)\\b|\\b${days} ?(?:일|日|天|दिन)|\\b(?:${words})\\b`;

/** The words for each family of facts. An earlier entry wins where two overlap. */
const SUBJECTS: [words: string, ids: RegExp, loose?: true][] = [
  [average(20), /^(daily\.)?ema\.20/],
  [average(50), /^(daily\.)?ema\.50/],
  ['\\b(?:macd )?histogram', /^macd\.histogram/],
  ['\\bsignal line|\\b(?:its|the|macd) signal\\b', /^macd\.signal/],
  ['\\bdivergence', /^macd\.divergence/],
  ['\\bcross(?:ed|over|ing)?\\b', /^macd\.cross/, true],
  ['\\bmacd(?: line)?', /^macd\.(line|cross)/],
  ['%b\\b|\\b(?:bollinger|band) position', /^bb\.position/],
  ['\\b(?:upper|top)(?: bollinger)? (?:band|bollinger|bb)|상단(?: 밴드)?', /^bb\.upper/],
  ['\\b(?:lower|bottom)(?: bollinger)? (?:band|bollinger|bb)|하단(?: 밴드)?', /^bb\.lower/],
  ['\\bbollinger(?: bands?)?|\\bbands?\\b|볼린저', /^bb\./],
  [
    '\\b(?:\\d+[- ](?:day|period) )?(?:rsi(?:[- (]*14\\b(?![.,]\\d)\\)?)?|relative strength(?: index)?)',
    /^(daily\.)?rsi\./,
  ],
  ['\\b(?:\\d+[- ](?:day|period) )?(?:atr(?:[- (]*14\\b(?![.,]\\d)\\)?)?|(?:average )?true range)', /^atr\./],
  [
    '\\b(?:(?:1|one)[- ]day )?(?:95% )?(?:cvar|conditional va\\w+(?: at risk)?|expected shortfall)',
    /^cvar\./,
  ],
  ['\\b(?:(?:1|one)[- ]day )?(?:95% )?(?:var\\b|value[- ]at[- ]risk)', /^var\./],
  [
    '\\b(?:30[- ]day )?(?:annuali[sz]ed |reali[sz]ed )*(?:volatili\\p{L}+|vol\\b)|변동성|波动率',
    /^volatility\./,
  ],
  ['\\b(?:30[- ]day )?(?:correlat\\w+|korrelation)|상관', /^correlation\./],
  ['\\bfear (?:&|and) greed(?: index)?|\\bfear/greed|\\bf&g\\b|공포.?탐욕', /^fear_greed/],
  ['\\b(?:greed|fear)\\b', /^fear_greed/, true],
  ['\\b(?:news )?sentiment', /sentiment|^fear_greed/],
  ['\\bfunding(?: rates?)?|펀딩', /^funding\./],
  ['\\bopen interest|\\boi\\b|미결제', /^open_interest/],
  ['\\bvolumen?s?\\b|\\bturnover|거래량|成交量|出来高', /^volume\./],
  ['\\bsupports?\\b|지지선?|支撑位?|unterstützung|soporte', /^(support\.|range\.low)/],
  ['\\bresistances?\\b|저항선?|阻力位?|widerstand|resistencia', /^(resistance\.|range\.high)/],
  ['\\b(?:30[- ](?:bar|day)|range|recent|monthly) (?:high|top|peak)', /^range\.high/],
  ['\\b(?:30[- ](?:bar|day)|range|recent|monthly) (?:low|floor|bottom)', /^range\.low/],
  ['\\b(?:highs?|peak|ceiling)\\b', /^(range\.high|resistance\.)/, true],
  ['\\b(?:lows?|floor)\\b', /^(range\.low|support\.)/, true],
  [span(7, 'seven[- ]days?|week(?:ly)?|woche|semana|semaine'), /^change\.7d/],
  [span(30, 'thirty[- ]days?|month(?:ly)?|monat|mes|mois'), /^change\.30d/],
  [
    span(1, '24[- ]?(?:h|hours?)|(?:one|a|the|single|last)[- ](?:day|session)|today|yesterday|daily'),
    /^change\.1d/,
    true,
  ],
  ['\\b(?:e?mas?|moving averages?)\\b|이동 ?평균', /^(daily\.)?ema\./],
  [
    '\\bclos(?:ing price|ed?|es|ing)\\b|\\b(?:last|current|spot) price|종가|收盘价?|schlusskurs',
    /^(price|daily)\.close/,
  ],
  [
    '\\b(?:price|trad(?:es|ing|ed)|settled|finished|ended|spot|kurs|precio|prix)\\b|가격|价格',
    /^(price|daily)\.close/,
    true,
  ],
];

const PATTERNS = SUBJECTS.map(([words, ids, loose]) => ({ words: new RegExp(words, 'giu'), ids, loose }));

/** Where the text names facts: by id, or by the words that traders use for them. In text order. */
export function findMentions(text: string, facts: readonly Fact[]): Mention[] {
  const mentions: Mention[] = [];
  const add = (start: number, length: number, named: Fact[], loose: boolean): void => {
    const end = start + length;
    if (mentions.some((other) => other.start < end && start < other.end)) return;
    mentions.push({ start, end, facts: named, loose });
  };
  for (const match of text.matchAll(/\b[a-z_]+(?:\.[a-z\d_]+)+/g)) {
    const named = facts.filter(({ id }) => id === match[0]);
    if (named.length > 0) add(match.index, match[0].length, named, false);
  }
  for (const { words, ids, loose = false } of PATTERNS) {
    for (const match of text.matchAll(words)) {
      add(
        match.index,
        match[0].length,
        facts.filter(({ id }) => ids.test(id)),
        loose,
      );
    }
  }
  return mentions.sort((a, b) => a.start - b.start);
}
