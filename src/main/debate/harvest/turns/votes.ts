import { z } from 'zod';
import { idsOf, type Fact } from '../../../../shared/dossier/dossier';
import type { HarvestEvent } from '../../../../shared/harvest/events';
import { findSeat, votersOf } from '../../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../../shared/harvest/session';
import { isVote, type PositionStatement, type Vote } from '../../../../shared/harvest/statement';
import type { ModelChoice } from '../../../../shared/models';
import { harvestDecisionSchema } from '../../../../shared/portfolio/harvest-book';
import { whyFailed } from '../../failed-statement';
import type { Turn } from '../../format';
import { replyTokens, withFull, type Prompts } from '../../prompt/fit';
import {
  idList,
  numberLike,
  objectOf,
  oneOf,
  optionalText,
  readReply,
  requiredText,
  schemaParts,
  type JsonSchema,
  type SchemaParts,
} from '../../prompt/reply-schema';
import { voteByRules } from '../rule-agent';
import { checkerOf, type Candidate } from '../seats/seat';
import { seatOf } from '../seats';
import { fullVotePrompt } from '../full-prompts';
import { factsFor, votePrompts, type Item } from '../prompts';

/** A seat hears the earlier rounds, and with sequential turns the seats before it in this one. */
export function itemOf(
  { rounds, terms, challenge }: HarvestSession,
  agent: string,
  round: number,
  candidate: Candidate,
): Item {
  const { symbol } = candidate.position;
  const seats = votersOf(terms.setup);
  const before = terms.turns === 'sequential' ? seats.slice(0, seats.indexOf(agent)) : [];
  const heard = rounds.map(({ number, statements }) => ({
    statements: statements.filter(
      (said) => said.symbol === symbol && (number < round || before.includes(said.agent)),
    ),
  }));
  const own = heard
    .flatMap(({ statements }) => statements.filter(isVote))
    .filter((vote) => vote.agent === agent);
  if (challenge?.round === round) {
    const others = challenge.objections.filter(isVote).filter((said) => said.symbol === symbol);
    return { candidate, own, others, isChallenge: true };
  }
  return {
    candidate,
    own,
    others: standingOn(symbol, heard)
      .filter(isVote)
      .filter((vote) => vote.agent !== agent),
  };
}

export const MOST_POINTS = 3;

/** Room for the reply about a batch. */
export const outputTokensFor = (choice: ModelChoice, batch: readonly unknown[]): number =>
  replyTokens(choice, 250 + 80 * Math.max(batch.length, 6));

export function promptsOfVote(
  session: HarvestSession,
  choice: ModelChoice,
  agent: string,
  round: number,
  items: readonly Item[],
): Prompts {
  return withFull(
    choice,
    () => fullVotePrompt(session, agent, round, items),
    votePrompts(session, agent, round, items),
  );
}

/** A reply with one entry for each position. The evidence comes first, so that a model commits to it before it decides. */
export function positionsSchema(
  parts: SchemaParts,
  batch: readonly Candidate[],
  { facts, fewestPoints }: { facts: readonly Fact[]; fewestPoints: number },
  decision: Record<string, JsonSchema> = {},
): JsonSchema {
  const entry = objectOf({
    symbol: oneOf(batch.map(({ position }) => position.symbol)),
    facts: parts.listOf(parts.idOf([...new Set(idsOf(facts))]), 3),
    points: parts.listOf(parts.text(160), batch.length > 3 ? 1 : MOST_POINTS, fewestPoints),
    ...decision,
    confidence: { type: 'number', minimum: 0, maximum: 100 },
  });
  return objectOf({ positions: parts.listOf(entry, batch.length, batch.length) });
}

function votesSchema(parts: SchemaParts, agent: string, items: readonly Item[]): JsonSchema {
  const batch = items.map(({ candidate }) => candidate);
  const facts = batch.flatMap((candidate) => factsFor(seatOf(agent, candidate.setup), candidate));
  const heard = new Set(items.flatMap(({ others }) => others.map((other) => other.agent)));
  const decision = {
    ...(heard.size > 0 && { replyTo: parts.idOf(['none', ...heard]), reply: parts.text(100) }),
    vote: oneOf(harvestDecisionSchema.options),
  };
  return positionsSchema(parts, batch, { facts, fewestPoints: 1 }, decision);
}

