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
import { chanceOfCoincidence, isRound, matches, ratio, satisfiesBound } from './compare';
import { distancesFor } from './distances';
import { isClose, isLevel, presentIdOf } from './fact-kinds';
import { baseRatesFor, repeats } from './known';
import { sharingWords } from './label-words';
import { factsOf, type Mention } from './mentions';
import type { FigureContext, Sources } from './parsed-sentence';
import { quoted } from './passage-figures';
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
function meaningsOf(
  { mentions, link }: Attribution,
  { figure, wording, all }: FigureContext,
): FactQuantity[] {
  const meanings = named(mentions, figure, all);
  const moves = wording.direction !== 0 || figure.sign !== 0 || /chang/i.test(wording.lead);
  const suited = meanings.filter(({ fact }) => fact.id.endsWith('.change') === moves);
  if (meanings.length > 0 || link !== 'plain') return suited.length > 0 ? suited : meanings;
  // "RSI is 65%" and "volatility of 57" only slip in the unit.
  const slip = { plain: 'percent', percent: 'number' }[figure.written as string];
  return factsOf(mentions).flatMap((fact) => (fact.scale === slip ? [quantityOf(fact)] : []));
}

const family = ({ id }: Fact): string => id.replace(/\..*/, '');

/** A match with what the text cites elsewhere, what the sentence names elsewhere, or the price, which needs no name. */
function matchAtHand(
  meant: readonly FactQuantity[],
  isFirm: boolean,
  context: FigureContext,
): Quantity | undefined {
  const { parsed, figure, wording, cited, listed, own, taken, confirmed, all } = context;
  const isAlluded = sharingWords(`${wording.lead} ${wording.tail}`);
  // "This week" never means the 30-day change, nor "the EMA-20" the EMA-50, but "a P/E" may be the peers'.
  const isListed = (fact: Fact): boolean =>
    listed.length <= FEW_FACTS && listed.includes(fact) && !meant.some((one) => listed.includes(one.fact));
  const isRival = (fact: Fact): boolean =>
    fact.quoted ||
    meant.some((one) => fact.id.startsWith(one.fact.id)) ||
    (meant.every((one) => family(one.fact) !== family(fact)) &&
      (isAlluded(fact.label) ||
        isListed(fact) ||
        meant.some((one) => isClose(one.fact) || family(one.fact) === 'change')));
  const free = parsed.mentions.filter(
    (name) => !taken.has(name) && !(name.start > figure.start && leadsToFigure(parsed, name)),
  );
  const isMove =
    figure.written === 'percent' &&
    (wording.direction !== 0 || /^[-−–+]/.test(parsed.text.slice(figure.start))) &&
    cited.facts.length === 0 &&
    free.every(({ naming }) => naming !== 'name');
  const implied = [...all.values()].filter(
    (fact) =>
      isClose(fact) ||
      (isMove && family(fact) === 'change') ||
      confirmed.has(fact.id.replace(/\.[a-z]+$/, '')),
  );
  const facts = [...cited.facts, ...factsOf(free), ...implied].filter(
    (fact) => !confirmed.has(fact.id) && (!isFirm || isRival(fact)),
  );
  // A figure that has citations of its own is held to them.
  return match(
    offered({ facts, quotes: cited.quotes }, context),
    context,
    offered(own, context).length > 0 ? MOST_CHANCE.unnamed : Infinity,
  );
}

/** A match with what nothing cites. It must share a word with the clause, or else be too exact for chance. */
function matchUncited(meant: readonly FactQuantity[], context: FigureContext): Quantity | undefined {
  const { figure, wording, listed, confirmed, all, reading } = context;
  const isAlluded = sharingWords(`${wording.lead} ${wording.tail}`);
  const facts = [...all.values()].filter((fact) => !fact.quoted && !confirmed.has(fact.id));
  const alluded = {
    facts: facts.filter(
      (fact) =>
        isAlluded(fact.label) &&
        meant.every((one) => family(one.fact) !== family(fact) || fact.id.startsWith(one.fact.id)),
    ),
    quotes: reading.filter(({ text }) => /\d/.test(text) && isAlluded(text)),
  };
  // While a fact that is named or cited goes unstated, the figure is more likely a mistake for it.
  const owed = [
    ...meant,
    ...stated(
      listed.filter((fact) => !confirmed.has(fact.id) && !isClose(fact)),
      figure,
      all,
    ),
  ];
  const isOwed = owed.some((quantity) => ratio(figure, quantity) <= 2) || meant.length > 0;
  return (
    match(offered(alluded, context), context, MOST_CHANCE.alluded) ??
    (isOwed ? undefined : match(stated(facts, figure, all), context, MOST_CHANCE.unnamed))
  );
}

