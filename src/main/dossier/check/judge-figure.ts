import type { Fact } from '../../../shared/dossier/dossier';
import { findTie, leadsToFigure, type Attribution } from './attribution';
import {
  givesPresentValue,
  isChosen,
  isLabel,
  isQualified,
  isScaleMark,
  outrightFact,
  speaksOfPast,
  withImpliedSign,
} from './claims';
import { chanceOfCoincidence, isRound, matches, satisfiesBound } from './compare';
import { distancesFor } from './distances';
import { isClose, isLevel, presentIdOf } from './fact-kinds';
import { baseRatesFor, repeats } from './known';
import { sharingWords } from './label-words';
import { factsOf, type Mention } from './mentions';
import type { FigureContext, Sources } from './parsed-sentence';
import { labelled, quoted } from './passage-figures';
import {
  contradicted,
  named,
  quantityOf,
  stated,
  UNSUPPORTED,
  verified,
  type FactQuantity,
  type Finding,
  type Quantity,
} from './quantities';

/** How likely a match may be by chance and still verify a figure: with what the words point to, and with anything else. */
const MOST_CHANCE = { alluded: 0.12, unnamed: 0.03 };

/** A longer list of facts says little about which of them a figure is. */
const FEW_FACTS = 3;

function offered({ facts, quotes }: Sources, { figure, all }: FigureContext): Quantity[] {
  return [...stated(facts, figure, all), ...quoted(quotes, figure)];
}

/** The quantity that the figure equals, unless an invented figure could well equal one of them too. */
function match(
  quantities: readonly Quantity[],
  { figure, wording }: FigureContext,
  mostChance = Infinity,
): Quantity | undefined {
  const found = quantities.find((quantity) => matches(figure, wording, quantity));
  return found && chanceOfCoincidence(figure, wording, quantities) > mostChance ? undefined : found;
}

/** The quantity of which "above 70" is true. */
const bounded = (
  quantities: readonly Quantity[],
  { figure, wording }: FigureContext,
): Quantity | undefined =>
  wording.bound && isRound(figure)
    ? quantities.find((quantity) => satisfiesBound(figure, wording, quantity))
    : undefined;

/** What the name beside the figure may mean. "Holdings are 64%" gives a level, and "holdings rose 3%" its change. */
function meaningsOf({ name, link }: Attribution, { figure, wording, all }: FigureContext): FactQuantity[] {
  const meanings = named([name], figure, all);
  const moves = wording.direction !== 0 || figure.sign !== 0 || /chang/i.test(wording.lead);
  const suited = meanings.filter(({ fact }) => fact.id.endsWith('.change') === moves);
  if (meanings.length > 0 || link !== 'plain') return suited.length > 0 ? suited : meanings;
  // "RSI is 65%" and "volatility of 57" only slip in the unit.
  const slip = { plain: 'percent', percent: 'number' }[figure.written as string];
  return factsOf([name]).flatMap((fact) => (fact.scale === slip ? [quantityOf(fact)] : []));
}

const family = ({ id }: Fact): string => id.replace(/\..*/, '');

/** "The EMA-20" never means the EMA-50, nor "this week" the 30-day change, but "VaR" may be the 10-day one. */
const isSibling = (fact: Fact, meant: readonly FactQuantity[]): boolean =>
  meant.some((one) => family(one.fact) === family(fact) && !fact.id.startsWith(one.fact.id));

/** A match with what the text cites elsewhere, what the sentence names elsewhere, or the price, which needs no name. */
function matchAtHand(meant: readonly FactQuantity[], context: FigureContext): Quantity | undefined {
  const { parsed, figure, wording, cited, own, taken, confirmed, all } = context;
  const free = parsed.mentions.filter(
    (name) => !taken.has(name) && !(name.start > figure.start && leadsToFigure(parsed, name)),
  );
  const isMove =
    wording.direction !== 0 &&
    cited.facts.length + meant.length === 0 &&
    free.every(({ naming }) => naming !== 'name');
  const implied = [...all.values()].filter((fact) => (isMove && family(fact) === 'change') || isClose(fact));
  const isAlluded = sharingWords(`${wording.lead} ${wording.tail}`);
  const isRival = (fact: Fact): boolean =>
    fact.quoted ||
    (!isSibling(fact, meant) &&
      (isAlluded(fact.label) || (cited.facts.length <= FEW_FACTS && cited.facts.includes(fact))));
  const facts = [...cited.facts, ...factsOf(free), ...implied].filter(
    (fact) => !confirmed.has(fact.id) && (meant.length === 0 || isRival(fact)),
  );
  // A figure that has citations of its own is held to them.
  const mostChance = offered(own, context).length > 0 ? MOST_CHANCE.unnamed : Infinity;
  const headlines = labelled(
    cited.facts.filter((fact) => fact.quoted),
    figure,
  );
  return match([...offered({ facts, quotes: cited.quotes }, context), ...headlines], context, mostChance);
}

/** A match with what nothing cites. It must share a word with the clause, or else be too exact for chance. */
function matchUncited(meant: readonly FactQuantity[], context: FigureContext): Quantity | undefined {
  const { figure, wording, confirmed, all, reading } = context;
  const isAlluded = sharingWords(`${wording.lead} ${wording.tail}`);
  const facts = [...all.values()].filter(
    (fact) => !fact.quoted && !confirmed.has(fact.id) && !isSibling(fact, meant),
  );
  const quotes = reading.filter(({ text }) => /\d/.test(text) && isAlluded(text));
  const alluded = offered({ facts: facts.filter(({ label }) => isAlluded(label)), quotes }, context);
  const unnamed =
    meant.length > 0 ||
    stated(context.listed, figure, all).some(({ fact }) => !confirmed.has(fact.id) && !isClose(fact))
      ? []
      : stated(facts, figure, all);
  return match(alluded, context, MOST_CHANCE.alluded) ?? match(unnamed, context, MOST_CHANCE.unnamed);
}

