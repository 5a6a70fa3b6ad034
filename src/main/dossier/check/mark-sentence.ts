import type { Mark } from '../../../shared/debate/statement';
import type { Fact } from '../../../shared/dossier/dossier';
import { PROPOSES } from './claims';
import type { Figure } from './find-figures';
import { isResult, judgeByFormula } from './judge-formula';
import { judgeFigure } from './judge-figure';
import { repeats } from './known';
import type { Mention } from './mentions';
import {
  listUpTo,
  type Citation,
  type FigureContext,
  type ParsedSentence,
  type TextContext,
} from './parsed-sentence';
import type { Finding } from './quantities';
import { breaksClause } from './sentences';
import { readWording, type Wording } from './wording';

/** Only a unit or a closing bracket may stand between a figure and the citation that gives its value. */
const ADJACENT = /^(?: ?(?:days?|shares|bars?|ago|a share|per share))*[)"”]? ?$/i;
const FORMULA_REACH = 60;

/** A figure, and what was found of it. Its formula is judged last, when the text's other numbers are known. */
export interface JudgedFigure {
  context: FigureContext;
  finding: Finding | null;
  citation: Citation | undefined;
}

function wordingOf(
  parsed: ParsedSentence,
  figure: Figure,
  tagged: readonly Fact[],
  { hypothetical }: TextContext,
): Wording {
  const own = readWording(parsed.text, figure);
  // "Targets: 100, then 110" proposes both.
  const [first = figure] = listUpTo(parsed, parsed.figures, figure);
  const shared = first === figure ? own : readWording(parsed.text, first);
  return {
    ...own,
    // The verdict's stop and the analysts' target are facts.
    proposal: (own.proposal || shared.proposal) && !tagged.some(({ label }) => PROPOSES.test(label)),
    hypothetical: hypothetical || own.hypothetical || shared.hypothetical,
  };
}

/** Judges each figure of a sentence. The citations are the sentence's own, placed within it. */
export function judgeSentence(
  parsed: ParsedSentence,
  citations: readonly Citation[],
  text: TextContext,
): JudgedFigure[] {
  const taken = new Set<Mention>();
  const confirmed = new Set<string>();
  return parsed.figures.map((figure) => {
    const citation = citations.find(({ at }) => at >= figure.end);
    const isTagged = citation !== undefined && ADJACENT.test(parsed.text.slice(figure.end, citation.at));
    // In "$39 billion [d2.4], up 78%" the passage goes on to hold the next figure too.
    const previous = isTagged ? undefined : citations.findLast(({ at }) => at < figure.end);
    const own = {
      facts: citation?.facts ?? [],
      quotes: [...(citation?.quotes ?? []), ...(previous?.quotes ?? [])],
    };
    const wording = wordingOf(parsed, figure, isTagged ? own.facts : [], text);
    const context = { ...text, parsed, figure, wording, own, isTagged, taken, confirmed };
    const { finding, names } = judgeFigure(context);
    if (finding?.status === 'verified' && finding.fact) confirmed.add(finding.fact);
    for (const name of names) taken.add(name);
    return { context, finding, citation };
  });
}

/** The sentence's marks, once each formula has been set against the figure that it belongs to. */
export function marksOf(
  judged: readonly JudgedFigure[],
  sourcesFor: (figure: JudgedFigure) => number[],
): Mark[] {
  return judged.flatMap((one) => {
    const { context, citation } = one;
    const { parsed, figure } = context;
    const covered = judged.filter((other) => other.citation === citation);
    const gap = parsed.text.slice(figure.end, citation?.at);
    const isLast = covered.at(-1) === one && gap.length <= FORMULA_REACH && !breaksClause(gap);
    const workings = citation?.workings ?? [];
    const working =
      workings.find((formula) => isResult(formula, context)) ??
      (isLast &&
      (context.isTagged || one.finding?.status !== 'verified') &&
      !repeats(figure, context.usersFigures)
        ? workings.find((formula) => !covered.some((other) => isResult(formula, other.context)))
        : undefined);
    const byFormula = working && judgeByFormula(working, context, sourcesFor(one));
    // A figure that a passage holds, or that the speaker chooses, needs no formula to be right.
    const stands = one.finding
      ? one.finding.status === 'verified' &&
        (one.finding.quote !== undefined || (working && isResult(working, context)))
      : context.wording.proposal && !context.isTagged;
    const finding = byFormula && (byFormula.status === 'verified' || !stands) ? byFormula : one.finding;
    return finding ? [{ start: figure.start, end: figure.end, ...finding }] : [];
  });
}
