import type { Fact } from '../../../shared/dossier/dossier';
import { spanOf, type Span } from './patterns';

export interface Word extends Span {
  /** The same for "peers" and "peer", "P/E" and "pe", "10-year" and "10y", "61.8" and "0.618". */
  stem: string;
}

const WORD =
  /(\d{1,3})[- ]?(?:(y)(?:ears?|r)?|(w)(?:eeks?|k)?|(d)(?:ays?)?|(m)onths?|(h)(?:ours?)?)\b|\d+(?:[.,]\d+)*|[a-z][/&][a-z]\b|[a-z][a-z\d]*/gi;

export const JOINERS = new Set(
  'a an the of to on in at for per by it its this and with from against minus plus over vs'.split(' '),
);

/** Words that many labels and sentences share, so that they name nothing alone. */
const COMMON = new Set(
  'rate ratio level price index change share day year month week last total mean average value high low count number target stop risk return market close daily annual net free score positive negative usual unusual recent earlier before off point best end fit size strong up down'.split(
    ' ',
  ),
);

function stemOf([word, count, ...units]: RegExpExecArray): string {
  if (count) return `${count}${units.join('').toLowerCase()}`;
  if (/^\d/.test(word)) return word.replace(/\.0$/, '').replace(/\D/g, '').replace(/^0+/, '');
  if (/^(?:fibs?|fibonacci|retracements?)$/i.test(word)) return 'fib';
  if (JOINERS.has(word.toLowerCase())) return word.toLowerCase();
  return word
    .toLowerCase()
    .replace(/[/&]/, '')
    .replace(/(?<=...)s$/, '')
    .slice(0, 8);
}

export function wordsOf(text: string): Word[] {
  return [...text.matchAll(WORD)].map((match) => ({ ...spanOf(match), stem: stemOf(match) }));
}

const isCommon = (stem: string): boolean => COMMON.has(stem) || /^\d+[ywdmh]$/.test(stem);

/** A number can't name a fact, as it may be a claim; "61.8" beside "Fibonacci" helps to tell which. */
export const isDistinctive = (stem: string): boolean => !isCommon(stem) && !/^\d*$/.test(stem);

export const weightOf = (stems: readonly string[]): number =>
  stems.reduce((total, stem) => total + (isCommon(stem) ? 0.25 : 1), 0);

const stemsOf = (text: string): string[] =>
  [...new Set(wordsOf(text).map(({ stem }) => stem))].filter((stem) => !JOINERS.has(stem));

/** A fact's names, as stems: its label, and its id, which often holds the short form (`company.roe`). */
export function namesOf({ id, label }: Fact): string[][] {
  // A remark or a date in brackets is no part of the name, and an abbreviation is seldom said as well.
  const name = label.replace(/\((?:[a-z]|\d{4}).*?\)/g, '');
  const long = stemsOf(name);
  const bare = /\([A-Z]/.test(name) ? [stemsOf(name.replace(/\(.*?\)/g, ''))] : [];
  const [group = '', ...rest] = stemsOf(id.replace(/[._]/g, ' '));
  const short = rest.length === 0 || long.some((stem) => stem.startsWith(group)) ? [group, ...rest] : rest;
  // "The 10-year" is a bond; "30 days" is only a period.
  const usable = short.length > 1 || short.some((stem) => isDistinctive(stem) || /^(?!1y)\d+y$/.test(stem));
  return [long, ...bare, ...(usable ? [short] : [])];
}
