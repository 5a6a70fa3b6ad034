import type { Check, CheckedText, Mark } from '../../../shared/debate/statement';
import { quoteOf } from '../../../shared/documents/citation';
import { indexFacts, type Dossier } from '../../../shared/dossier/dossier';
import { isRound } from './compare';
import { isEarlierReading, presentIdOf } from './fact-kinds';
import { differences, echoesLabel, matching, nearlyMisses, owed } from './evidence';
import { isIncidental, isRough, isRoughMove, isScaleMark } from './figure-forms';
import { judgeFigure } from './judge-figure';
import { createMentionFinder, factsOf, type Mention } from './mentions';
import { stated, UNSUPPORTED, type Finding, type Quantity } from './quantities';
import { createQuotationHider } from './quotations';
import { createRateHider } from './quoted-rates';
import { reviewMark } from './review-mark';
import {
  listUpTo,
  parseSentence,
  type PassageContext,
  type FigureContext,
  type ParsedSentence,
} from './parsed-sentence';
import { plainText, splitSentences } from './sentences';
import { idsIn, readTags } from './tags';
import { readWording } from './wording';

const OWN_PLAN = /\b(?:I|we|my|our|buy|sell|add|exit|enter|short|accumulate)\b/i;

/** Whether the figure's own form shows that it is no reading: a round bound, a rough forecast, a scale's mark. */
function isClearlyNoClaim(context: FigureContext): boolean {
  const { parsed, figure, wording, cited, hypothetical } = context;
  if (hypothetical || figure.written === 'bars' || figure.written === 'atrs') return true;
  if (isScaleMark(figure, [...factsOf(parsed.mentions), ...cited])) return true;
  if (wording.bound && isRound(figure) && (figure.written !== 'percent' || isRough(figure))) return true;
  const isWhole = isRough(figure) && figure.readings.some(({ step }) => step >= 1);
  const looksAhead = wording.outlook || wording.hypothetical || wording.proposal;
  return looksAhead && (isWhole || isRoughMove(context));
}

/** "A break below 181.30", to the cent, refers to a level. "I would sell below 181.30" chooses one. */
function refersToLevel({ parsed, figure, wording }: FigureContext): boolean {
  const isPrice = figure.written === 'money' || figure.written === 'plain';
  const isTrigger = wording.hypothetical && wording.bound !== null && !wording.proposal;
  return isPrice && isTrigger && !isRough(figure) && !OWN_PLAN.test(parsed.text);
}

/** What the figure would be a wrong value of. A proposal can misstate only a size that the dossier works out. */
function expected(gaps: readonly Quantity[], context: FigureContext): Quantity[] {
  const unsaid = owed(context);
  if (context.wording.proposal) return unsaid.filter(({ fact }) => fact.id.startsWith('size.'));
  return context.figure.written === 'percent' ? [...unsaid, ...gaps] : unsaid;
}

/** A figure that was passed over is a claim after all if it narrowly misses what the point cites and leaves unsaid. */
function reviewSilence(context: FigureContext): Finding | null {
  const { figure, cited, all } = context;
  if (isClearlyNoClaim(context)) return null;
  // Any small count is the difference of two others.
  const gaps = isIncidental(figure) ? [] : differences(context);
  const isClaim = refersToLevel(context) || nearlyMisses(expected(gaps, context), context);
  if (!isClaim || echoesLabel(context)) return null;
  const known = stated(isRound(figure) && cited.length > 0 ? cited : [...all.values()], figure, all);
  return matching([...known, ...gaps], context).length > 0 ? null : UNSUPPORTED;
}

export interface Claim {
  text: string;
  facts?: readonly string[];
  /** The text describes what has not happened, so a level in it is a proposal. */
  hypothetical?: boolean;
}

type Checked = Pick<Dossier, 'facts' | 'instrument' | 'baseRates' | 'reading' | 'question'>;

export type Checker = (claim: Claim) => CheckedText;

/** The worst finding decides. A citation of nothing is as unsupported as a figure from nowhere. */
export function overallCheck(marks: readonly Mark[], badCitations: readonly string[]): Check {
  const has = (status: Mark['status']): boolean => marks.some((mark) => mark.status === status);
  if (has('contradicted')) return 'contradicted';
  if (has('unsupported') || badCitations.length > 0) return 'unsupported';
  return has('verified') ? 'verified' : 'no-figure';
}

