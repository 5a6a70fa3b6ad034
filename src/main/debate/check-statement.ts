import {
  citationsOf,
  type Answer,
  type CheckedText,
  type Point,
  type Spoken,
} from '../../shared/debate/statement';
import type { Dossier, FactIndex } from '../../shared/dossier/dossier';
import { createChecker, overallCheck } from '../dossier/check/check-text';
import { factsIn } from '../dossier/fact-index';
import type { AnswerDraft, PointDraft, StatementDraft } from './draft';

interface PointContext {
  dossier: Dossier;
  /** The speaker's points from earlier rounds. */
  earlier?: readonly Point[];
  /** The speaker has said what would prove it wrong. */
  falsifiable?: boolean;
  nextId(): string;
}

/** Yields `bull1a`, `bull1b` and so on, and after `z`, `za`. */
export function idSequence(agent: string, round: number): () => string {
  let count = 0;
  return () => `${agent}${round}${'z'.repeat(count / 26)}${String.fromCharCode(97 + (count++ % 26))}`;
}

/** A model may write `Bull-1A` for `bull1a`. */
export const idAsMeant = (written: string): string => written.toLowerCase().replace(/[^a-z\d]/g, '');

function scorePoint(point: CheckedText, { why }: PointDraft, falsifiable: boolean, facts: FactIndex): number {
  if (point.check === 'contradicted') return 0;
  const cites = (kind: string): boolean => point.facts.some((id) => facts.get(id)?.kind === kind);
  const tenths =
    3 * Number(point.check === 'verified') +
    2 * Number(cites('indicator')) +
    2 * Number(cites('event') || point.quotes !== undefined) +
    2 * Number(why !== '') +
    Number(falsifiable && citationsOf(point).length > 0);
  return tenths / 10;
}

const asSentence = (text: string): string =>
  !text.endsWith('.') && /[\p{L}\p{N}%)\]]$/u.test(text.slice(-2)) ? `${text}.` : text;

/** Numbers, checks and scores a speaker's points. */
export function checkPoints(
  drafts: readonly PointDraft[],
  { dossier, earlier = [], falsifiable = false, nextId }: PointContext,
): Point[] {
  const check = createChecker(dossier);
  const facts = factsIn(dossier);
  const points: Point[] = [];
  for (const draft of drafts) {
    const text = `${asSentence(draft.text)} ${asSentence(draft.why)}`.trim();
    const checked = check({ text, facts: draft.facts });
    const isSame = (other: Point): boolean => other.text === checked.text;
    const point: Point = {
      id: nextId(),
      text: checked.text,
      check: checked.check,
      marks: checked.marks,
      facts: checked.facts,
      badCitations: checked.badCitations,
      score: scorePoint(checked, draft, falsifiable, facts),
      repeats: (earlier.find(isSame) ?? points.find(isSame))?.id ?? null,
    };
    if (checked.quotes) point.quotes = checked.quotes;
    if (draft.contribution !== undefined) point.contribution = draft.contribution;
    if (draft.baseRate) point.baseRate = draft.baseRate;
    points.push(point);
  }
  return points;
}

export interface Speaker {
  agent: string;
  model: string | null;
  round: number;
  dossier: Dossier;
  /** All that the speaker had heard, its own earlier statements included. */
  heard: readonly Spoken[];
  /** A devil's advocate's points, which it may answer too. */
  objections?: readonly Point[] | undefined;
}

/** Anything with an id: what a rebuttal or a concession can name. */
export function claimsOf(statement: Spoken): (Point | Answer)[] {
  return [...statement.points, ...statement.rebuttals, ...statement.concessions];
}

/** Numbers a draft's points, and checks every figure and citation in it. */
export function checkStatement(
  draft: StatementDraft,
  { agent, model, round, dossier, heard, objections = [] }: Speaker,
): Spoken {
  const check = createChecker(dossier);
  const ownPoints = heard.filter((statement) => statement.agent === agent).flatMap(({ points }) => points);
  const answerable = heard
    .filter((statement) => statement.agent !== agent)
    .flatMap(claimsOf)
    .concat(objections);
  const nextId = idSequence(agent, round);

  const wrongIf = check({ ...draft.wrongIf, hypothetical: true });
  const falsifiable = /\d/.test(wrongIf.text) && wrongIf.check !== 'contradicted';
  const points = checkPoints(draft.points, { dossier, earlier: ownPoints, falsifiable, nextId });
  const checkAnswer = (answer: AnswerDraft): Answer => {
    const checked = check(answer);
    const named = idAsMeant(answer.target);
    const target = answerable.find(({ id }) => id === named)?.id ?? null;
    const badCitations = target ? checked.badCitations : [...checked.badCitations, `point ${answer.target}`];
    return {
      id: nextId(),
      target,
      ...checked,
      badCitations,
      check: overallCheck(checked.marks, badCitations),
    };
  };

  return {
    agent,
    model,
    status: 'spoke',
    thesis: check({ text: draft.thesis }),
    points,
    rebuttals: draft.rebuttals.map(checkAnswer),
    concessions: draft.concessions.map(checkAnswer),
    wrongIf,
    confidence: draft.confidence,
    confidenceReason: check({ text: draft.confidenceReason }),
    position: draft.position,
  };
}
