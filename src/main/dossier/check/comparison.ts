import type { Fact, FactIndex } from '../../../shared/dossier/dossier';
import { COMPARED_AFTER, isYardstick } from './attribution';
import { distances, distancesEitherWay, lastPrices } from './distances';
import { isClose, isLevel } from './fact-kinds';
import type { Figure } from './find-figures';
import { factsOf, type Mention } from './mentions';
import { anywhere, closing, oneOf, opening } from './patterns';
import { bestMeanings, type Quantity } from './quantities';
import { gapBetween, type ParsedSentence } from './parsed-sentence';
import { breaksClause, excerpt } from './sentences';
import { HIGHER, LOWER, OVER, UNDER } from './vocabulary';
import type { Wording } from './wording';

const UNIT = '(?:(?:points?|pts|ATRs?|(?:x|×|times) ATR) )?';
const RELATION = opening(
  `${UNIT}${oneOf(HIGHER, LOWER, 'off|from|clear of|worse|better|more than|less than')}`,
);
const APART = opening(`${UNIT}${oneOf('away|apart|wide|separates?|gap|spread|cushion|entfernt')}`);
const APART_BEFORE = anywhere('gap|spread|distance|difference|width|cushion|within|abstand|distancia');
const TOWARDS = opening('(?:of )?(?:upside |downside |room |\\p{L}+ )?to ');
const ENDS_IN_TO = /\bto (?:\S+ ){0,2}$/i;
const BY = closing(`${oneOf('by|um')}(?: \\p{L}+)?`);
const [IS_OVER, IS_UNDER] = [anywhere(OVER, 'tops|leads'), anywhere(UNDER, 'trails|lags')];

const meaningsOf = (mention: Mention | undefined): Fact[] =>
  mention ? bestMeanings(mention, ({ scale }) => scale !== 'bars') : [];
const isOtherLevel = (mention: Mention): boolean =>
  factsOf([mention]).some((fact) => isLevel(fact) && !isClose(fact));
const unsigned = (quantity: Quantity): Quantity => ({ ...quantity, sense: 'size' });

interface Sides {
  before: Mention[];
  /** The name that follows in the same clause. */
  next: Mention | undefined;
  close: Fact[];
}

function sidesOf(parsed: ParsedSentence, figure: Figure, all: FactIndex): Sides {
  const names = parsed.mentions.filter(({ naming }) => naming !== 'period');
  const next = names.find(({ start }) => start >= figure.end);
  const gap = next ? gapBetween(parsed, figure, next) : '';
  const isNear = gap.length <= 36 && !breaksClause(gap) && !/\d|\b(?:and|at|ago|with|as)\b/.test(gap);
  return {
    before: names.filter(({ end }) => end <= figure.start),
    next: isNear ? next : undefined,
    close: lastPrices(all),
  };
}

/** What is measured, when a yardstick is named: the clause's subject, or else the close. */
function subjectsOf(
  parsed: ParsedSentence,
  figure: Figure,
  { before, close }: Sides,
  yardstick: Mention,
): Fact[] {
  const subject = before.findLast((mention) => mention !== yardstick && !isYardstick(parsed, mention));
  const facts = meaningsOf(subject).filter((fact) => isLevel(fact) === factsOf([yardstick]).some(isLevel));
  const isOwn = subject?.naming === 'name' && !breaksClause(gapBetween(parsed, subject, figure));
  return isOwn && facts.length > 0 ? facts : [...facts, ...close];
}

/** "The gap between A and B", "resistance is 3% away", "the bands are 500 wide". */
function apart(parsed: ParsedSentence, figure: Figure, sides: Sides, all: FactIndex): Quantity[] {
  const following = sides.next ? parsed.mentions.slice(parsed.mentions.indexOf(sides.next)) : [];
  const around = [...sides.before.slice(-2), ...following.slice(0, 2)].filter(isOtherLevel);
  const [first, second] =
    sides.next && isOtherLevel(sides.next) ? around.toReversed() : around.slice(-2).reverse();
  const some = meaningsOf(first);
  const others = /\bwid(?:e|th)\b/i.test(parsed.text) ? some : [...meaningsOf(second), ...sides.close];
  if (figure.sign !== 0) return distances(others, some, figure, all);
  return distancesEitherWay(others, some, figure, all).map(unsigned);
}

