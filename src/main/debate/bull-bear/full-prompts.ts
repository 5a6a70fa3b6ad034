import { opponentOf, type Brief, type Juror, type Side } from '../../../shared/debate/bull-bear';
import type { Objection } from '../../../shared/debate/challenge';
import type { Round, Session } from '../../../shared/debate/session';
import { hasSpoken, type Spoken } from '../../../shared/debate/statement';
import { baseRateLines } from '../base-rates/prompt-lines';
import { objectionLines } from '../devil/challenge';
import { retold } from '../prompt/prompt-text';
import { BEAR_FIRST, jurorTask, REASONING } from './prompts';
import { signalsIn } from './signals';

const STATEMENT_FIELDS = [
  'Reply in JSON with:',
  '"thesis": the main reason for your side in one or two sentences, as an answer to the trader\'s question if there is one.',
  '"points": up to 4 points, strongest first, each on different evidence. Repeat none that you have made; after round 1, one or two new ones are enough. Each has a "claim" (one or two sentences of evidence) and "why" (one sentence on what it means for the price within the horizon).',
  '"rebuttals": up to 2 points of the other side that the evidence refutes. "concessions": those that are right. Each has "point" (its id) and "text" (one or two sentences).',
  '"wrongIf": the close or the event that would prove you wrong, with its figure.',
  '"confidenceReason": one sentence that weighs the strongest evidence against you.',
  '"confidence": 0 to 1. Give under 0.5 if most of the evidence is against you, 0.5 to 0.65 if it is mixed, and over 0.8 only if hardly any is against you.',
  '"position": the size of your bet, 0 to 100.',
];

function statementLines(statement: Spoken, round: number): string[] {
  const { agent, confidence, position, thesis, points, rebuttals, concessions, wrongIf } = statement;
  const answers = (verb: string, list: Spoken['rebuttals']): string[] =>
    list.map((answer) => `${answer.id} ${verb} ${answer.target ?? 'nothing'}: ${retold(answer)}`);
  return [
    `Round ${round}, ${agent} (confidence ${confidence}, size ${Math.abs(position)}): ${retold(thesis)}`,
    ...points.map((point) => `${point.id}: ${point.repeats ? `as ${point.repeats}` : retold(point)}`),
    ...answers('rebuts', rebuttals),
    ...answers('concedes', concessions),
    ...(wrongIf.text ? [`Wrong if: ${retold(wrongIf)}`] : []),
  ];
}

/** The debate comes before the task and only ever grows, so that each round's prompt starts as the last one did. */
function withDebate(
  { dossier, terms }: Session,
  rounds: readonly Round[],
  task: readonly string[],
  bearFirst?: (round: number) => boolean,
): string {
  const said = rounds.flatMap(({ number, statements }) => {
    const spoken = statements.filter(hasSpoken);
    return (bearFirst?.(number) ? spoken.toReversed() : spoken).flatMap((one) => statementLines(one, number));
  });
  return [
    ...baseRateLines(signalsIn(dossier, terms.rules)),
    ...(said.length > 0 ? ['The debate so far:', ...said] : []),
    '',
    ...task,
  ].join('\n');
}

export function fullSideText(
  session: Session,
  { side, round, brief, heard }: { side: Side; round: number; brief: Brief; heard: readonly Round[] },
): string {
  const opponent = opponentOf(side);
  return withDebate(session, heard, [
    `You are the ${side.toUpperCase()}, in round ${round}. Make the best honest case that the price will ${side === 'bull' ? 'rise' : 'fall'} within the horizon.`,
    `${REASONING[brief.reasoning]} Start from what has changed lately and what the market expects, then look for ${brief.looksAt}. If the evidence gives you no case, say so.`,
    heard.length > 0
      ? `Answer the ${opponent}'s strongest points by their ids, such as ${opponent}1a.`
      : 'Nobody has spoken, so leave "rebuttals" and "concessions" empty.',
    `Your sizing is ${brief.sizing}, and a full bet needs a confidence of ${brief.convictionBar}.`,
    ...STATEMENT_FIELDS,
  ]);
}

export function fullDefenceText(session: Session, side: Side, objection: Objection): string {
  return withDebate(session, session.rounds.slice(0, objection.round - 1), [
    ...objectionLines(objection),
    `You are the ${side.toUpperCase()}, in round ${objection.round}. This is your last word.`,
    `Answer each of those points by its id, such as ${objection.points[0]?.id}. Keep your confidence and size unless a point shows something that you had not weighed.`,
    ...STATEMENT_FIELDS,
  ]);
}

export const fullJurorText = (session: Session, juror: Juror): string =>
  withDebate(session, session.rounds, [jurorTask(session, juror)], BEAR_FIRST[juror]);
