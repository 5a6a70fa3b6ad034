import { guessSymbol } from '../../sources/markets/spelling';
import { endingOf } from '../../sources/markets/stock-markets';

// Most short English words are also tickers: ON, A, ALL, NOW, HOLD. So a line that may be prose is never split into
// symbols, and is handed back for the user to mend.

/** A symbol, or with `unclear`, words that may or may not be symbols. */
export interface Item {
  text: string;
  unclear?: true;
}

const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+(?:\[[ x]\]\s+)?/;
/** What sets a remark apart from its symbol. */
const REMARK = /\s-+(?:\s|$)|[–—→]|[-=]>|\s=\s|:(?:\s|$)/;
const BRACKETS = /[([]([^)\]]*)[)\]]?/g;
const VERDICT = /^(buy|sell|hold)$/i;
const PROSE = new Set(
  `a above add after all an and are at avoid before below but corp dip earnings for from hold i if in inc is it keep
   list long ltd maybe my near next not now of on or over plc short so stocks stop target the these this to under up
   wait watch when with`.split(/\s+/),
);

const wordsOf = (text: string): string[] => text.split(/[\s,;"']+/).filter(Boolean);
const isCapitals = (word: string): boolean => /\p{Lu}/u.test(word) && !/\p{Ll}/u.test(word);
const isName = (word: string): boolean => /^\p{Lu}\p{Ll}/u.test(word) && guessSymbol(word)?.kind !== 'pair';
const isProse = (word: string): boolean => VERDICT.test(word) || PROSE.has(word.toLowerCase());

function isList(text: string): boolean {
  const words = wordsOf(text);
  return words.length > 0 && words.every((word) => isCapitals(word) && !isProse(word));
}

/** What a line holds once its remark, or its label as in `Banks: JPM, BAC`, is gone. Null if either half may be the symbols. */
export function withoutRemark(line: string): string | null {
  const text = line
    .replace(/###[^,]*/g, '')
    .replace(/(#|\/\/).*/, '')
    .replace(BULLET, '');
  const bracketed = [...text.matchAll(BRACKETS)].map(([, inside]) => inside).join();
  const bare = text.replace(BRACKETS, ' ');
  const mark = REMARK.exec(bare);
  const head = bare.slice(0, mark?.index);
  const tail = mark ? bare.slice(mark.index + mark[0].length) : '';
  const isLabel = /^\s*\p{Lu}\p{Ll}/u.test(head);
  if (mark?.[0].startsWith(':') && !tail.trim()) return /\p{Ll}/u.test(head) ? '' : null;
  if (isLabel && isList(bracketed)) return bracketed;
  if (isList(tail)) return isLabel ? tail : null;
  // `Banks: jpm, bac` and `Ford: too dear` can't be told apart.
  return tail.trim() && wordsOf(head).some(isName) ? null : head;
}

function readLine(line: string): Item[] {
  const kept = withoutRemark(line)?.replace(/ *\/ */g, '/');
  if (kept === undefined) return [{ text: line.trim(), unclear: true }];
  const all = wordsOf(kept);
  if (all.length === 2 && endingOf(all[1] ?? '') !== undefined) return [{ text: kept.trim(), unclear: true }];
  const hasCapitals = all.some(isCapitals);
  return kept.split(/[,;\t]/).flatMap((cell): Item[] => {
    const words = wordsOf(cell);
    const isOutOfPlace = (word: string): boolean =>
      VERDICT.test(word) ||
      (isName(word) && (hasCapitals || words.length > 1)) ||
      (words.length > 1 && !isCapitals(word) && (isProse(word) || /^[$€£@]?[\d.]+%?$/.test(word)));
    return all.length > 1 && words.some(isOutOfPlace)
      ? [{ text: words.join(' '), unclear: true }]
      : words.map((text) => ({ text }));
  });
}

/** Symbols split by lines, commas or spaces, with any remarks, labels and bullets. */
export function readLines(lines: readonly string[]): Item[] {
  return lines.flatMap(readLine);
}
