import { rememberUpTo } from '../../../analysis/remember';
import { fold, isUnspaced, wordsOf } from '../../../platform/words';

const STOP_WORDS = new Set(
  `a about all also am an and any are as at be been being but by can could did do does doing done during each for from had
   has have he her his how i if in into is it its me my no nor not of on or our s she should so some such t than that the
   their them then there these they this those to us was we were what when where whether which while who whom whose why
   will with would you your`.split(/\s+/),
);

/** `R&D`, `10-K`, `73.0` and `1,577` are each one word. */
const WORD = /\b\d{1,2}-[kqf]\b|\b[a-z]{1,2}&[a-z]\b|\d+(?:[.,]\d+)+|[\p{L}\p{N}\p{M}]+/gu;
const PLAIN = /^[\x20-\x7e]+$/;
const IRREGULAR = new Map([
  ['paid', 'pay'],
  ['sold', 'sell'],
  ['fell', 'fall'],
  ['rose', 'rise'],
  ['grew', 'grow'],
  ['growth', 'grow'],
  ['drove', 'driv'],
  ['driven', 'driv'],
  ['spent', 'spend'],
  ['bought', 'buy'],
  ['news', 'news'],
  // Accounting gives these a meaning that their stems lack.
  ['marketing', 'marketing'],
  ['securities', 'securities'],
  ['accounting', 'accounting'],
  ['goods', 'goods'],
  ['adjusted', 'adjusted'],
]);

/** Takes off the endings of English, so that `operating`, `operates` and `operations` are one term. */
function stem(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  if (word.length < 4 || /\d/.test(word)) return word.replace(/[,-]/g, '');
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<![su]|si)s$/, '')
    .replace(/(?<=.{3})(?:(?<!e)ed|ing)$|(?<=.{4}[ts])ion$|(?<=.{5})(?:ment|ly)$/, '')
    .replace(/(?<=.{3})e$/, '')
    .replace(/(?<=.{2})([^s])\1$/, '$1')
    .replace(/is$/, 'iz')
    .replace(/aint$/, 'ain');
}

const REMEMBERED_STEMS = 50_000;
const rememberedStem = rememberUpTo(REMEMBERED_STEMS, stem);

/** What a text is indexed and searched by. A change here needs a migration that indexes the documents again. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const word of fold(text.replace(/\bU\.?S\b\.?(?!A)/g, 'USA ')).match(WORD) ?? []) {
    if (STOP_WORDS.has(word)) continue;
    if (PLAIN.test(word)) terms.push(rememberedStem(word));
    else
      for (const part of wordsOf(word))
        for (const token of isUnspaced(part) ? [...part] : [part]) terms.push(token);
  }
  return terms;
}

/** How many of the wanted terms a text holds. */
export const sharedTerms = (text: string, wanted: ReadonlySet<string>): number =>
  new Set(termsOf(text).filter((term) => wanted.has(term))).size;
