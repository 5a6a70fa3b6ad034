import { z } from 'zod';
import type { Side } from '../../../shared/debate/bull-bear';
import { roundTo } from '../../analysis/statistics';
import type { StatementDraft } from '../draft';
import {
  confidenceField,
  idList,
  listOf,
  LONGEST_TEXT,
  numberLike,
  objectOf,
  optionalSentence,
  pointReply,
  pointSchema,
  readReply,
  sentence,
  type JsonSchema,
  type SchemaParts,
} from '../prompt/reply-schema';
import type { BallotDraft } from './rule-jurors';

const VOTES = ['bull', 'bear', 'neither'] as const;

/** Facts come before the sentence and reasons before the number, so that a model commits to its evidence first. */
export function statementSchema(parts: SchemaParts, factIds: string[], pointIds: string[]): JsonSchema {
  const facts = parts.listOf(parts.idOf(factIds), 3, 1);
  const answers = parts.listOf(
    objectOf({ point: parts.idOf(pointIds), facts, text: parts.text(LONGEST_TEXT) }),
    Math.min(2, pointIds.length),
  );
  return objectOf({
    thesis: parts.text(LONGEST_TEXT),
    points: parts.listOf(pointSchema(parts, factIds), 4, 1),
    rebuttals: answers,
    concessions: answers,
    wrongIf: parts.text(LONGEST_TEXT),
    confidenceReason: parts.text(LONGEST_TEXT),
    confidence: { type: 'number', minimum: 0, maximum: 1 },
    position: { type: 'integer', minimum: 0, maximum: 100 },
  });
}

const answerReply = z
  .object({ point: z.coerce.string().trim(), facts: idList, text: sentence })
  .transform(({ point, ...cited }) => ({ target: point.slice(0, 60), ...cited }));

const statementReply = z.object({
  thesis: sentence,
  points: listOf(pointReply, 5),
  rebuttals: listOf(answerReply, 5),
  concessions: listOf(answerReply, 5),
  wrongIf: optionalSentence.transform((text) => ({ text, facts: [] })),
  // Small models put the confidence itself here, where it would be checked as a figure.
  confidenceReason: optionalSentence.transform((text) => (/\p{L}/u.test(text) ? text : '')),
  confidence: confidenceField,
  position: numberLike.refine((size) => Math.abs(size) <= 100, 'must be from 0 to 100'),
});

export function readStatement(json: unknown, side: Side): StatementDraft {
  const { position, ...draft } = readReply(statementReply, json);
  // A bear may write its size with a minus. A bull who does wants to be short, and flipping that would misquote it.
  if (side === 'bull' && position < 0) throw new Error('position: must be from 0 to 100');
  const size = Math.abs(position) < 1 ? Math.abs(position) * 100 : Math.abs(position);
  return { ...draft, position: roundTo(side === 'bull' ? size : -size, 2) };
}

export function ballotSchema(parts: SchemaParts, factIds: string[]): JsonSchema {
  return objectOf({
    facts: parts.listOf(parts.idOf(factIds), 3, 1),
    reason: parts.text(LONGEST_TEXT),
    vote: { type: 'string', enum: VOTES },
  });
}

const ballotReply = z.object({
  facts: idList,
  reason: sentence,
  vote: z.string().trim().toLowerCase().pipe(z.enum(VOTES)),
});

export function readBallot(json: unknown): BallotDraft {
  const { vote, reason, facts } = readReply(ballotReply, json);
  return { vote, reason: { text: reason, facts } };
}
