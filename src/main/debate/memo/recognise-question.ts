export interface Asked {
  /** `either` when it names both directions, or asks about holding on. */
  trade: 'buy' | 'sell' | 'either';
  aboutEarnings: boolean;
  /** It also gives a price, a condition or a reason, which the rules can't weigh. */
  hasMore: boolean;
}

const BUYING = /\b(?:buy|buying|add|adding|top up|average down|get in)\b/;
const SELLING = /\b(?:sell|selling|trim|trimming|reduce|exit|get out|take (?:some )?profits?)\b/;
const HOLDING = /\b(?:hold|keep|wait|do)\b/;
/** The trader is the one who trades, so "Will Berkshire sell?" is not recognised. */
const OWN_DECISION =
  /(?:^|[.,;:?!] )(?:(?:what |so )?(?:should|shall|do|can) (?:i|we)|is (?:it|this|now|\S+) (?:still )?(?:a good time|the time|time|a (?:buy|sell|hold)|worth (?:buying|adding))|time to|buy|sell|add|trim|hold|keep)\b/;
/** Other instruments, on which a verdict says nothing. */
const NOT_THE_ASSET = /\b(?:calls?|puts?|options?|spreads?|straddles?|futures|bonds?|short|hedge|instead)\b/;
/** The coming report, and not the last one. */
const EARNINGS = /\b(?:before|ahead of|into|through|until|for) (?:\w+ ){0,2}(?:earnings|results|report)\b/;

const PLAIN_WORDS = new Set(
  `what so should shall do can i we is it this now a good time the to still worth or and some more all any my our of
  on here today position shares stock holding buy buying add adding top up average down get in out sell selling trim
  trimming reduce exit take profit profits hold keep wait before ahead into through earnings results report after
  these those latest`.split(/\s+/),
);

/** The few English questions that a verdict answers by itself; null for any other. */
export function recogniseQuestion(question: string, symbol: string): Asked | null {
  const text = question.toLowerCase().replace(/\s+/g, ' ').trim();
  const [buys, sells, holds] = [BUYING.test(text), SELLING.test(text), HOLDING.test(text)];
  if (!OWN_DECISION.test(text) || NOT_THE_ASSET.test(text) || !(buys || sells || holds)) return null;
  const wordsOf = (words: string): string[] => words.match(/[\p{L}\p{N}]+/gu) ?? [];
  const named = wordsOf(symbol.toLowerCase());
  const others = wordsOf(text).filter((word) => !PLAIN_WORDS.has(word) && !named.includes(word));
  // A word in capitals may be another asset.
  const tickers = question.match(/\b[A-Z]{2,5}\b/g) ?? [];
  if (tickers.some((ticker) => others.includes(ticker.toLowerCase()))) return null;
  return {
    trade: buys === sells ? 'either' : buys ? 'buy' : 'sell',
    aboutEarnings: EARNINGS.test(text),
    hasMore: others.length > 0,
  };
}
