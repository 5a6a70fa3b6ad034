import type { Fact } from '../../../shared/dossier/dossier';
import type { Attribution } from './attribution';
import { chanceOfCoincidence, isRound, ratio } from './compare';
import { lastPrices } from './distances';
import { isClose, isLevel } from './fact-kinds';
import {
  alludedTo,
  differences,
  echoesLabel,
  extendsName,
  matching,
  namedFacts,
  nearlyMisses,
  owed,
  stillOpen,
} from './evidence';
import { isRough, isStartingPoint, LIKELY_MEANT } from './figure-forms';
import type { Figure } from './find-figures';
import type { Judgement } from './judge-figure';
import { isPlainMove } from './links';
import { factsOf } from './mentions';
import { stated, UNSUPPORTED, verified, type Finding, type Quantity } from './quantities';
import type { FigureContext } from './parsed-sentence';

/** A reading follows "is", "at" or "of". A number that all know follows "the", "a" or a possessive. */
const AS_KNOWN = /(?:\b(?:the|an?|or|\d to)|['’]s) (?:(?!is|at|of)\p{L}+ )?$/iu;
const AS_OWN = /\b(?:I|we)\b/i;

/** 2, 2.5, 30, 85 and 10,000, but not 46 or 5,400. Sums in the millions are always claims. */
function isLandmark({ written, readings: [reading] }: Figure): boolean {
  if (!reading) return false;
  const { size, step } = reading;
  if (size > 100) return written === 'money' && size < 1e6 && size / step < 10;
  return size <= 5
    ? step >= (written === 'percent' ? 1 : 0.1) && size % 0.5 === 0
    : step >= 1 && size % 5 === 0;
}

/** "The Fed's 2% goal", "the 30 that signals panic": a round number with no fact at hand to be a wrong value of. */
function isReferencePoint(blamed: readonly Fact[], context: FigureContext): boolean {
  const { figure, wording, cited } = context;
  if (!isLandmark(figure) || figure.sign !== 0 || wording.direction !== 0 || isStartingPoint(context))
    return false;
  if (!AS_KNOWN.test(wording.lead) && !AS_OWN.test(wording.lead)) return false;
  const atHand = stillOpen([...blamed, ...cited, ...namedFacts(context)], context);
  return !nearlyMisses(atHand, context);
}

/** How likely a match with an uncited fact may be by chance, and still spare a figure its mark. */
const MOST_CHANCE = { againstNearMiss: 0.1, otherwise: 0.7 };

/** How far the words can be trusted: a whole name beside the figure, one a phrase away, or less. */
function gripOf(tie: Attribution | null): 'bare' | 'firm' | 'guess' {
  const name = tie?.mentions[0];
  const isWhole = name?.meanings.length === 0 || name?.meanings.some(({ fit }) => fit === 1);
  if (!tie || !isWhole || name?.naming === 'hint') return 'guess';
  const isBeside = tie.link === 'plain' || (tie.gap !== '' && isPlainMove(tie.gap));
  if (isBeside && name?.naming === 'name') return 'bare';
  return tie.link === 'near' ? 'guess' : 'firm';
}

/** Whether the clause has more than the name and the figure, so that unknown words may change the meaning. */
function hasOtherWords({ mentions: [name] }: Attribution, { parsed, wording }: FigureContext): boolean {
  const words = parsed.text.slice(name?.start, name?.end);
  return /\p{L}{4}/u.test(`${wording.lead} ${wording.tail}`.replace(words, ''));
}

/** The facts with a longer name than the one said, such as the peers' in "rivals have a P/E of 25". */
function variantsOf({ mentions: [name] }: Attribution, { parsed, all }: FigureContext): Fact[] {
  const words = parsed.text.slice(name?.start, name?.end);
  const plain = name?.meanings.filter(({ fit }) => fit === 1).map(({ fact }) => fact) ?? [];
  return [...all.values()].filter((fact) => !plain.includes(fact) && extendsName(fact, words, plain));
}

/** Whether the figure equals one of these uncited facts, and probably not by chance. */
function equalsUncited(facts: readonly Fact[], blamed: readonly Fact[], context: FigureContext): boolean {
  const { figure, cited } = context;
  const suspects = stillOpen(blamed, context);
  // The words and the citations agree on what is meant, or the citations alone point to it.
  if (suspects.some(({ fact }) => cited.includes(fact)) || nearlyMisses(owed(context), context)) return false;
  const most = MOST_CHANCE[nearlyMisses(suspects, context) ? 'againstNearMiss' : 'otherwise'];
  const isAmong = (quantities: readonly Quantity[]): boolean =>
    matching(quantities, context).length > 0 && chanceOfCoincidence(figure, quantities) <= most;
  const open = stillOpen(facts, context);
  // A single digit, or a round earlier reading, equals something in most dossiers.
  const isOneDigit = figure.readings.every(({ size, step }) => size < 10 && step >= 1);
  if (isOneDigit || (isStartingPoint(context) && isRound(figure)))
    return isAmong(stillOpen(namedFacts(context), context));
  return isAmong(open) || (matching(open, context).length > 0 && isAmong(alludedTo(open, context)));
}

/** "This week" may be said of something else than the price, but never means the price's 30-day change. */
const withoutOtherPeriods = (facts: readonly Fact[], tie: Attribution | null): Fact[] =>
  facts.filter(({ id }) => tie?.mentions[0]?.naming !== 'period' || !id.startsWith('change.'));

/** What the point cites or the sentence names, and the differences among those. */
function atHand(tie: Attribution | null, context: FigureContext): Quantity[] {
  const { figure, cited, confirmed, all } = context;
  const close = isRough(figure) ? [] : lastPrices(all);
  // After "oil is at 70", its change needs no name.
  const related = [...all.values()].filter(({ id }) => confirmed.has(id.replace(/\.[a-z]+$/, '')));
  const facts = [...cited, ...namedFacts(context), ...close, ...related];
  return [...stillOpen(withoutOtherPeriods(facts, tie), context), ...differences(context)];
}

/** What may overrule a name that stands beside the figure. */
function againstBareName(tie: Attribution, isFar: boolean, context: FigureContext): Quantity[] {
  const variants = variantsOf(tie, context);
  const rivals = isFar ? factsOf(context.parsed.mentions.filter(({ naming }) => naming !== 'period')) : [];
  const cited = context.cited.filter((fact) => variants.includes(fact) || rivals.includes(fact));
  const gaps = isFar ? differences(context).filter(({ fact }) => isLevel(fact)) : [];
  return [...stillOpen(cited, context), ...gaps];
}

/** A mark stands only if the numbers don't speak against the reading that it rests on. Null takes it away. */
export function reviewMark(
  finding: Finding,
  basis: Judgement['basis'],
  context: FigureContext,
): Finding | null {
  if (finding.status === 'verified' || finding.flipped) return finding;
  const { figure, wording, cited, confirmed, all } = context;
  const blamed = [all.get(finding.fact ?? '') ?? []].flat();
  if (basis === 'distance') {
    const gaps = differences({ ...context, cited: [...cited, ...blamed] });
    const others = [...stillOpen(cited, context), ...gaps];
    return matching(others, context).length > 0 ? null : finding;
  }
  // A name has little hold when another figure gives its true value, or follows this one as its period would.
  const isPeriod = /^ \p{L}+\W{1,3}\d/u.test(wording.tail) && echoesLabel(context);
  const grip = isPeriod || confirmed.has(finding.fact) ? 'guess' : gripOf(basis);
  if (basis && grip === 'bare' && !hasOtherWords(basis, context)) return finding;

  const isFar = stated(blamed, figure, all).some((quantity) => ratio(figure, quantity) > LIKELY_MEANT);
  const isBlamedCited = blamed.some((fact) => cited.includes(fact));
  const offered = basis && grip === 'bare' ? againstBareName(basis, isFar, context) : atHand(basis, context);
  const [meant] = matching(offered, context);
  // The price needs no name.
  if (meant && !basis && blamed.length === 0 && isClose(meant.fact)) return verified(meant);
  // Where the words and the numbers disagree, only the citations can settle it for the numbers.
  if (meant) return cited.includes(meant.fact) && !isBlamedCited ? verified(meant) : null;

  const uncited =
    basis && grip !== 'guess' ? variantsOf(basis, context) : withoutOtherPeriods([...all.values()], basis);
  if (equalsUncited(uncited, blamed, context)) return null;
  if (grip !== 'guess') return finding;
  if (echoesLabel(context) || isReferencePoint(blamed, context)) return null;
  // A correction from a guessed fact would mislead, when a cited one is as likely meant.
  const rivals = stillOpen(withoutOtherPeriods(cited, basis), context);
  return !isBlamedCited && nearlyMisses(rivals, context) ? UNSUPPORTED : finding;
}
