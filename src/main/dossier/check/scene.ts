import type { Fact, FactIndex } from '../../../shared/dossier';
import { findFigures, type Figure } from './find-figures';
import { joinsList } from './links';
import type { Mention } from './mentions';
import { hideNonClaims } from './non-claims';
import { hideDigits, overlaps, type Span } from './patterns';
import { excerpt } from './sentences';
import { looksAhead } from './wording';

/** One sentence, taken apart. */
export interface Scene {
  /** With its non-claims hidden. */
  text: string;
  figures: Figure[];
  mentions: Mention[];
  /** It looks ahead somewhere, so that a rough figure with no name is likely a projection. */
  outlook: boolean;
}

/** What a sentence is read against. */
export interface Backdrop {
  all: FactIndex;
  cited: Fact[];
  /** The whole passage describes what has not happened. */
  hypothetical: boolean;
}

export function readScene(sentence: string, mentions: Mention[], assetNames: readonly string[]): Scene {
  const text = mentions
    .filter(({ naming }) => naming !== 'period')
    .reduce(
      (rest, { start, end }) => rest.slice(0, start) + hideDigits(rest.slice(start, end)) + rest.slice(end),
      hideNonClaims(sentence, assetNames),
    );
  const figures = findFigures(text);
  return {
    text,
    figures,
    outlook: looksAhead(text),
    mentions: mentions.filter((mention) => !figures.some((figure) => overlaps(figure, mention))),
  };
}

export const gapBetween = ({ text }: Scene, first: Span, second: Span): string =>
  excerpt(text, first.end, second.start);

/** The items that end a list at `last`, such as the three of "1, 2 and 3". */
export function listUpTo<Item extends Span>(scene: Scene, items: readonly Item[], last: Item): Item[] {
  const list = [last];
  for (const item of items.slice(0, items.indexOf(last)).slice(-5).reverse()) {
    if (!joinsList(gapBetween(scene, item, list[0] ?? last).replace(/\bthe\b/gi, ''))) break;
    list.unshift(item);
  }
  return list;
}
