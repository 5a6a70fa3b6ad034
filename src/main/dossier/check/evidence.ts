import type { Fact } from '../../../shared/dossier/dossier';
import { matches, ratio } from './compare';
import { distancesEitherWay, lastPrices } from './distances';
import { isClose, isLevel } from './fact-kinds';
import { isRough } from './figure-forms';
import { findFigures } from './find-figures';
import { JOINERS, namesOf, wordsOf } from './label-words';
import { factsOf } from './mentions';
import { bestMeanings, stated, type Quantity } from './quantities';
import type { FigureContext } from './parsed-sentence';

/** Among more facts than this, some pair is any distance apart. */
const MOST_FACTS_TO_PAIR = 4;

/** Within this ratio of a fact, a figure looks like a wrong value of it. */
const NEAR_MISS = 1.7;

export const matching = (quantities: readonly Quantity[], { figure, wording }: FigureContext): Quantity[] =>
  quantities.filter((quantity) => matches(figure, wording, quantity));

export const nearlyMisses = (quantities: readonly Quantity[], { figure }: FigureContext): boolean =>
  quantities.some((quantity) => ratio(figure, quantity) <= NEAR_MISS);

/** Those of the facts that no other figure of the sentence gives, in the figure's unit. */
export function stillOpen(facts: readonly Fact[], { figure, confirmed, all }: FigureContext): Quantity[] {
  return stated(
    facts.filter(({ id }) => !confirmed.has(id)),
    figure,
    all,
  );
}

/** What the point cites and has yet to state. The close is cited in passing, and every level is near it. */
export const owed = (context: FigureContext): Quantity[] =>
  stillOpen(context.cited, context).filter(({ fact }) => !isClose(fact));

export const namedFacts = ({ parsed }: FigureContext): Fact[] =>
  parsed.mentions.flatMap((mention) => bestMeanings(mention, () => true));

/** The levels that the sentence's other figures give exactly, with or without a name. */
function levelsByValue(context: FigureContext): Fact[] {
  const { parsed, figure: own, all } = context;
  const levels = [...all.values()].filter(isLevel);
  return parsed.figures
    .filter((figure) => figure !== own && !isRough(figure))
    .flatMap((figure) => matching(stated(levels, figure, all), { ...context, figure }).slice(0, 1))
    .map(({ fact }) => fact);
}

/** The differences among the close and the facts that are cited or named. */
export function differences(context: FigureContext): Quantity[] {
  const { figure, cited, confirmed, all } = context;
  const given = [...[...confirmed].flatMap((id) => all.get(id ?? '') ?? []), ...levelsByValue(context)];
  const comparable = (facts: readonly Fact[]): Fact[] =>
    [...new Set(facts)].filter(
      (fact) => !isClose(fact) && (fact.scale !== 'percent' || figure.written !== 'percent'),
    );
  const facts = [[...cited, ...given, ...namedFacts(context).filter(isLevel)], [...cited, ...given], given]
    .map(comparable)
    .find(({ length }) => length <= MOST_FACTS_TO_PAIR);
  return distancesEitherWay(facts ?? [], [...(facts ?? []), ...lastPrices(all)], figure, all).filter(
    ({ fact }) => !(fact.id.endsWith('.gap') && confirmed.has(fact.id)),
  );
}

const stemsIn = (text: string): string[] =>
  wordsOf(text)
    .map(({ stem }) => stem)
    .filter((stem) => !JOINERS.has(stem) && !/^\d*$/.test(stem));

const stemsOf = (fact: Fact): string[] => (fact.quoted ? [] : namesOf(fact).flat());

/** Those of the quantities whose names share any word with the sentence. */
export function alludedTo(quantities: readonly Quantity[], { parsed }: FigureContext): Quantity[] {
  const [said, mentioned] = [stemsIn(parsed.text), factsOf(parsed.mentions)];
  return quantities.filter(
    ({ fact }) => mentioned.includes(fact) || stemsOf(fact).some((stem) => said.includes(stem)),
  );
}

/** Whether the fact's name is these words and more, as "Peer median P/E" is to "P/E". */
export function extendsName(fact: Fact, words: string, plain: readonly Fact[]): boolean {
  const own = stemsOf(fact);
  const said = wordsOf(words).filter(({ stem }) => !JOINERS.has(stem));
  // A name's own digits are hidden, and "EMA-20" is no short form of "EMA-50".
  const hasWords = said.length > 0 && !words.includes('#') && said.every(({ stem }) => own.includes(stem));
  return hasWords || plain.some(({ id }) => fact.id.startsWith(`${id}.`));
}

/** Whether the figure only repeats a number from the label of a fact at hand, such as a period or a headline's sum. */
export function echoesLabel(context: FigureContext): boolean {
  const { figure, cited } = context;
  const named = namedFacts(context).filter(({ scale }) => scale === 'percent' && figure.written === 'plain');
  return [...cited, ...named]
    .flatMap(({ label }) => findFigures(label.replace(/\(.*?\)/g, '')))
    .some(
      ({ written, readings: [own] }) => written === figure.written && own?.size === figure.readings[0]?.size,
    );
}
