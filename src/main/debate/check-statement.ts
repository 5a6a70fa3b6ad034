import { indexFacts, type Dossier, type FactIndex } from '../../shared/dossier';
import type { Answer, CheckedText, Point, Spoken } from '../../shared/statement';
import { roundTo, sum } from '../analysis/statistics';
import { createChecker, overallCheck } from '../dossier/check/check-text';
import type { AnswerDraft, PointDraft, StatementDraft } from './draft';

export interface Speaker {
  agent: string;
  model: string | null;
  round: number;
  dossier: Dossier;
  /** All that the speaker had heard, its own earlier statements included. */
  heard: readonly Spoken[];
}

/** Anything with an id: what a rebuttal or a concession can name. */
export function claimsOf(statement: Spoken): (Point | Answer)[] {
  return [...statement.points, ...statement.rebuttals, ...statement.concessions];
}

function scorePoint(point: CheckedText, { why }: PointDraft, falsifiable: boolean, facts: FactIndex): number {
  if (point.check === 'contradicted') return 0;
  const cites = (kind: string): boolean => point.facts.some((id) => facts.get(id)?.kind === kind);
  const parts: [boolean, number][] = [
    [point.check === 'verified', 0.3],
    [cites('indicator'), 0.2],
    [cites('event'), 0.2],
    [why !== '', 0.2],
    [falsifiable && point.facts.length > 0, 0.1],
  ];
  return roundTo(sum(parts.map(([earned, worth]) => (earned ? worth : 0))), 1);
}

const asSentence = (text: string): string => (/[\p{L}\p{N}%)]$/u.test(text) ? `${text}.` : text);

/** Numbers a draft's points, and checks every figure and citation in it. */
export function checkStatement(
  draft: StatementDraft,
  { agent, model, round, dossier, heard }: Speaker,
): Spoken {
  const check = createChecker(dossier);
  const facts = indexFacts(dossier.facts);
  const ownPoints = heard.filter((statement) => statement.agent === agent).flatMap(({ points }) => points);
  const answerable = heard.filter((statement) => statement.agent !== agent).flatMap(claimsOf);
  let count = 0;
  const nextId = (): string => `${agent}${round}${String.fromCharCode(97 + count++)}`;

  const wrongIf = check({ ...draft.wrongIf, hypothetical: true });
  const falsifiable = /\d/.test(wrongIf.text) && wrongIf.check !== 'contradicted';
  const points: Point[] = [];
  for (const point of draft.points) {
    const text = `${asSentence(point.text)} ${asSentence(point.why)}`.trim();
    const checked = check({ text, facts: point.facts });
    const repeats = [...ownPoints, ...points].find((earlier) => earlier.text === text)?.id ?? null;
    points.push({ id: nextId(), ...checked, score: scorePoint(checked, point, falsifiable, facts), repeats });
  }
  const checkAnswer = (answer: AnswerDraft): Answer => {
    const checked = check(answer);
    const named = answer.target.toLowerCase().replace(/[^a-z\d]/g, '');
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