function markSentence(parsed: ParsedSentence, passage: PassageContext, offset: number): Mark[] {
  const taken = new Set<Mention>();
  const confirmed = new Set<string | null>();
  const judged = parsed.figures.map((figure) => {
    const own = readWording(parsed.text, figure);
    // "Targets: 100, then 110" proposes both.
    const [first = figure] = listUpTo(parsed, parsed.figures, figure);
    const shared = first === figure ? own : readWording(parsed.text, first);
    const wording = {
      ...own,
      proposal: own.proposal || shared.proposal,
      hypothetical: passage.hypothetical || own.hypothetical || shared.hypothetical,
    };
    const context = { ...passage, parsed, figure, wording, taken, confirmed };
    const { finding, basis } = judgeFigure(context);
    if (finding?.status === 'verified') confirmed.add(finding.fact);
    if (finding && basis && basis !== 'distance') for (const name of basis.mentions) taken.add(name);
    return { context, finding, basis };
  });
  // Only now is it known which facts the sentence's other figures account for.
  return judged.flatMap(({ context, finding: first, basis }) => {
    const finding = first ? reviewMark(first, basis, context) : reviewSilence(context);
    if (!finding) return [];
    const { status, fact, truth } = finding;
    const { start, end } = context.figure;
    return [{ start: offset + start, end: offset + end, status, fact, truth }];
  });
}

function buildChecker({ facts, instrument, baseRates, reading }: Checked): Checker {
  const known = indexFacts(facts);
  const all = indexFacts(facts.filter((fact) => !isEarlierReading(fact)));
  const earlier = facts.filter(isEarlierReading);
  const assetNames = [instrument.symbol, ...instrument.symbol.split('/'), instrument.name ?? ''];
  const findMentions = createMentionFinder(facts, instrument.symbol.split(/[/.-]/)[0] ?? '');
  const hideQuotations = createQuotationHider(facts);
  const hideRates = createRateHider(baseRates);

  return ({ text: tagged, facts: citations = [], hypothetical = false }) => {
    const { text, tags } = readTags(tagged, (id) => known.has(id));
    const ids = [...new Set([...citations.flatMap(idsIn), ...tags.flatMap((tag) => tag.ids)])];
    const quotes = ids.flatMap((id) => quoteOf(reading, id) ?? []);
    const cited = ids.flatMap((id) => known.get(id) ?? []);
    const badCitations = ids.filter((id) => !known.has(id) && !quotes.some((quote) => quote.id === id));
    const unquoted = hideQuotations(plainText(text));
    const present = cited.flatMap((fact) => all.get(presentIdOf(fact)) ?? []);
    const passage = { all, earlier, cited: [...new Set([...present, ...unquoted.quoted])], hypothetical };
    const marks = splitSentences(unquoted.text)
      .filter((sentence) => /\d/.test(sentence.text))
      .flatMap(({ text: written, offset }) => {
        const sentence = hideRates(written);
        const parsed = parseSentence(sentence, findMentions(sentence), assetNames);
        return markSentence(parsed, passage, offset);
      });
    return {
      text,
      check: overallCheck(marks, badCitations),
      marks,
      facts: cited.map(({ id }) => id),
      badCitations,
      ...(quotes.length > 0 && { quotes }),
    };
  };
}

/** A dossier is frozen, and every turn of a debate asks for its checker. */
const checkers = new WeakMap<Checked, Checker>();

/** Takes a sentence that cites facts as verified, without reading it. One mark covers it all. */
const trust: Checker = ({ text, facts = [] }) => {
  const [fact] = facts;
  const marks: Mark[] = fact ? [{ start: 0, end: text.length, status: 'verified', fact, truth: null }] : [];
  return { text, check: fact ? 'verified' : 'no-figure', marks, facts: [...facts], badCitations: [] };
};

/**
 * Runs a debate among rule agents, which write their figures straight from the facts that they cite, on a copy of the
 * dossier. The check takes most of such a debate's time, so only sentences that quote somebody else's figures get it.
 */
export function trustingRuleAgents<Kind extends Checked, Result>(
  dossier: Kind,
  debate: (copy: Kind) => Result,
): Result {
  const copy = { ...dossier };
  const outside = dossier.facts.filter(({ quoted, label }) => quoted && /\d/.test(label));
  checkers.set(copy, (claim) =>
    dossier.reading || outside.some(({ id }) => claim.facts?.includes(id))
      ? createChecker(dossier)(claim)
      : trust(claim),
  );
  try {
    return debate(copy);
  } finally {
    // V8 keeps a weak map's values, and so each dossier of a backtest, until a full collection.
    checkers.delete(copy);
  }
}

/** Compares every figure of a text with the dossier. It marks, and never rejects. */
export function createChecker(dossier: Checked): Checker {
  const checker = checkers.get(dossier) ?? buildChecker(dossier);
  checkers.set(dossier, checker);
  return checker;
}
