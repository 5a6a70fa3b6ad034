import type { Fact } from '../../../shared/dossier/dossier';
import { isYardstick, type Attribution } from './attribution';
import { isRough, isRound, ratio } from './compare';
import { isClose } from './fact-kinds';
import type { Figure } from './find-figures';
import { repeats } from './known';
import { isPlainBound, isPlainMove } from './links';
import { factsOf } from './mentions';
import { MONTH } from './non-claims';
import type { FigureContext } from './parsed-sentence';
import { anywhere, closing, oneOf, opening } from './patterns';
import { stated, type FactQuantity, type Quantity } from './quantities';
import { lastClause } from './sentences';
import { FALL, HEDGE, OVER, PROPOSAL, RISE, UNDER } from './vocabulary';
import type { Wording } from './wording';

/** The marks on an oscillator's scale, which speakers name without claiming that it reads so. */
const SCALE_MARKS: [RegExp, number[]][] = [
  [/rsi/, [20, 30, 40, 50, 60, 70, 80]],
  [/fear_greed/, [20, 25, 50, 75, 80, 100]],
  [/^(macd|bb\.position|correlation)/, [0, 1]],
];

export const PROPOSES = anywhere(PROPOSAL);
const FIRST_PERSON = anywhere('I|we|my|our');
const OWN_PLAN = anywhere('I|we|my|our|buy|sell|add|exit|enter|short|accumulate');
/** Someone else's forecast is a matter of record. */
const REPORTED = anywhere(
  'guid\\w+|outlook|management|analysts?|consensus|street|expects|expected to|estimates?',
);
/** A reading follows "is", "at" or "of". A number that all know follows "the", "a" or a possessive. */
const AS_KNOWN = /(?:\b(?:the|an?|or|\d to|every|each)|['’]s) (?:(?!is|at|of)\p{L}+ )?$/iu;

const sizeOf = ({ readings }: Figure): number => readings[0]?.size ?? Number.NaN;
const isWhole = ({ written, readings }: Figure): boolean =>
  written === 'plain' && (readings[0]?.step ?? 0) >= 1;

/** 2, 2.5, 30, 85 and 10,000, but not 46 or 5,400. Sums in the millions are always claims. */
function isLandmark(figure: Figure): boolean {
  const { size = 0, step = 1 } = figure.readings[0] ?? {};
  if (size > 100) return figure.written === 'money' && size < 1e6 && size / step < 10;
  return size <= 5
    ? step >= (figure.written === 'percent' ? 1 : 0.1) && size % 0.5 === 0
    : step >= 1 && size % 5 === 0;
}

const ratioToClose = ({ figure, all }: FigureContext): number =>
  Math.min(
    ...stated([all.get('price.close') ?? []].flat(), figure, all).map((close) => ratio(figure, close)),
  );

/** The 46 of "from 46 to 69" is a past or present reading, even where the 69 is a forecast. */
const isStartingPoint = ({ lead, tail }: Wording): boolean =>
  /\bfrom $/i.test(lead) && /^ to \W{0,2}\d/i.test(tail);

export function isScaleMark({ parsed, figure, wording, cited }: FigureContext): boolean {
  const near: Fact[] = [...factsOf(parsed.mentions), ...cited.facts];
  return (
    isWhole(figure) &&
    !isStartingPoint(wording) &&
    SCALE_MARKS.some(([ids, marks]) => marks.includes(sizeOf(figure)) && near.some(({ id }) => ids.test(id)))
  );
}

/** A year, a product such as "RTX 5090", or the small count of "3 reasons". */
export function isLabel({ parsed, figure, wording, isTagged }: FigureContext): boolean {
  const digits = parsed.text.slice(figure.start, figure.end);
  const isProduct = /^\d+$/.test(digits) && /(?:\S \p{Lu}\p{L}+|\p{L}\p{Lu}\p{L}*) $/u.test(wording.lead);
  const isCount = isWhole(figure) || (/^\d+ points$/.test(digits) && wording.direction === 0 && !isTagged);
  return isProduct || /^(?:19[89]|20[0-4])\d$/.test(digits) || (isCount && sizeOf(figure) <= 12);
}

/** Whether the speaker chooses the figure, as a stop, a threshold or a scenario, and so claims nothing by it. */
export function isChosen(context: FigureContext, tagged: readonly Quantity[]): boolean {
  const { parsed, figure, wording, hypothetical, byUser, isCited } = context;
  const isSupposed = wording.hypothetical && (hypothetical || wording.bound !== null);
  // "A stop at 112 [support.1]" is chosen beside what it cites. Far from that, it misquotes it.
  if (isCited && tagged.length > 0) {
    const isBeside = isRough(figure) && tagged.some((quantity) => ratio(figure, quantity) < 1.05);
    return (wording.proposal || isSupposed) && (isBeside || (isSupposed && isLandmark(figure)));
  }
  if (isStartingPoint(wording) && !wording.proposal && !hypothetical) return false;
  if (hypothetical || (byUser && FIRST_PERSON.test(wording.lead))) return true;
  // Speakers choose whole percentages. "24.9% of the portfolio" is meant for a fact that the text lists.
  const isOwed = context.listed.some(({ id, scale }) => scale === 'percent' && !context.confirmed.has(id));
  if (figure.written === 'percent' && !isRough(figure) && isOwed && !wording.hypothetical) return false;
  if (REPORTED.test(wording.lead) && !isSupposed) return false;
  if (wording.proposal || figure.written === 'atrs') return true;
  if (wording.hypothetical && OWN_PLAN.test(parsed.text)) return true;
  // "A break below 181.30", to the cent, refers to a level, which must exist.
  if (isSupposed) return isRough(figure);
  const isPrice = ratioToClose(context) <= 2;
  const isPlanned = wording.hypothetical || PROPOSES.test(parsed.text.slice(0, figure.start));
  const isProjected =
    isRough(figure) &&
    (wording.hypothetical ||
      (wording.outlook &&
        (isPrice ||
          (figure.written === 'percent' &&
            (isLandmark(figure) || /potential|upside|downside/i.test(wording.lead))))));
  if (tagged.length === 0 && ((isPrice && isPlanned) || (isProjected && (isPrice || sizeOf(figure) < 1e6))))
    return true;
  if (!isLandmark(figure) || figure.sign !== 0 || wording.direction !== 0 || tagged.length > 0) return false;
  return (
    AS_KNOWN.test(wording.lead) ||
    wording.bound === 'under' ||
    /\bnot? more than $/i.test(wording.lead) ||
    FIRST_PERSON.test(wording.lead)
  );
}

const THE_USERS = anywhere(
  'your?|trader|user|question|paid|bought|cost|entry|position|holding|stake|bid|order|buy(?:ing)?|sell(?:ing)?',
);

/** "You are up 43%" repeats the user. "Revenue grew 43%" is a claim, whatever the user wrote. */
export function repeatsUser(context: FigureContext): boolean {
  const { parsed, figure, wording, usersFigures } = context;
  if (!repeats(figure, usersFigures)) return false;
  const isBarePrice = ratioToClose(context) <= 2 && /^(?:and |at )?$/i.test(wording.lead.trimStart());
  return (
    isBarePrice || wording.hypothetical || THE_USERS.test(parsed.text.slice(0, figure.end) + wording.tail)
  );
}

const AGO = [
  '(?:\\d|#|five|a few|several|a|one) (?:trading |daily )?(?:bars?|days?|sessions?|candles?|week) (?:ago|earlier|before|back)',
  'last week|earlier|previously|zuvor|vor (?:fünf|#) \\p{L}+|hace (?:cinco|#) \\p{L}+',
].join('|');
const PAST_BEFORE = closing(
  `${oneOf('from|was|had been|against|versus|vs\\.?|compared (?:with|to)|desde|从|由')}(?: ${oneOf(HEDGE, 'at|just|only|negative')}){0,2}`,
);
const PAST_AFTER = opening(`${oneOf(AGO)}|에서|から|से|(?:→|->|a |à |auf ) ?\\W{0,2}\\d`);
const DATED_EARLIER = closing(`${oneOf(AGO)}(?:(?!${oneOf('is|now|today|to')})\\D){0,40}`);

/** Whether the words look back, so that the figure may be an earlier reading. "RSI is 55" never is one. */
export const speaksOfPast = ({ parsed, figure, wording }: FigureContext): boolean =>
  PAST_BEFORE.test(wording.lead) ||
  PAST_AFTER.test(wording.tail) ||
  DATED_EARLIER.test(parsed.text.slice(0, figure.start));

const MOVES = anywhere(RISE, FALL);
const ELSEWHERE = anywhere(
  'ago|earlier|prior|previous(?:ly)?|before|until|since|then|once|peak(?:ed)?|pre|yesterday|\\p{L}{3,6}(?<!to)day|q[1-4#]|fy#*|####',
  '(?:last|in a|this) (?:week|month|quarter|year|time)|when|not|never|per|ex|excluding|adjusted|forward|implie[sd]|assum\\w+|peers?|rivals?',
  MONTH,
);

/** Whether the words leave room for the figure to be something else than the present value of this fact. */
export function isQualified({ fact, sense }: FactQuantity, context: FigureContext): boolean {
  const { parsed, figure, wording } = context;
  const clause = `${wording.lead} ${wording.tail.split(/\d|\b(?:and|after|against|versus)\b/)[0]}`;
  const [other] =
    ELSEWHERE.exec(`${/^[^,\d]{1,40},/.exec(parsed.text.slice(0, figure.start))?.[0] ?? ''} ${clause}`) ?? [];
  const isOwnWord =
    fact.label.toLowerCase().includes(other?.toLowerCase() ?? '') ||
    (fact.id.startsWith('change.') && /^(?:in|this)/i.test(other ?? ''));
  if (!isOwnWord && figure.written !== 'bars') return true;
  // "Fell 12%" and "$5 above" give a change of a level, and not the level.
  const isChange =
    wording.direction !== 0 &&
    sense === 'level' &&
    !MOVES.test(fact.label) &&
    !/(?:positive|negative)(?: at)? ?\(?$/i.test(wording.lead);
  const isOtherUnit = figure.written === 'points' && sense !== 'change';
  return (
    isChange || isOtherUnit || /\bfrom $/i.test(wording.lead) || (wording.bound !== null && !isRound(figure))
  );
}

const OPENS_PHRASE = closing(
  `(?:^|[^\\p{L}\\s#]|[^\\p{Script=Latin}\\s#]|${oneOf('with|and|as|at|to|by|of|on|than|if|why|is|has|see|note|says?|shows?|think|mit|und|con|y', OVER, UNDER)}) *(?:${oneOf("the|an?|its|der|die|das|el|la|le|current|last|latest|today['’]s|\\p{L}+['’]s")} *){0,2}`,
);
const PRICE_MOVED = opening(
  `(?:it|(?:the )?(?:price|stock|shares)) (?:is |are |has |have )?${oneOf(RISE, FALL)}(?: by)? $`,
);
/** A company's accounts have a value for each quarter, year and segment. */
const ACCOUNTS = /^company\.(?!pe$)|^(?:quarter|statement|estimate)/;

/** "The EMA at 100" gives a present value even inside an "if" or beside a stop. "A close at 100" need not. */
export function givesPresentValue(
  { link, gap, name }: Attribution,
  { figure, wording }: FigureContext,
): boolean {
  const isOpen = wording.hypothetical || wording.proposal;
  if (link !== 'plain' || name.naming !== 'name' || PROPOSES.test(gap)) return false;
  if (gap === '' && figure.written === 'percent' && isOpen) return false;
  return !isOpen || !factsOf([name]).some(isClose) || (/\bof\b/.test(gap) && !wording.hypothetical);
}

/** The one fact that the words name outright, with the figure as its value. */
export function outrightFact(
  tie: Attribution,
  meanings: readonly FactQuantity[],
  context: FigureContext,
): FactQuantity | null {
  const { parsed, figure, wording, cited } = context;
  const [name, meant] = [tie.name, meanings[0]];
  if (!name || !meant || name.naming === 'hint' || isQualified(meant, context)) return null;
  const { fact } = meant;
  const isOne = meanings.every((other) => other.fact === fact || other.fact.id.startsWith('daily.'));
  const isWholeName = name.meanings.some(
    (meaning) => meaning.fact === fact && (meaning.fit >= 0.85 || cited.facts.includes(fact)),
  );
  const mayBeOtherPeriod = ACCOUNTS.test(fact.id) && (!cited.facts.includes(fact) || cited.quotes.length > 0);
  const isCounted = tie.gap === '' && fact.scale === 'count' && !name.qualifier && fact.unit !== 'days';
  // In "it closed above the band at 100" and "support is below the price at 100", the figure may be either's.
  const isShared =
    tie.gap === ' at ' && isYardstick(parsed, name) && (isClose(fact) || ratioToClose(context) < 1.001);
  if (!isOne || !isWholeName || isShared || mayBeOtherPeriod || isCounted) return null;
  const isOpen = wording.hypothetical || wording.proposal;
  const standsAlone = OPENS_PHRASE.test(lastClause(parsed.text.slice(0, Math.min(name.start, figure.start))));
  if (name.naming === 'period') {
    const isSpelt = tie.link === 'plain' && /change|return/i.test(parsed.text.slice(name.start, name.end));
    // A week or a month may be the calendar's, unless the speaker cites the change over that many days.
    const isCitedMove = cited.facts.includes(fact) && PRICE_MOVED.test(wording.lead);
    return !isOpen && (isCitedMove || (isSpelt && standsAlone)) ? meant : null;
  }
  if (!givesPresentValue(tie, context)) {
    const isVerb =
      /\p{L}/u.test(tie.gap) &&
      !/\ban? $/.test(tie.gap) &&
      (tie.link === 'tight' || isPlainBound(tie.gap) || isPlainMove(tie.gap));
    if (
      !isVerb ||
      isOpen ||
      tie.gap.trim().split(' ').length > 3 ||
      (isScaleMark(context) && !isPlainBound(tie.gap))
    )
      return null;
  }
  return name.qualifier || fact.unit === 'days' || standsAlone ? meant : null;
}

const NEGATIVE = anywhere(
  FALL,
  UNDER,
  'negative|bearish|red|inver\\w+|loss(?:es)?|outflows?|deficit|miss(?:ed)?|shortfall|discount|lag(?:s|ged|ging)?(?! at)|downside',
);

const UNSIGNED = anywhere('mov(?:e[sd]?|ing)|swings?|swung|distance|gap|away|off|from|within|travel');

/** "The change is 3%" says that it is positive; "it moved 3%" does not. */
export function withImpliedSign(tie: Attribution | null, { parsed, figure, wording }: FigureContext): Figure {
  const { lead, tail, direction, bound } = wording;
  const around = `${lead} ${tail.split(/\d/)[0]}`;
  if (figure.sign !== 0 || direction !== 0 || bound !== null) return figure;
  // The "minus" of "the 10-year minus 2-year yield is 0.5" is part of a name.
  const isOpen =
    tie?.link === 'plain'
      ? NEGATIVE.test(lastClause(parsed.text.slice(0, Math.min(tie.name.start, figure.start))))
      : UNSIGNED.test(around) || NEGATIVE.test(around);
  return isOpen ? figure : { ...figure, sign: 1 };
}
