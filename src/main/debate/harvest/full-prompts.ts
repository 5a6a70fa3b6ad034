// The prompts for a model that has room for the whole case: every fact of each position, and every word said of it.

import type { Fact } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';
import { agentName, votersOf } from '../../../shared/harvest/seats';
import type { HarvestSession } from '../../../shared/harvest/session';
import type { Vote } from '../../../shared/harvest/statement';
import type { Prompt } from '../../models/models';
import { fullRules } from '../prompt/full-prompt';
import { quoted, retold } from '../prompt/prompt-text';
import { barOn } from './decide';
import { PANEL, guidanceOn, legendOf, settingLines, votingTask, type Item } from './prompts';
import { seatOf } from './seats';
import type { Candidate } from './seats/seat';

/** The same bytes for every call of a debate, so that providers can cache them. */
function fullSystem(session: HarvestSession): string {
  return [
    PANEL,
    fullRules(session.terms.language),
    '- There are no passages here. An id stands for the fact of the position that you are writing about.',
    "- Code has worked out the tax, picks the lots and counts the votes. Never work out a tax yourself. Each position's saving is for that sale alone: sales that offset the same gains save less together.",
    ...settingLines(session),
  ].join('\n');
}

const headlineLine = (fact: Fact): string =>
  `  ${fact.id}: ${quoted(fact.label, 240)} (${quoted(fact.source, 120)}) = ${formatValue(fact)}`;

function positionLines(candidate: Candidate): string[] {
  const { symbol, name, facts, missing } = candidate.facts.dossier;
  const { setup } = candidate;
  const remarks = votersOf(setup).flatMap((agent) => seatOf(agent, setup).remarks?.(candidate) ?? []);
  const told = [
    ...facts.filter((fact) => !fact.quoted).map((fact) => `${fact.id}=${formatValue(fact)}`),
    ...new Set(remarks),
    ...(barOn(candidate) ? ['this sale is ruled out'] : []),
  ];
  return [
    `${quoted(symbol)}${name ? ` (${quoted(name, 80)})` : ''}: ${told.join('; ')}`,
    ...facts.filter((fact) => fact.quoted).map(headlineLine),
    ...(missing.length > 0 ? [`  Not available: ${missing.map(({ what }) => what).join('; ')}`] : []),
  ];
}

/** The positions come before the role, so that the calls about one batch start alike. */
export function fullPrompt(
  session: HarvestSession,
  batch: readonly Candidate[],
  task: readonly string[],
): Prompt {
  const lines = [
    legendOf(batch.flatMap(({ facts }) => facts.dossier.facts)),
    'Dossier, by position:',
    ...batch.flatMap(positionLines),
    '',
    ...task,
  ];
  return { system: fullSystem(session), user: lines.join('\n') };
}

const wordsOf = ({ points, replies }: Vote): string => [...points, ...replies].map(retold).join(' ');

export const wholeVote = (vote: Vote): string =>
  `  ${vote.agent} votes ${vote.vote}, confidence ${vote.confidence}: ${wordsOf(vote)}`;

export function guidanceLines(session: HarvestSession, symbol: string): string[] {
  const guidance = guidanceOn(session, symbol);
  return guidance ? [`  Supervisor: ${retold(guidance)}`] : [];
}

function debateLines(session: HarvestSession, { candidate, own, others, isChallenge }: Item): string[] {
  const { symbol } = candidate.position;
  const lines = [
    ...own.slice(-1).map((last) => `  You voted ${last.vote}: ${wordsOf(last)}`),
    ...others.map((other) =>
      isChallenge ? `  ${other.agent}, told to argue for ${other.vote}: ${wordsOf(other)}` : wholeVote(other),
    ),
    ...guidanceLines(session, symbol),
  ];
  return lines.length > 0 ? [`On ${quoted(symbol)}:`, ...lines] : [];
}

export function fullVotePrompt(
  session: HarvestSession,
  agent: string,
  round: number,
  items: readonly Item[],
): Prompt {
  const batch = items.map(({ candidate }) => candidate);
  const isGuided = batch.some(({ position }) => guidanceOn(session, position.symbol));
  return fullPrompt(session, batch, [
    `You are the ${agentName(agent).toUpperCase()}. ${seatOf(agent, session.terms.setup).mandate}`,
    'You see every fact, but vote from your own concern: the other seats speak for theirs.',
    ...(session.terms.only ? ['This is a review of one holding. Begin from its news, if it has any.'] : []),
    ...items.flatMap((item) => debateLines(session, item)),
    ...(isGuided
      ? ["Take up the supervisor's question in your points. It is no order to vote either way."]
      : []),
    ...votingTask(round, items, '"facts": an empty list'),
  ]);
}
