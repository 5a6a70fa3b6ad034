import type { Fact } from '../../../shared/dossier/dossier';
import { findTie, leadsToFigure, type Attribution } from './attribution';
import {
  givesPresentValue,
  isChosen,
  isLabel,
  isQualified,
  isScaleMark,
  outrightFact,
  repeatsUser,
  speaksOfPast,
  withImpliedSign,
} from './claims';
import { chanceOfCoincidence, isRound, matches, satisfiesBound } from './compare';
import { distancesFor } from './distances';
import { isClose, isLevel, presentIdOf } from './fact-kinds';
import { baseRatesFor, repeats } from './known';
import { factsOf, type Mention } from './mentions';
import type { FigureContext } from './parsed-sentence';
import { labelled, quoted } from './passage-figures';
import { vouching } from './passage-fit';
import {
  bestMeanings,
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

/** How likely a match may be by chance and still verify a figure, where its words or its citation point elsewhere. */
const MOST_CHANCE = 0.03;

/** A name that fits more facts than this, such as "sector P/E", needs a citation to say which. */
const MOST_MEANINGS = 4;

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

/** The RSI runs from 0 to 100, so small models give it a percent sign. */
const isRsiInPercent = (name: Mention, { written }: FigureContext['figure']): boolean =>
  written === 'percent' && factsOf([name]).some(({ id }) => id.startsWith('rsi.'));

/** What the name beside the figure may mean. "Holdings are 64%" gives a level, and "holdings rose 3%" its change. */
function meaningsOf({ name, link }: Attribution, { figure, wording, all }: FigureContext): FactQuantity[] {
  const meanings = named([name], figure, all);
  const moves = wording.direction !== 0 || figure.sign !== 0 || /chang/i.test(wording.lead);
  const suited = meanings.filter(({ fact }) => fact.id.endsWith('.change') === moves);
  if (meanings.length > 0 || (link !== 'plain' && !(wording.bound && isRsiInPercent(name, figure))))
    return suited.length > 0 ? suited : meanings;
  // "RSI is 65%" and "volatility of 57" only slip in the unit.
  const slip = { plain: 'percent', percent: 'number' }[figure.written as string];
  return factsOf([name]).flatMap((fact) => (fact.scale === slip ? [quantityOf(fact)] : []));
}

/** The facts that a figure with no name of its own may be: those that the text cites, or the sentence names elsewhere. */
function factsAtHand(context: FigureContext): Fact[] {
  const { parsed, figure, wording, cited, taken, all } = context;
  const { free = [], spoken = [] } = Object.groupBy(parsed.mentions, (name) =>
    taken.has(name) || (name.naming !== 'period' && name.start > figure.start && leadsToFigure(parsed, name))
      ? 'spoken'
      : 'free',
  );
  const spokenFor = spoken
    .map((name) => bestMeanings(name, () => true))
    .flatMap((facts) => (facts.length === 1 ? facts : []));
  // In "the bands span 90 to 110" and "oil fell 2% to 50" the name goes on to the next figure.
  const goesOn = /(?:\d|[-–,]|\b(?:to|and|then|reaching)) ?$/i.test(parsed.text.slice(0, figure.start));
  const carried = goesOn ? [...taken].slice(-1) : [];
  const isMove =
    wording.direction !== 0 && cited.facts.length === 0 && free.every(({ naming }) => naming !== 'name');
  // "At $120, it is dear" gives the price, which needs no name.
  const isPrice = !wording.hypothetical && /\bat $/i.test(wording.lead);
  return [
    ...[...cited.facts, ...named(free, figure, all).map(({ fact }) => fact)].filter(
      (fact) => !spokenFor.includes(fact),
    ),
    ...factsOf(carried),
    ...[...all.values()].filter(
      (fact) => (isMove && fact.id.startsWith('change.')) || (isPrice && isClose(fact)),
    ),
  ];
}

const family = ({ id }: Fact): string => id.replace(/\..*/, '');

/** What the text cites in place of the fact that the words seem to name. "The EMA-20" never means the EMA-50. */
function citedInstead(
  { name }: Attribution,
  meant: readonly FactQuantity[],
  { cited }: FigureContext,
): Fact[] {
  const isKin = (fact: Fact): boolean =>
    name.naming !== 'hint' && !fact.quoted && meant.some((one) => family(one.fact) === family(fact));
  return meant.some(({ fact }) => cited.facts.includes(fact))
    ? []
    : cited.facts.filter((fact) => !isKin(fact));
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
  const tagged = [...stated(own.facts, figure, all), ...quoted(own.quotes, figure)];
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
  // "A close of 100 above the EMA" gives the close, and "the close is 100 above the EMA" a distance.
  const isDistance =
    (distances.isNamed || distances.isWidth) && !/(?:\b(?:at|of|mit) |\()$/i.test(wording.lead);
  const values = meanings.filter(
    ({ fact, sense }) =>
      (!isDistance || sense === 'change') && (meanings.length <= MOST_MEANINGS || cited.facts.includes(fact)),
  );
  // The id of one fact does not vouch for the value of another, whichever of the two the words name.
  const isMisnamed = outright && !isDistance && !own.facts.includes(outright.fact);
  const hasId = isTagged && own.facts.length > 0;
  const told = [
    ...stated(context.extraFacts, figure, all),
    ...baseRatesFor(context.baseRates, parsed, figure),
  ];
  const found =
    match(isMisnamed ? [] : stated(own.facts, figure, all), signed) ??
    match(vouching(own.quotes, context), context) ??
    match(labelled(own.facts, figure), context) ??
    earlierReading(tie, context) ??
    match(hasId ? [] : values, signed, isHeld && values.length > 1 ? MOST_CHANCE : Infinity) ??
    match(
      hasId || own.quotes.length > 0 ? [] : told,
      context,
      isHeld || isPresent ? MOST_CHANCE : Infinity,
    ) ??
    match(isHeld && figure.written === 'percent' ? [] : distances.quantities, context);
  if (found) return verified(found);
  if (hasId && match(values, signed)) return UNSUPPORTED;

  // "RSI is 70" stays wrong where the verdict's range happens to end at 70.
  const namesOther = outright && !isLevel(outright.fact) && figure.written !== 'percent';
  if ((repeatsUser(context) || repeats(figure, context.givenFigures)) && !namesOther) return null;

  const isNamed =
    meanings.length > 0 &&
    (tie?.name.naming !== 'hint' ||
      tie.link === 'plain' ||
      (tie.link === 'tight' && !factsOf([tie.name]).some(isClose)));
  const facts =
    outright || distances.isNamed
      ? []
      : tie && isNamed
        ? citedInstead(tie, meanings, context)
        : factsAtHand(context);
  const open = facts.filter(
    (fact) => !context.confirmed.has(fact.id) && !(distances.isWidth && isLevel(fact)),
  );
  const headlines = cited.facts.filter((fact) => fact.quoted);
  const elsewhere = [...vouching(cited.quotes, context), ...labelled(headlines, figure)];
  // A figure that has citations of its own is held to them.
  const atHand =
    isHeld || hasId
      ? undefined
      : (match(elsewhere, context, outright || tagged.length > 0 ? MOST_CHANCE : Infinity) ??
        match(stated(open, figure, all), signed));
  if (atHand) return verified(atHand);
  if (!isPresent && !outright && isChosen(context, tagged)) return null;
  const meant = distances.isNamed ? distances.quantities : [];
  const holds = bounded([...meant, ...meanings, ...(own.quotes.length > 0 ? [] : tagged)], context);
  if (holds) return verified(holds);
  const wrong = taggedFact(context) ?? (isTagged || isDistance ? null : outright);
  if (wrong) return contradicted(wrong);
  if (isScaleMark(context) && tie?.link !== 'plain' && !(isHeld && !wording.bound)) return null;

  return figure.written === 'bars' && meanings.length === 0 ? null : UNSUPPORTED;
}

/**
 * Looks for the figure in what it cites, then in what its words name. It is wrong only against a fact that it is
 * clearly given as. Null when it claims nothing. Its name and its fact are then closed to the sentence's later figures.
 */
export function judgeFigure(context: FigureContext): Finding | null {
  const { parsed, figure, all, taken, confirmed } = context;
  const fits = (mention: Mention): boolean =>
    named([mention], figure, all).length > 0 ||
    (context.wording.bound !== null && isRsiInPercent(mention, figure)) ||
    (mention.meanings.length === 0 && figure.written !== 'bars');
  const tie = findTie(parsed, figure, fits, taken);
  const finding = judgeTied(tie, context);
  if (finding?.status === 'verified' && finding.fact) confirmed.add(finding.fact);
  if (tie && factsOf([tie.name]).some(({ id }) => id === finding?.fact)) taken.add(tie.name);
  return finding;
}
