import type { Quote } from '../../../shared/documents/document';
import type { BaseRate } from '../../../shared/dossier/base-rate';
import type { Fact, FactIndex } from '../../../shared/dossier/dossier';
import { findFigures, type Figure } from './find-figures';
import type { Working } from './formula';
import { factsOf, type Mention } from './mentions';
import { hideNonClaims } from './non-claims';
import { hideDigits, overlaps, type Span } from './patterns';
import { excerpt } from './sentences';
import type { Wording } from './wording';

/** One sentence, taken apart. */
export interface ParsedSentence {
  written: string;
  /** With its non-claims hidden. */
  text: string;
  figures: Figure[];
  mentions: Mention[];
}

export interface Sources {
  facts: Fact[];
  quotes: Quote[];
}

/** All that stood in square brackets at one place. */
export interface Citation extends Sources {
  at: number;
  workings: Working[];
}

/** What a text is read against. */
export interface TextContext {
  all: FactIndex;
  /** The indicators' earlier readings. They are not among `all`, so that no present figure is matched with one. */
  earlier: Fact[];
  /** What the text cites, anywhere. */
  cited: Sources;
  /** The facts of its list, which no place in the text is given for. */
  listed: Fact[];
  extraFacts: readonly Fact[];
  baseRates: BaseRate[];
  usersFigures: Figure[];
  givenFigures: Figure[];
  /** The whole text describes what has not happened. */
  hypothetical: boolean;
  byUser: boolean;
}

/** A figure, and all that is known around it. */
export interface FigureContext extends TextContext {
  parsed: ParsedSentence;
  figure: Figure;
  wording: Wording;
  /** What the sentence cites for this figure. */
  own: Sources;
  /** The citation follows the figure at once. */
  isTagged: boolean;
  /** It follows in the same clause, with no other figure between them. */
  isCited: boolean;
  /** The names that earlier figures of the sentence belong to. */
  taken: Set<Mention>;
  /** The ids of the facts that those figures gave correctly. */
  confirmed: Set<string>;
}

/** "30 days" is a period, but the 2 of "2 days to cover" is a fact's value, and is put back. */
function withDayCounts(
  hidden: string,
  sentence: string,
  mentions: readonly Mention[],
  citations: readonly Citation[],
): string {
  return hidden.replace(/#+(?= days?\b)/gi, (digits, start: number) => {
    const end = start + digits.length;
    const next = mentions.filter((mention) => mention.start === end + 1);
    const cited = citations.flatMap(({ at, facts }) =>
      at >= end && at <= end + ' days left'.length ? facts : [],
    );
    return [...factsOf(next), ...cited].some(({ unit }) => unit === 'days')
      ? sentence.slice(start, end)
      : digits;
  });
}

export function parseSentence(
  sentence: string,
  mentions: Mention[],
  assetNames: readonly string[],
  citations: readonly Citation[],
): ParsedSentence {
  const text = mentions
    .filter(({ naming }) => naming !== 'period')
    .reduce(
      (rest, { start, end }) => rest.slice(0, start) + hideDigits(rest.slice(start, end)) + rest.slice(end),
      withDayCounts(hideNonClaims(sentence, assetNames), sentence, mentions, citations),
    );
  const figures = findFigures(text);
  return {
    written: sentence,
    text,
    figures,
    mentions: mentions.filter((mention) => !figures.some((figure) => overlaps(figure, mention))),
  };
}

export const gapBetween = ({ text }: ParsedSentence, first: Span, second: Span): string =>
  excerpt(text, first.end, second.start);
