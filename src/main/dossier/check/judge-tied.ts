import type { Fact } from '../../../shared/dossier/dossier';
import { leadsToFigure, type Attribution } from './attribution';
import { isRound, matches, matchesInSize, ratio, satisfiesBound } from './compare';
import { isClose } from './fact-kinds';
import { LIKELY_MEANT, isIncidental, isProjected, isScaleMark, isStartingPoint } from './figure-forms';
import type { Figure } from './find-figures';
import {
  contradicted,
  named,
  quantityOf,
  UNSUPPORTED,
  verified,
  type Finding,
  type Quantity,
} from './quantities';
import { isPlainBound } from './links';
import { factsOf } from './mentions';
import { anywhere } from './patterns';
import type { FigureContext } from './parsed-sentence';
import { FALL, PROPOSAL } from './vocabulary';

const PROPOSES = anywhere(PROPOSAL);
const NEGATIVE = anywhere(FALL, 'negative|bearish|red|inverted|inverse');

/** Compares the figure with what its words say that it is. What else it happens to equal does not count. */
export function judgeAgainst(
  meanings: readonly Quantity[],
  { figure, wording, cited }: FigureContext,
): Finding {
  const isBound = wording.bound !== null && isRound(figure);
  const holds = meanings.find(
    (quantity) =>
      matches(figure, wording, quantity) || (isBound && satisfiesBound(figure, wording, quantity)),
  );
  if (holds) return verified(holds);
  const opposite = meanings.find(
    (quantity) => Number.isNaN(quantity.value) || matchesInSize(figure, wording, quantity),
  );
  if (opposite) return { ...contradicted(opposite), flipped: true };
  const nearestFirst = meanings.toSorted((a, b) => ratio(figure, a) - ratio(figure, b));
  const meant = nearestFirst.find(({ fact }) => cited.includes(fact)) ?? nearestFirst[0];
  return meant ? contradicted(meant) : UNSUPPORTED;
}

/** One name may stand for a level and for its change: "holdings are 64%", "holdings rose 3%". */
function levelOrChange(meanings: Quantity[], { figure, wording }: FigureContext): Quantity[] {
  const changes = meanings.filter(({ fact }) => fact.id.endsWith('.change'));
  if (changes.length === 0 || changes.length === meanings.length) return meanings;
  const moves = wording.direction !== 0 || figure.sign !== 0 || /chang/i.test(wording.lead);
  return moves ? changes : meanings.filter((meaning) => !changes.includes(meaning));
}

function meaningsOf({ mentions, link }: Attribution, context: FigureContext): Quantity[] {
  const { figure, all, taken, confirmed } = context;
  const suited = levelOrChange(named(mentions, figure, all), context);
  // In "the bands span 90 to 110" each figure needs a band of its own.
  const unused = suited.filter(({ fact }) => !confirmed.has(fact.id));
  if (unused.length > 0 && mentions.some((mention) => taken.has(mention))) return unused;
  if (suited.length > 0 || link !== 'plain') return suited;
  // "RSI is 65%" and "volatility of 57" only slip in the unit.
  const slip = { plain: 'percent', percent: 'number' }[figure.written as string];
  return factsOf(mentions)
    .filter(({ scale }) => scale === slip)
    .map((fact) => quantityOf(fact));
}

/** Whether a name or a citation without a figure of its own could be meant, as in "it can lose 4% in a day, says VaR". */
function hasRival({ parsed, figure, taken, cited, confirmed, all }: FigureContext): boolean {
  const spokenOf = factsOf(parsed.mentions);
  const isOpen = (fact: Fact): boolean =>
    fact.scale === 'percent' && !confirmed.has(fact.id) && !spokenOf.includes(fact);
  if (!cited.some(({ id }) => id.startsWith('change.')) && cited.some(isOpen)) return true;
  const free = parsed.mentions.filter(
    (mention) => mention.naming === 'name' && !taken.has(mention) && !leadsToFigure(parsed, mention),
  );
  return named(free, figure, all).some(({ fact }) => fact.scale === 'percent');
}

