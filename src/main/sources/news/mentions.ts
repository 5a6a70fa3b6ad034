import type { Instrument } from '../../../shared/market';
import { pairOf } from '../files/prices/symbols';
import { coinName } from '../markets/coins';

/** What the press also calls them. */
const OTHER_NAMES: Record<string, string> = {
  ETH: 'Ether',
  XRP: 'Ripple',
  NEAR: 'Near Protocol',
  GOOG: 'Google',
  GOOGL: 'Google',
  META: 'Meta',
};
/** Other coins, whose names hold a better-known one. */
const NAMESAKES = /\b(bitcoin (cash|sv)|ethereum classic)\b/gi;
/** Names that are also plain words count only with their capital. */
const PLAIN_WORDS = /^(optimism|stellar|avalanche|cosmos|ripple|apple|target|visa|shell|block|gap|meta)$/i;
const LEGAL_FORMS =
  /(\.com)?(,?\s+(&\s)?(inc|incorporated|corp|corporation|company|co|ltd|limited|plc|holdings?|group|ag|se|sa|s\.a|nv|n\.v|class [a-c])\.?)+$/i;

export function coinOf({ symbol }: Instrument): string {
  return pairOf(symbol, true)?.base ?? symbol.toUpperCase().replace(/\/.*/, '');
}

const escaped = (text: string): string => text.replaceAll(/[.*+?^${}()|[\]\\/]/g, '\\$&');

/** Only Latin letters end a word: Korean and Japanese attach their particles to a name. */
const whole = (pattern: string, flags = ''): RegExp =>
  new RegExp(`(?<![\\p{Script=Latin}\\d])(?:${pattern})(?![\\p{Script=Latin}\\d])`, `u${flags}`);

/** A test for the headlines that name the asset or its symbol. */
export function mentionTest(instrument: Instrument): (title: string) => boolean {
  const isCoin = instrument.assetClass === 'crypto';
  const code = isCoin
    ? coinOf(instrument)
    : instrument.symbol.toUpperCase().replaceAll(/^\^|\.[A-Z]{1,2}$/g, '');
  const name = (isCoin && coinName(code)) || instrument.name?.replace(LEGAL_FORMS, '').replace(/^The /, '');
  const names = [name, OTHER_NAMES[code]].filter(
    (known): known is string => Boolean(known) && known !== code,
  );
  const patterns = [
    // A symbol as short as A or ON needs to be marked as one.
    whole(code.length > 2 ? escaped(code) : `\\$${escaped(code)}|(?<=[(:] ?)${escaped(code)}(?=\\))`),
    ...names.map((known) => whole(escaped(known), PLAIN_WORDS.test(known) ? '' : 'i')),
  ];
  const isOwn = (namesake: string): boolean => namesake.toLowerCase() === name?.toLowerCase();
  return (title) => {
    const text = title.replaceAll(NAMESAKES, (namesake) => (isOwn(namesake) ? namesake : ''));
    return patterns.some((pattern) => pattern.test(text));
  };
}