/** 0.85 means 85. */
export const percentField = numberLike
  .transform((value) => Math.round(value <= 1 ? value * 100 : value))
  .refine((value) => value >= 0 && value <= 100, 'must be from 0 to 100');

const entryReply = z.object({
  symbol: z.string().trim(),
  facts: idList,
  points: z.preprocess(
    (points) => (typeof points === 'string' ? [points] : points),
    z.array(requiredText).min(1),
  ),
  replyTo: optionalText,
  reply: optionalText,
  vote: z
    .string()
    .transform((vote) => vote.trim().toUpperCase().replace(/[ -]/, '_'))
    .pipe(harvestDecisionSchema),
  confidence: percentField,
});
type Entry = z.infer<typeof entryReply>;

function voteOf(entry: Entry, { candidate, others }: Item, speaker: Pick<Vote, 'agent' | 'model'>): Vote {
  const { facts, points, replyTo, reply, vote, confidence } = entry;
  const check = checkerOf(candidate.facts.dossier);
  const to = findSeat(
    replyTo,
    others.map(({ agent }) => agent),
  );
  const answered = others.find(({ agent }) => agent === to)?.points.flatMap((point) => point.facts) ?? [];
  const checkedReply = check({ text: reply, facts: [...facts, ...answered] });
  return {
    ...speaker,
    symbol: candidate.position.symbol,
    status: 'spoke',
    vote,
    confidence,
    points: points.slice(0, MOST_POINTS).map((text) => check({ text, facts })),
    replies: reply && others.length > 0 ? [{ ...checkedReply, to }] : [],
  };
}

/** A position that is left out, or voted on in two ways, makes the reply faulty: it is never taken for KEEP. */
function readVotes(json: unknown, items: readonly Item[], speaker: Pick<Vote, 'agent' | 'model'>): Vote[] {
  const { positions } = readReply(z.object({ positions: z.array(entryReply) }), json);
  const entries = Map.groupBy(positions, ({ symbol }) => symbol.toUpperCase());
  const faulty: string[] = [];
  const votes = items.flatMap((item) => {
    const { symbol } = item.candidate.position;
    const [entry, ...again] = entries.get(symbol.toUpperCase()) ?? [];
    if (entry && again.every(({ vote }) => vote === entry.vote)) return voteOf(entry, item, speaker);
    faulty.push(symbol);
    return [];
  });
  if (faulty.length > 0)
    throw new Error(
      `positions: give exactly one entry for ${faulty.join(', ')}, and for each other position`,
    );
  return votes;
}

/** One seat's votes on one batch. */
export function voteTurn(
  session: HarvestSession,
  agent: string,
  round: number,
  batch: readonly Candidate[],
): Turn<HarvestEvent> {
  const items = batch.map((candidate) => itemOf(session, agent, round, candidate));
  const said = (statements: PositionStatement[]): HarvestEvent => ({ type: 'votes', round, statements });
  return {
    seat: agent,
    round,
    byRules: () => said(items.map((item) => voteByRules(agent, item.candidate, item))),
    byModel: (choice) => ({
      prompts: promptsOfVote(session, choice, agent, round, items),
      schema: { name: 'votes', json: votesSchema(schemaParts(choice), agent, items) },
      read: (json) => said(readVotes(json, items, { agent, model: choice.model })),
      maxOutputTokens: outputTokensFor(choice, batch),
    }),
    failed: ({ model }, failure) =>
      said(
        items.map(({ candidate: { position }, own }) => ({
          agent,
          model,
          symbol: position.symbol,
          status: 'failed',
          ...whyFailed(failure, own.length > 0 ? 'earlier vote' : null),
        })),
      ),
  };
}
