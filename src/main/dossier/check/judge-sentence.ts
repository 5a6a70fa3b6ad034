import { PROPOSES, repeatsUser } from './claims';
import type { Figure } from './find-figures';
import type { Working } from './formula';
import { judgeFigure } from './judge-figure';
import { isResult, judgeByFormula, type Numbers } from './judge-formula';
import type { Mention } from './mentions';
import type { Citation, FigureContext, ParsedSentence, TextContext } from './parsed-sentence';
import { figuresOf } from './passage-figures';
import type { Finding } from './quantities';
import { breaksClause } from './sentences';
import { readWording } from './wording';

/** Only a unit or a closing bracket may stand between a figure and the citation that gives its value. */
const ADJACENT = /^(?: ?(?:days?|shares|bars?|ago|a share|per share))*[)"”]? ?$/i;
const REACH = 60;
const PERIOD = /\d+(?=[- ](?:trading )?(?:day|week|month|year|session))/g;

/** A figure, and what was found of it. Its formula is judged last, when the text's other numbers are known. */
interface JudgedFigure {
  context: FigureContext;
  finding: Finding | null;
  citation: Citation | undefined;
}

/** Judges each figure of a sentence. The citations are the sentence's own, placed within it. */
export function judgeSentence(
  parsed: ParsedSentence,
  citations: readonly Citation[],
  text: TextContext,
): JudgedFigure[] {
  const taken = new Set<Mention>();
  const confirmed = new Set<string>();
  return parsed.figures.map((figure, place) => {
    const citation = citations.find(({ at }) => at > figure.start);
    const gap = citation && parsed.text.slice(figure.end, Math.max(figure.end, citation.at));
    const isTagged = gap !== undefined && ADJACENT.test(gap);
    const isLast = (parsed.figures[place + 1]?.start ?? Infinity) >= (citation?.at ?? 0);
    const isCited = gap !== undefined && isLast && gap.length <= REACH && !breaksClause(gap);
    // In "$39 billion [d2.4], up 78%" the passage goes on to hold the next figure too.
    const previous = isTagged ? undefined : citations.findLast(({ at }) => at <= figure.start);
    const own = {
      facts: citation?.facts ?? [],
      quotes: [...(citation?.quotes ?? []), ...(previous?.quotes ?? [])],
    };
    const said = readWording(parsed.text, figure);
    // The verdict's stop and the analysts' target are facts.
    const proposal = said.proposal && !(isTagged && own.facts.some(({ label }) => PROPOSES.test(label)));
    const wording = { ...said, proposal, hypothetical: text.hypothetical || said.hypothetical };
    const context = { ...text, parsed, figure, wording, own, isTagged, isCited, taken, confirmed };
    return { context, finding: judgeFigure(context), citation };
  });
}

/** The formula that follows the figure: one that gives it, or else the next, if it gives no other figure. */
function formulaOf(own: JudgedFigure, figures: readonly JudgedFigure[]): Working | undefined {
  const { context, citation, finding } = own;
  const { isTagged, isCited } = context;
  const covered = figures.filter((other) => other.citation === citation);
  const isNext = isTagged || (isCited && finding?.status === 'unsupported');
  const isSpare = (working: Working): boolean => !covered.some((other) => isResult(working, other.context));
  const isQuoted = citation?.quotes.some(({ id }) => id === finding?.quote);
  const { workings = [] } = citation ?? {};
  return (
    workings.find((working) => isResult(working, context)) ??
    (isNext && !isQuoted && !repeatsUser(context) ? workings.find(isSpare) : undefined)
  );
}

/** The numbers that a figure's formula may write out: what the text cites, was told, or gives soundly elsewhere. */
function sourcesOf(own: JudgedFigure, figures: readonly JudgedFigure[]): Numbers {
  const { cited, extraFacts, usersFigures, givenFigures, all, parsed } = own.context;
  const sizes = (some: readonly Figure[]): number[] =>
    some.flatMap(({ readings }) => readings[0]?.size ?? []);
  const others = (status?: Finding['status']): Figure[] =>
    figures.flatMap((other) =>
      other !== own && other.finding?.status === status ? other.context.figure : [],
    );
  const sources = [...cited.facts, ...extraFacts, all.get('price.close'), ...cited.quotes.flatMap(figuresOf)];
  return {
    proven: [
      ...sources.flatMap((source) => source?.value ?? []),
      ...sizes([...givenFigures, ...others('verified')]),
    ],
    said: [
      ...sizes([...usersFigures, ...others()]),
      ...[all.get('horizon')?.value ?? []].flat(),
      ...[...parsed.written.matchAll(PERIOD)].map(Number),
    ],
  };
}

/** Sets each formula of a text against its figure, in order, so that one result can be used in the next. */
export function applyFormulas(figures: readonly JudgedFigure[]): void {
  for (const own of figures) {
    const working = formulaOf(own, figures);
    if (!working) continue;
    const finding = judgeByFormula(working, own.context, sourcesOf(own, figures));
    const isKnownAnyway = own.finding?.status === 'verified' && isResult(working, own.context);
    if (finding.status === 'verified' || !isKnownAnyway) own.finding = finding;
  }
}
