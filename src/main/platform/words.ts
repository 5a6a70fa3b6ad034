/** Scripts with no spaces between words, or, like Korean, with particles joined to them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー`;
/** A letter or digit of any other script. */
export const SPACED = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;

const WORD = new RegExp(String.raw`[${UNSPACED}]+|${SPACED}+|\p{Extended_Pictographic}`, 'gu');
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');

export const isUnspaced = (word: string): boolean => STARTS_UNSPACED.test(word);

/** Without case, accents and width, so that `ＡＡＰＬ` is `aapl` and `Nestlé` is `nestle`. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f\ufe0f]/g, '')
    .replaceAll('ς', 'σ')
    .normalize('NFC');
}

export function wordsOf(text: string): string[] {
  return fold(text).match(WORD) ?? [];
}

/**
 * An unspaced word becomes its overlapping pairs and then its last character: 삼성전자 is 삼성 성전 전자 자.
 * So any part of it is a phrase, every character begins a token, and no phrase runs on into the next word.
 */
export function tokensOf(word: string): string[] {
  if (!isUnspaced(word)) return [word];
  const characters = [...word];
  return characters.map((character, at) => character + (characters[at + 1] ?? ''));
}

export function indexedWords(text: string): string {
  return wordsOf(text).flatMap(tokensOf).join(' ');
}
