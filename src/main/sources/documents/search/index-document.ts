import type { Block } from '../read/parsed-document';
import { landmarkTerms, sectionTerms } from './landmarks';
import { findStatements, type Statement } from './statements';
import { termsOf } from './terms';

/** What is ranked: a page of a PDF, or about as much of one section of another document. */
export type Place = [firstPassage: number, lastPassage: number, terms: number, worth: number];

export interface Outline {
  places: Place[];
  statements: Partial<Record<Statement, number[]>>;
}

export interface DocumentIndex extends Outline {
  /** For each term, each place that has it followed by how often. */
  postings: Map<string, number[]>;
}

const PLACE_CHARACTERS = { least: 200, usual: 2500, most: 12_000 };
const BOILERPLATE_WORTH = 0.5;

const lengthOf = ({ passages }: Block): number => passages.reduce((sum, text) => sum + text.length, 0);

/** Cuts a block that is too long to read in every search, such as a text with no paragraphs. */
export function inPieces(block: Block): Block[] {
  const most = block.heading === null ? PLACE_CHARACTERS.usual : PLACE_CHARACTERS.most;
  const pieces: Block[] = [];
  let length = Infinity;
  for (const passage of block.passages) {
    if (length + passage.length > most) {
      pieces.push({ ...block, passages: [] });
      length = 0;
    }
    pieces.at(-1)?.passages.push(passage);
    length += passage.length;
  }
  return pieces;
}

function startsPlace(block: Block, previous: Block, length: number): boolean {
  const total = length + lengthOf(block);
  if (block.page !== previous.page || total > PLACE_CHARACTERS.most) return true;
  if (block.page !== null || length < PLACE_CHARACTERS.least) return false;
  if (block.section !== previous.section) return true;
  return total > PLACE_CHARACTERS.usual && (block.heading === null || block.heading !== previous.heading);
}

function placesOf(blocks: readonly Block[]): Block[][] {
  const places: Block[][] = [];
  let length = 0;
  for (const [index, block] of blocks.entries()) {
    const previous = blocks[index - 1];
    if (!previous || startsPlace(block, previous, length)) {
      places.push([]);
      length = 0;
    }
    places.at(-1)?.push(block);
    length += lengthOf(block);
  }
  return places;
}

/** Contracts, contents, lists of exhibits and safe-harbour statements name every subject and tell of none. */
function isBoilerplate(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return (
    count(/\b(shall|hereby|hereof|hereunder|hereto)\b/gi) >= 6 ||
    count(/^item \d/gim) >= 8 ||
    count(/incorporated (herein )?by reference|^10\.\d+\W/gim) >= 5 ||
    (count(/forward-looking statements/gi) >= 2 && /differ materially|safe harbor/i.test(text))
  );
}

export function indexDocument(blocks: readonly Block[]): DocumentIndex {
  const grouped = placesOf(blocks);
  const postings = new Map<string, number[]>();
  let last = 0;
  const places = grouped.map((own, place): Place => {
    const passages = own.flatMap((block) => block.passages);
    const text = [...new Set(own.map(({ heading }) => heading)), ...passages].join('\n');
    const sections = [...new Set(own.map(({ section }) => section))];
    const terms = [...termsOf(text), ...sections.flatMap(sectionTerms), ...own.flatMap(landmarkTerms)];
    for (const [term, uses] of Map.groupBy(terms, (same) => same)) {
      const list = postings.get(term);
      if (list) list.push(place, uses.length);
      else postings.set(term, [place, uses.length]);
    }
    last += passages.length;
    return [last - passages.length + 1, last, terms.length, isBoilerplate(text) ? BOILERPLATE_WORTH : 1];
  });
  return { places, statements: findStatements(grouped), postings };
}
