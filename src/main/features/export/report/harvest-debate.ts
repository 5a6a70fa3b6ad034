import { NOT_A_VOTE } from '../../../../shared/debate/challenge';
import { voiceName } from '../../../../shared/debate/seats';
import { agentName } from '../../../../shared/harvest/seats';
import type { HarvestRound, HarvestSession } from '../../../../shared/harvest/session';
import { isVote, type PositionStatement, type Review, type Vote } from '../../../../shared/harvest/statement';
import { DECISION_NAMES, listedBriefly } from '../../../../shared/harvest/wording';
import { storedMessage } from '../../../../shared/old-sentences';
import type { HarvestDecision } from '../../../../shared/portfolio/harvest-book';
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
  type Span,
} from './blocks';
import { checkSummary, type Evidence, type EvidenceOn } from './evidence';

export const decisionOf = (decision: HarvestDecision): Span => vote(decision, DECISION_NAMES[decision]);

/** A vote without the points that its seat has made before, and how that seat last voted. */
type FreshVote = Vote & { was?: HarvestDecision };

function freshVotes({ number, statements }: HarvestRound, rounds: readonly HarvestRound[]): FreshVote[] {
  const keyOf = ({ agent, symbol }: Vote): string => JSON.stringify([agent, symbol]);
  const earlier = Map.groupBy(
    rounds.slice(0, number - 1).flatMap((round) => round.statements.filter(isVote)),
    keyOf,
  );
  return statements.filter(isVote).map((said) => {
    const before = earlier.get(keyOf(said)) ?? [];
    const told = new Set(before.flatMap(({ points }) => points.map(({ text }) => text)));
    return { ...said, was: before.at(-1)?.vote, points: said.points.filter(({ text }) => !told.has(text)) };
  });
}

function voteCard(said: FreshVote, evidence: Evidence): Card {
  const replies = said.replies.map((reply) => [
    strong(`To ${reply.to ? agentName(reply.to) : 'the panel'}:`),
    ' ',
    ...evidence.words(reply),
  ]);
  const change = said.was && said.was !== said.vote ? `, was ${DECISION_NAMES[said.was]}` : '';
  return {
    title: [agentName(said.agent), ' ', muted(`(${voiceName(said.model)})`)],
    stance: [decisionOf(said.vote), ' ', muted(`(conviction ${said.confidence}${change})`)],
    tone: toneOf(said.vote),
    blocks: list([...said.points.map((point) => evidence.passage(point)), ...replies]),
  };
}

function silences(statements: readonly PositionStatement[]): Line[] {
  const silent = statements.flatMap((said) => (isVote(said) ? [] : said));
  return [...Map.groupBy(silent, (said) => `${said.agent} ${said.reason}`).values()].flatMap((group) =>
    group
      .slice(0, 1)
      .map(({ agent, status, reason: why, parts }) => [
        strong(`${agentName(agent)} ${status} on ${listedBriefly(group.map(({ symbol }) => symbol))}:`),
        ' ',
        reason(storedMessage(why, parts)),
      ]),
  );
}

function reviewBlocks({ model, summary, guidance, failure, parts }: Review, evidenceOn: EvidenceOn): Block[] {
  return [
    paragraph(strong(`Supervisor (${voiceName(model)}):`), ' ', ...evidenceOn(null).words(summary)),
    ...list([
      ...(failure ? [["The model's call failed. ", reason(storedMessage(failure, parts))]] : []),
      ...guidance.map((entry) => [strong(`${entry.symbol}:`), ' ', ...evidenceOn(entry.symbol).words(entry)]),
    ]),
  ];
}

export function objectionBlocks(objections: readonly PositionStatement[], evidenceOn: EvidenceOn): Block[] {
  const cases = objections.filter(isVote).map(({ symbol, model, vote: side, points }): Card => ({
    title: [`${symbol}: the case for ${DECISION_NAMES[side]} `, muted(`(${voiceName(model)})`)],
    tone: 'flat',
    blocks: list(points.map((point) => evidenceOn(symbol).passage(point))),
  }));
  return headed("The devil's advocate", [
    paragraph(muted(NOT_A_VOTE)),
    ...cards(cases),
    ...list(silences(objections)),
  ]);
}

export function harvestRoundBlocks(
  round: HarvestRound,
  { rounds }: HarvestSession,
  evidenceOn: EvidenceOn,
): Block[] {
  const { number, count, review, statements } = round;
  return [
    ...[...Map.groupBy(freshVotes(round, rounds), ({ symbol }) => symbol)].flatMap(([symbol, own]) =>
      headed(`Round ${number}: ${symbol}`, cards(own.map((said) => voteCard(said, evidenceOn(symbol))))),
    ),
    ...headed(`Round ${number}: the count`, [
      ...(count ? [paragraph(strong('Consensus:'), ` ${count.consensus}`)] : []),
      ...(review ? reviewBlocks(review, evidenceOn) : []),
      ...list(silences(statements)),
    ]),
  ];
}

export function harvestDebateBlocks(session: HarvestSession, evidenceOn: EvidenceOn): Block[] {
  const { rounds, challenge } = session;
  const told = rounds.map((round) => harvestRoundBlocks(round, session, evidenceOn));
  if (challenge) told.splice(challenge.round - 1, 0, objectionBlocks(challenge.objections, evidenceOn));
  const argued = [
    ...rounds.flatMap((round) => freshVotes(round, rounds)),
    ...(challenge?.objections.filter(isVote) ?? []),
  ];
  return [...checkSummary(argued.flatMap(({ points, replies }) => [...points, ...replies])), ...told.flat()];
}
