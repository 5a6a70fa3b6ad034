import { describeJudgement, type Ballot } from '../../../../shared/debate/bull-bear';
import { NOT_A_VOTE, describeCase, objectionIn, type Challenge } from '../../../../shared/debate/challenge';
import { describeConviction } from '../../../../shared/debate/confidence-wording';
import { pointName, pointNumber } from '../../../../shared/debate/point-names';
import { seatName, voiceName } from '../../../../shared/debate/seats';
import type { Round, Session } from '../../../../shared/debate/session';
import {
  hasSpoken,
  hasVoted,
  isSilent,
  passagesOf,
  type Answer,
  type CheckedText,
  type Point,
  type Spoken,
  type Statement,
  type Voted,
} from '../../../../shared/debate/statement';
import { describeTally } from '../../../../shared/debate/war-room';
import { formatNumber, signed } from '../../../../shared/figures';
import { DEVIL } from '../../../../shared/harvest/seats';
import { storedMessage } from '../../../../shared/old-sentences';
import {
  cards,
  headed,
  list,
  muted,
  paragraph,
  reason,
  strong,
  toneOf,
  vote,
  type Block,
  type Card,
  type Line,
} from './blocks';
import { baseRateMethod, checkSummary, type Evidence } from './evidence';

export const speakerOf = ({ agent, model }: Pick<Statement, 'agent' | 'model'>): Line => [
  seatName(agent),
  ' ',
  muted(`(${voiceName(model)})`),
];

/** In a table, whose note says what the figures are, it is `bare`. */
export function stanceOf(statement: Statement, bare = false): Line {
  if (isSilent(statement)) return [muted(statement.status)];
  const { confidence } = statement;
  const stance = hasVoted(statement)
    ? vote(statement.vote)
    : strong(`${bare ? '' : 'Size '}${signed(String(statement.position))}`);
  return [stance, ' ', muted(`(${bare ? confidence.toFixed(2) : describeConviction(confidence)})`)];
}

function pointLine(point: Point, evidence: Evidence): Line {
  const weight = point.contribution === undefined ? '' : ` ${signed(formatNumber(point.contribution, 2))}`;
  return [muted(`${pointNumber(point.id, evidence.roster)}${weight}`), ' ', ...evidence.passage(point)];
}

function argumentOf(statement: Spoken | Voted, evidence: Evidence): Block[] {
  const fresh = statement.points.filter(({ repeats }) => !repeats);
  const restated = statement.points.flatMap(({ repeats }) => repeats ?? []);
  const answers = (verb: string, all: Answer[]): Line[] =>
    all.map((answer) => [
      muted(pointNumber(answer.id)),
      ' ',
      strong(`${verb} ${answer.target ? pointName(answer.target) : 'nothing'}:`),
      ' ',
      ...evidence.passage(answer),
    ]);
  const closing = (lead: string, passage: CheckedText): Block =>
    paragraph(strong(lead), ' ', ...evidence.passage(passage));
  return [
    paragraph(...evidence.passage(statement.thesis)),
    ...list([
      ...fresh.map((point) => pointLine(point, evidence)),
      ...(hasSpoken(statement)
        ? [...answers('Rebuts', statement.rebuttals), ...answers('Concedes', statement.concessions)]
        : []),
    ]),
    ...(restated.length > 0
      ? [paragraph(muted(`Stands by ${restated.map((id) => pointNumber(id, evidence.roster)).join(', ')}.`))]
      : []),
    ...(hasSpoken(statement)
      ? [closing('Wrong if:', statement.wrongIf), closing('Conviction:', statement.confidenceReason)]
      : statement.movedBy
        ? [paragraph(strong(`Moved by ${pointName(statement.movedBy, evidence.roster)}.`))]
        : []),
  ];
}

export function statementCard(statement: Spoken | Voted, evidence: Evidence): Card {
  return {
    title: speakerOf(statement),
    stance: stanceOf(statement),
    tone: toneOf(hasVoted(statement) ? statement.vote : statement.agent),
    blocks: argumentOf(statement, evidence),
  };
}

export function silenceLine(silent: Exclude<Statement, Spoken | Voted>): Line {
  return [
    strong(`${seatName(silent.agent)} ${silent.status}:`),
    ' ',
    reason(storedMessage(silent.reason, silent.parts)),
  ];
}

function roundBlocks({ number, statements, judgement, tally }: Round, evidence: Evidence): Block[] {
  return headed(`Round ${number}`, [
    ...cards(statements.flatMap((said) => (isSilent(said) ? [] : statementCard(said, evidence)))),
    ...list(statements.filter(isSilent).map(silenceLine)),
    ...(judgement ? [paragraph(strong('Judge:'), ` ${describeJudgement(judgement)}`)] : []),
    ...(tally ? [paragraph(strong('Tally:'), ` ${describeTally(tally)}`)] : []),
  ]);
}

export function challengeCards(challenge: Challenge, evidence: Evidence): Block[] {
  const blocks =
    challenge.status === 'failed'
      ? [paragraph('Its call failed. ', reason(storedMessage(challenge.reason, challenge.parts)))]
      : [
          paragraph(muted(`The case ${describeCase(challenge)}. ${NOT_A_VOTE}`)),
          paragraph(...evidence.passage(challenge.thesis)),
          ...list(challenge.points.map((point) => pointLine(point, evidence))),
        ];
  return cards([{ title: speakerOf({ agent: DEVIL, model: challenge.model }), tone: 'flat', blocks }]);
}

export function ballotLine(ballot: Ballot, evidence: Evidence): Line {
  return ballot.status === 'voted'
    ? [...speakerOf(ballot), ' votes ', vote(ballot.vote), '. ', ...evidence.passage(ballot.reason)]
    : [...speakerOf(ballot), ' failed: ', reason(storedMessage(ballot.reason, ballot.parts))];
}

/** All that the debate's cards show. */
export function debatePassages({ rounds, jury, challenge }: Session): CheckedText[] {
  const objection = objectionIn({ challenge });
  return [
    ...(objection ? [objection.thesis, ...objection.points] : []),
    ...rounds
      .flatMap(({ statements }) => statements)
      .flatMap((said) =>
        hasSpoken(said) ? passagesOf(said) : hasVoted(said) ? [said.thesis, ...said.points] : [],
      )
      .filter((passage) => !('repeats' in passage && passage.repeats)),
    ...jury.flatMap((ballot) => (ballot.status === 'voted' ? ballot.reason : [])),
  ];
}

export function debateBlocks(session: Session, evidence: Evidence): Block[] {
  const { rounds, jury, challenge } = session;
  const told = rounds.map((round) => roundBlocks(round, evidence));
  if (challenge)
    told.splice(challenge.round - 1, 0, headed('The challenge', challengeCards(challenge, evidence)));
  const passages = debatePassages(session);
  return [
    ...checkSummary(passages),
    ...baseRateMethod(passages),
    ...told.flat(),
    ...headed('The jury', list(jury.map((ballot) => ballotLine(ballot, evidence)))),
  ];
}
