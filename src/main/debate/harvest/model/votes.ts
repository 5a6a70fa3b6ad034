import { z } from 'zod';
import { findSeat } from '../../../../shared/harvest/seats';
import type { Vote } from '../../../../shared/harvest/statement';
import { harvestDecisionSchema } from '../../../../shared/portfolio/harvest-book';
import {
  idList,
  numberLike,
  objectOf,
  optionalText,
  readReply,
  requiredText,
  type JsonSchema,
  type SchemaParts,
} from '../../prompt/reply-schema';
import { checkerOf } from '../seats/seat';
import { seatOf } from '../seats';
import { factsFor, type Item } from './prompts';

const MOST_POINTS = 3;

const distinct = (words: string[]): string[] => [...new Set(words)];

/** Evidence comes before the vote, so that a model commits to it first. */
export function votesSchema(parts: SchemaParts, agent: string, items: readonly Item[]): JsonSchema {
  const factIds = items.flatMap(({ candidate }) =>
    factsFor(seatOf(agent, candidate.setup), candidate).map(({ id }) => id),
  );
  const heard = distinct(items.flatMap(({ others }) => others.map((other) => other.agent)));
  const entry = objectOf({
    symbol: { type: 'string', enum: items.map(({ candidate }) => candidate.position.symbol) },
    facts: parts.listOf(parts.idOf(distinct(factIds)), 3),
    points: parts.listOf(parts.text(160), items.length > 3 ? 1 : MOST_POINTS, 1),
    ...(heard.length > 0 && { replyTo: parts.idOf(['none', ...heard]), reply: parts.text(100) }),
    vote: { type: 'string', enum: harvestDecisionSchema.options },
    confidence: { type: 'number', minimum: 0, maximum: 100 },
  });
  return objectOf({ positions: parts.listOf(entry, items.length, items.length) });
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
export function readVotes(
  json: unknown,
  items: readonly Item[],
  speaker: Pick<Vote, 'agent' | 'model'>,
): Vote[] {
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