/** "The change is 3%" says that it is positive; "it moved 3%" does not. */
function withImpliedSign({ link, gap }: Attribution, { figure, wording }: FigureContext): Figure {
  if (figure.sign !== 0 || wording.direction !== 0 || wording.bound !== null) return figure;
  const isStated =
    link === 'plain' ||
    /\b(?:returns?|changes?) of $/i.test(wording.lead) ||
    (link === 'tight' && figure.written !== 'percent' && !NEGATIVE.test(gap));
  return isStated ? { ...figure, sign: 1 } : figure;
}

/** "The EMA at 100" gives a present value even inside an "if" or beside a stop. "A close at 100" need not. */
function givesPresentValue({ link, gap, mentions }: Attribution, { figure }: FigureContext): boolean {
  if (link !== 'plain' || mentions[0]?.naming === 'hint' || PROPOSES.test(gap)) return false;
  if (gap === '' && figure.written === 'percent') return false;
  return !factsOf(mentions).some(isClose) || mentions.length > 1 || /\bof\b/.test(gap);
}

/** Whether a figure that differs from its name's value is surely a wrong value of it, and not another thing. */
function isSurelyMeant(tie: Attribution, meanings: readonly Quantity[], context: FigureContext): boolean {
  const { figure, wording } = context;
  const naming = tie.mentions[0]?.naming;
  const isLoose = tie.link === 'near';
  // "Price holds above 181.30" names some other level.
  if (wording.bound && !isRound(figure)) return false;
  if (naming === 'period' && tie.link !== 'plain' && hasRival(context)) return false;
  if (isLoose && !isPlainBound(tie.gap)) {
    const isProjection = isProjected(context) && tie.gap !== '';
    if (isProjection || (isIncidental(figure) && figure.written === 'plain')) return false;
  }
  if (meanings.some((quantity) => ratio(figure, quantity) <= LIKELY_MEANT)) {
    return !(naming === 'hint' && isLoose && meanings.some(({ fact }) => isClose(fact)));
  }
  return naming !== 'hint' && !(isLoose && figure.written === 'plain');
}

/** "Above the 3% VaR" gives the VaR itself, and no bound. */
function describesName({ link, gap, mentions }: Attribution, { figure, wording }: FigureContext): boolean {
  const isAttribute = link === 'plain' && gap === '' && /\b(?:the|its) $/i.test(wording.lead);
  return isAttribute && !isScaleMark(figure, factsOf(mentions));
}

/** Judges a figure by the name that it is tied to. Undefined when the tie proves too weak to decide. */
export function judgeTied(tie: Attribution, given: FigureContext): Finding | null | undefined {
  const context = describesName(tie, given)
    ? { ...given, wording: { ...given.wording, bound: null } }
    : given;
  const { figure, wording } = context;
  const isPlain = tie.link === 'plain';
  const isPresent = givesPresentValue(tie, context);
  if (wording.proposal && !(isPresent && tie.mentions[0]?.naming === 'name')) return null;
  const meanings = meaningsOf(tie, context);
  if (meanings.length === 0) return isPlain && factsOf(tie.mentions).length === 0 ? UNSUPPORTED : undefined;

  const signed = { ...context, figure: withImpliedSign(tie, context) };
  const finding = judgeAgainst(meanings, signed);
  if (wording.hypothetical && !isPresent && !isStartingPoint(context)) {
    if (meanings.some((quantity) => matches(figure, wording, quantity))) return finding;
    return wording.bound ? undefined : null;
  }
  const isAside = tie.link === 'near' && (tie.gap === '' ? wording.bound !== null : !isPlainBound(tie.gap));
  if (isAside && !isStartingPoint(context) && isScaleMark(figure, factsOf(tie.mentions))) return null;
  if (finding.status === 'verified') return finding;
  // The figure may be a reading from a bar that the dossier does not hold.
  if (/\bfrom $/i.test(wording.lead)) return UNSUPPORTED;
  if (!isSurelyMeant(tie, meanings, context)) {
    const isPrice = isPlain && !wording.bound && meanings.some(({ fact }) => isClose(fact));
    return isPrice ? UNSUPPORTED : undefined;
  }
  return judgeAgainst(meaningsOf({ ...tie, mentions: tie.mentions.slice(0, 1) }, context), signed);
}