/** An indicator's earlier reading counts only where the words look back. */
function earlierReading(tie: Attribution | null, context: FigureContext): Quantity | undefined {
  const { parsed, figure, wording, cited, earlier, all } = context;
  const subjects = tie ? factsOf([tie.name]) : [...cited.facts, ...factsOf(parsed.mentions)];
  const past = earlier.filter((fact) => subjects.some(({ id }) => id === presentIdOf(fact)));
  const readings = stated(past, figure, all).filter(
    ({ value }) => value >= 0 || (figure.sign || wording.direction) < 0,
  );
  return readings.length > 0 && speaksOfPast(context) ? match(readings, context) : undefined;
}

/** The one fact whose id follows the figure, where nothing in the words makes the figure something else. */
function taggedFact(context: FigureContext): FactQuantity | undefined {
  const { figure, wording, own, isTagged, all } = context;
  const isSingle = isTagged && own.facts.length === 1 && !own.facts[0]?.quoted && own.quotes.length === 0;
  const meanings =
    isSingle && !wording.bound && !wording.proposal && !wording.hypothetical
      ? stated(own.facts, figure, all)
      : [];
  // A figure that lacks only its minus is not clearly wrong.
  return match(meanings, context) ? undefined : meanings.find((meant) => !isQualified(meant, context));
}

function judgeTied(tie: Attribution | null, context: FigureContext): Finding | null {
  const { parsed, figure, wording, own, isTagged, cited, all } = context;
  const signed = { ...context, figure: withImpliedSign(tie, context) };
  const tagged = offered(own, context);
  const isHeld = context.isCited && tagged.length > 0;
  const meanings = tie ? meaningsOf(tie, context) : [];
  const isPresent = tie !== null && givesPresentValue(tie, context) && meanings.length > 0;
  const outright = tie && outrightFact(tie, meanings, context);
  if (
    isLabel(context) &&
    !isPresent &&
    !outright &&
    !(isTagged && own.facts.length > 0) &&
    !match([...meanings, ...(isTagged ? tagged : [])], context)
  )
    return null;

  const distances = distancesFor(context);
  const found =
    match(stated(own.facts, figure, all), signed) ??
    match(quoted(own.quotes, figure), context) ??
    match(labelled(own.facts, figure), context) ??
    earlierReading(tie, context) ??
    match(meanings, signed, isHeld && meanings.length > 1 ? MOST_CHANCE.unnamed : Infinity) ??
    match(
      [...stated(context.extraFacts, figure, all), ...baseRatesFor(context.baseRates, parsed, figure)],
      context,
      isHeld || isPresent ? MOST_CHANCE.unnamed : Infinity,
    ) ??
    match(isHeld && figure.written === 'percent' ? [] : distances.quantities, context);
  if (found) return verified(found);

  // "RSI is 70" stays wrong where the verdict's range happens to end at 70.
  const namesOther = outright && !isLevel(outright.fact) && figure.written !== 'percent';
  if (repeats(figure, context.usersFigures) || (repeats(figure, context.givenFigures) && !namesOther))
    return null;

  const isNamed = tie?.name.naming !== 'hint' && meanings.some(({ fact }) => !context.confirmed.has(fact.id));
  const meant = distances.isNamed ? distances.quantities : isNamed ? meanings : [];
  // Only a passage overrules a name that stands alone.
  const atHand = outright
    ? match(quoted(cited.quotes, figure), context, MOST_CHANCE.alluded)
    : matchAtHand(meant, signed);
  if (atHand) return verified(atHand);
  if (!isPresent && !outright && isChosen(context, tagged)) return null;
  const holds = bounded([...meant, ...meanings, ...(own.quotes.length > 0 ? [] : tagged)], context);
  if (holds) return verified(holds);
  const wrong = taggedFact(context) ?? (isTagged && own.quotes.length > 0 ? null : outright);
  if (wrong) return contradicted(wrong);
  if (isScaleMark(context) && tie?.link !== 'plain' && !(isHeld && !wording.bound)) return null;

  const isLacking = tie?.link === 'plain' && factsOf([tie.name]).length === 0;
  const uncited =
    tagged.length > 0 || isLacking
      ? undefined
      : matchUncited(wording.bound ? [] : [...meant, ...meanings], signed);
  if (uncited) return verified(uncited);
  return figure.written === 'bars' && meanings.length === 0 ? null : UNSUPPORTED;
}

/**
 * Looks for the figure in what it cites, then in what its words name. It is wrong only against a fact that it is
 * clearly given as. Null when it claims nothing. Its name and its fact are then closed to the sentence's later figures.
 */
export function judgeFigure(context: FigureContext): Finding | null {
  const { parsed, figure, all, taken, confirmed } = context;
  const fits = (mention: Mention): boolean =>
    named([mention], figure, all).length > 0 || (mention.meanings.length === 0 && figure.written !== 'bars');
  const tie = findTie(parsed, figure, fits, taken);
  const finding = judgeTied(tie, context);
  if (finding?.status === 'verified' && finding.fact) confirmed.add(finding.fact);
  if (tie && factsOf([tie.name]).some(({ id }) => id === finding?.fact)) taken.add(tie.name);
  return finding;
}