/** An indicator's earlier reading counts only where the words look back. */
function earlierReading(tie: Attribution | null, context: FigureContext): Quantity | undefined {
  const { parsed, figure, wording, cited, earlier, all } = context;
  const subjects = tie ? factsOf(tie.mentions) : [...cited.facts, ...factsOf(parsed.mentions)];
  const past = earlier.filter((fact) => subjects.some(({ id }) => id === presentIdOf(fact)));
  const readings = stated(past, figure, all).filter(
    ({ value }) => value >= 0 || (figure.sign || wording.direction) < 0,
  );
  return readings.length > 0 && speaksOfPast(context) ? match(readings, context) : undefined;
}

/** The one fact whose id follows the figure, where nothing in the words makes the figure something else. */
function taggedFact(context: FigureContext): FactQuantity | undefined {
  const { figure, wording, own, isTagged, all } = context;
  const isSingle = isTagged && own.facts.length === 1 && own.quotes.length === 0;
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
  const isHeld = isTagged && tagged.length > 0;
  const meanings = tie ? meaningsOf(tie, context) : [];
  const isPresent = tie !== null && givesPresentValue(tie, context) && meanings.length > 0;
  const outright =
    tie && outrightFact(tie, meaningsOf({ ...tie, mentions: tie.mentions.slice(0, 1) }, context), context);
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
    earlierReading(tie, context) ??
    match(meanings, signed, isHeld && meanings.length > 1 ? MOST_CHANCE.unnamed : Infinity) ??
    match(
      [...stated(context.extraFacts, figure, all), ...baseRatesFor(context.baseRates, parsed, figure)],
      context,
      isHeld || isPresent ? MOST_CHANCE.unnamed : Infinity,
    ) ??
    match(distances.quantities, context, isHeld ? MOST_CHANCE.alluded : Infinity);
  if (found) return verified(found);

  // "RSI is 70" stays wrong where the verdict's range happens to end at 70.
  const namesOther = outright && !isLevel(outright.fact) && figure.written !== 'percent';
  if (repeats(figure, context.usersFigures) || (repeats(figure, context.givenFigures) && !namesOther))
    return null;

  const isFirm =
    distances.isNamed ||
    (meanings.some(({ fact }) => !context.confirmed.has(fact.id)) && tie?.mentions[0]?.naming !== 'hint');
  const meant = distances.isNamed ? distances.quantities : meanings;
  // Only a passage overrules a name that stands alone.
  const atHand = outright
    ? match(quoted(cited.quotes, figure), context, MOST_CHANCE.alluded)
    : matchAtHand(meant, isFirm, signed);
  if (atHand) return verified(atHand);
  if (!isPresent && !outright && isChosen(context, tagged)) return null;
  const holds = bounded([...meant, ...(own.quotes.length > 0 ? [] : tagged)], context);
  if (holds) return verified(holds);
  const wrong = taggedFact(context) ?? (isTagged && own.quotes.length > 0 ? null : outright);
  if (wrong) return contradicted(wrong);
  if (isScaleMark(context) && tie?.link !== 'plain') return null;

  const isLacking = tie?.link === 'plain' && factsOf(tie.mentions).length === 0;
  const uncited =
    tagged.length > 0 || isLacking
      ? undefined
      : matchUncited(wording.bound && !isRound(figure) ? [] : meant, signed);
  if (uncited) return verified(uncited);
  return figure.written === 'bars' && meanings.length === 0 ? null : UNSUPPORTED;
}

export interface Judgement {
  /** Null when the figure claims nothing. */
  finding: Finding | null;
  /** The names that it belongs to, which no later figure can have. */
  names: Mention[];
}

/** Looks for the figure in what it cites, then in what its words name. It is wrong only against a fact that it is clearly given as. */
export function judgeFigure(context: FigureContext): Judgement {
  const { parsed, figure, all, taken } = context;
  const fits = (mention: Mention): boolean =>
    named([mention], figure, all).length > 0 || (mention.meanings.length === 0 && figure.written !== 'bars');
  const tie = findTie(parsed, figure, fits, taken);
  const finding = judgeTied(tie, context);
  const isNamed =
    ((tie?.link === 'plain' || (tie?.gap === '' && tie.mentions[0]?.naming === 'name')) &&
      !finding?.fact?.endsWith('.past')) ||
    factsOf(tie?.mentions ?? []).some(({ id }) => id === finding?.fact);
  return { finding, names: finding && tie && isNamed ? tie.mentions : [] };
}