/** A percentage straight after a level: "support: -3%", "above the EMA by 5%", "高于均线5%". */
function trailing(
  parsed: ParsedSentence,
  figure: Figure,
  wording: Wording,
  sides: Sides,
  all: FactIndex,
): Quantity[] {
  const last = sides.before.at(-1);
  if (!last) return [];
  const [level, gap] = [meaningsOf(last), gapBetween(parsed, last, figure)];
  const lead = excerpt(parsed.text, last.start - 24, last.start);
  const isBare =
    figure.written === 'percent' &&
    isOtherLevel(last) &&
    /^(?:[^\p{L},]|\d,|at|보다|대비|より|を|से)*$/u.test(gap);
  if (ENDS_IN_TO.test(lead) && isOtherLevel(last) && figure.written === 'percent' && !breaksClause(gap)) {
    if (isBare || /\b(?:is|costs?|means?|be)\b/.test(gap)) return distances(level, sides.close, figure, all);
  }
  const side = Number(IS_OVER.test(lead)) - Number(IS_UNDER.test(lead));
  if (!isBare && !(BY.test(wording.lead) && side !== 0 && gap.length <= 30)) return [];
  const subjects = subjectsOf(parsed, figure, sides, last);
  if (!isYardstick(parsed, last) && side === 0) return distancesEitherWay(level, subjects, figure, all);
  // The direction stands before the name here, out of the wording's sight; a wrong one must match nothing.
  return distances(subjects, level, figure, all).map((quantity) =>
    side * quantity.value < 0 ? { ...quantity, value: Number.NaN } : quantity,
  );
}

/** The distances that the figure gives, when its words make it one between two facts. */
export function comparison(
  parsed: ParsedSentence,
  figure: Figure,
  wording: Wording,
  all: FactIndex,
): Quantity[] {
  const sides = sidesOf(parsed, figure, all);
  const { before, next, close } = sides;
  const { lead, tail } = wording;
  const isRelation = RELATION.test(tail) && (wording.direction !== 0 || !/^ ?over/i.test(tail));
  if (isRelation && next) {
    const [subjects, yardsticks] = [subjectsOf(parsed, figure, sides, next), meaningsOf(next)];
    const direct = distances(subjects, yardsticks, figure, all);
    // "3% from resistance" is as often counted from the close as from the resistance.
    const short = /^ ?from/i.test(tail) && wording.direction === 0 && direct.some(({ value }) => value < 0);
    return short ? distancesEitherWay(subjects, yardsticks, figure, all).map(unsigned) : direct;
  }
  // An opening gap is a fact of its own, and no distance between two others.
  const namesGap = factsOf([before.at(-1) ?? [], next ?? []].flat()).some(({ id }) => id.startsWith('gap.'));
  const isApart = APART.test(tail) || APART_BEFORE.test(lead.split(/\d/).at(-1) ?? '');
  if (isApart && (!namesGap || /^ ?away/i.test(tail))) return apart(parsed, figure, sides, all);
  if (next && isOtherLevel(next) && figure.written === 'percent' && TOWARDS.test(tail)) {
    return distances(meaningsOf(next), close, figure, all).map(figure.sign ? (same) => same : unsigned);
  }
  const last = before.at(-1);
  if (isRelation && last && isOtherLevel(last) && !/\bago\b/.test(tail)) {
    const isMeasuredAgainst = COMPARED_AFTER.test(gapBetween(parsed, last, figure));
    if (!isMeasuredAgainst) return distances(meaningsOf(last), close, figure, all);
  }
  return trailing(parsed, figure, wording, sides, all);
}
