import type { Side } from '../../../shared/debate/bull-bear';
import type { Objection } from '../../../shared/debate/challenge';
import type { Session } from '../../../shared/debate/session';
import type { Point, Spoken } from '../../../shared/debate/statement';
import { roundTo, sum } from '../../analysis/statistics';
import { forceOf } from '../devil/rule-devil';
import type { AnswerDraft, StatementDraft } from '../draft';
import { lastStatement } from './judge';
import { signalsIn } from './signals';
import type { Signal } from './signals/signal';

const MOST_CONCESSIONS = 2;

/** The signal that a point argues from. A model's point is known by the fact that it leads with. */
export function signalBehind(point: Point, signals: readonly Signal[]): Signal | undefined {
  const own = signals.find(({ claim }) => point.text.startsWith(claim.text));
  if (own) return own;
  const rests = [...point.marks.flatMap(({ fact }) => fact ?? []), ...point.facts].filter(
    (id) => id !== 'price.close',
  );
  return rests.flatMap((id) => signals.find(({ claim }) => claim.facts.includes(id)) ?? [])[0];
}

interface Exchange {
  own: { signals: readonly Signal[]; statements: readonly Spoken[] };
  opposing: { signals: readonly Signal[]; statements: readonly Spoken[] };
}

/** A rebuttal if the facts give one, else a concession if the point rests on one of the opponent's signals. */
function answerTo(
  point: Point,
  opposing: readonly Signal[],
): { rebuttal?: AnswerDraft; concession?: AnswerDraft } {
  const target = point.id;
  const mark = point.marks.find(({ status }) => status === 'contradicted');
  if (mark?.fact)
    return { rebuttal: { target, text: `That figure is wrong. ${mark.truth}.`, facts: [mark.fact] } };
  const signal = signalBehind(point, opposing);
  if (signal?.counter) return { rebuttal: { target, ...signal.counter } };
  return signal ? { concession: { target, text: signal.granted, facts: signal.claim.facts } } : {};
}

/** Rebuts what the facts allow and concedes the rest. Nothing is answered twice. */
export function answerOpponent({
  own,
  opposing,
}: Exchange): Record<'rebuttals' | 'concessions', AnswerDraft[]> {
  const given = own.statements.flatMap(({ rebuttals, concessions }) => [...rebuttals, ...concessions]);
  const isOpen = ({ id }: { id: string }): boolean => !given.some(({ target }) => target === id);
  const said = new Set(given.map(({ text }) => text));
  const rebuttals: AnswerDraft[] = [];
  const concessions: AnswerDraft[] = [];
  const offer = (list: AnswerDraft[], answer: AnswerDraft): void => {
    if (!said.has(answer.text)) list.push(answer);
    said.add(answer.text);
  };

  const points = opposing.statements.flatMap((statement) => statement.points);
  for (const point of points.filter((candidate) => candidate.repeats === null && isOpen(candidate))) {
    const { rebuttal, concession } = answerTo(point, opposing.signals);
    if (rebuttal) offer(rebuttals, rebuttal);
    if (concession) offer(concessions, concession);
  }

  const ownPoints = own.statements.flatMap((statement) => statement.points);
  for (const rebuttal of opposing.statements.flatMap((statement) => statement.rebuttals).filter(isOpen)) {
    const point = ownPoints.find(({ id }) => id === rebuttal.target);
    const signal = point && signalBehind(point, own.signals);
    const isFair =
      rebuttal.check === 'verified' && signal?.counter?.facts.some((id) => rebuttal.facts.includes(id));
    if (!signal || !isFair) continue;
    const text = `That is fair, and I count ${signal.name} for less.`;
    offer(concessions, { target: rebuttal.id, text, facts: signal.claim.facts });
  }
  return { rebuttals, concessions: concessions.slice(0, MOST_CONCESSIONS) };
}

/**
 * A side's answer to the devil's advocate. It rebuts what the facts allow and concedes the rest, and each verified
 * objection that it can't answer takes a share of its force off the side's confidence and size.
 */
export function defendByRules(
  { dossier, rounds, terms: { rules } }: Session,
  side: Side,
  objection: Objection,
): StatementDraft {
  const last = lastStatement(rounds.slice(0, objection.round - 1), side);
  const standing: Omit<StatementDraft, 'thesis'> = {
    points: [],
    rebuttals: [],
    concessions: [],
    wrongIf: { text: last.wrongIf.text, facts: last.wrongIf.facts },
    confidence: last.confidence,
    confidenceReason: 'My conviction is unchanged.',
    position: last.position,
  };
  if (last.model !== null)
    return { ...standing, thesis: 'The case stands: the rules cannot speak for a model’s reasons.' };
  if ((objection.urges === 'BUY') === (side === 'bull')) {
    return {
      ...standing,
      thesis: 'Those points are on my side, and I had counted the facts behind them already.',
    };
  }

  const opposing = signalsIn(dossier, rules).filter((signal) => signal.side !== side);
  const rebuttals: AnswerDraft[] = [];
  const concessions: AnswerDraft[] = [];
  const forces: number[] = [];
  for (const point of objection.points) {
    const { rebuttal, concession } = answerTo(point, opposing);
    if (rebuttal) rebuttals.push(rebuttal);
    if (concession) {
      concessions.push(concession);
      forces.push(forceOf(point, rules));
    }
  }
  const loss = Math.min(1, sum(forces) * rules.persuasion);
  if (loss === 0)
    return {
      ...standing,
      rebuttals,
      concessions,
      thesis: 'No objection holds up against the facts, so I stay where I am.',
    };
  return {
    ...standing,
    rebuttals,
    concessions,
    thesis: 'The facts give me no answer to part of that case, so I give some ground.',
    confidence: roundTo(last.confidence * (1 - loss), 2),
    confidenceReason: 'My conviction falls with each objection that I cannot answer.',
    position: roundTo(last.position * (1 - loss), 0),
  };
}
