import { z } from 'zod';
import { formatValue } from '../../../../shared/figures';
import { DEVIL, votersOf } from '../../../../shared/harvest/seats';
import type { HarvestSession } from '../../../../shared/harvest/session';
import type { PositionStatement } from '../../../../shared/harvest/statement';
import type { Prompt } from '../../../models/models';
import { quoted } from '../../prompt/prompt-text';
import { fitPrompts } from '../../prompt/fit';
import {
  idList,
  listOf,
  objectOf,
  readReply,
  requiredText,
  type JsonSchema,
  type SchemaParts,
} from '../../prompt/reply-schema';
import { checkerOf, type Candidate, type Seat } from '../seats/seat';
import { seatOf } from '../seats';
import { factsFor, legend, systemPrompt } from './prompts';
import { percentField } from './votes';

export type Sides = (candidate: Candidate) => 'HARVEST' | 'KEEP';

const MOST_POINTS = 3;

/** The devil's advocate is shown every seat's facts if they fit the context, and otherwise its own few. */
export function objectionPrompts(
  session: HarvestSession,
  batch: readonly Candidate[],
  sides: Sides,
): [Prompt, ...Prompt[]] {
  const { setup } = session.terms;
  const narrow = seatOf(DEVIL, setup);
  const wide: Seat = {
    ...narrow,
    facts: [DEVIL, ...votersOf(setup)].flatMap((agent) => seatOf(agent, setup).facts),
  };
  const users = [wide, narrow].map((seat) =>
    [
      "You are the DEVIL'S ADVOCATE. The panel has decided. Make the best honest case against each decision. You do not vote.",
      legend(
        seat,
        batch.map((candidate) => ({ candidate })),
      ),
      'Dossier, by position:',
      ...batch.map((candidate) => {
        const figures = factsFor(seat, candidate).flatMap((fact) =>
          fact.quoted ? [] : `${fact.id}=${formatValue(fact)}`,
        );
        return `${quoted(candidate.position.symbol)}: ${figures.join('; ')}\n  Argue for ${sides(candidate)}.`;
      }),
      `Reply in JSON with "positions": one entry for each of the ${batch.length} above, with:`,
      `"symbol". "facts": the ids that you use. "points": ${batch.length > 3 ? 'one short sentence' : 'up to 3 short sentences'}, quoting that position's figures, or an empty list if no fact supports your side. "confidence": how strong that case is, 0 to 100.`,
    ].join('\n'),
  );
  return fitPrompts(systemPrompt(session), users);
}

export function objectionsSchema(parts: SchemaParts, batch: readonly Candidate[]): JsonSchema {
  const factIds = new Set(batch.flatMap(({ facts }) => facts.dossier.facts.map(({ id }) => id)));
  const entry = objectOf({
    symbol: { type: 'string', enum: batch.map(({ position }) => position.symbol) },
    facts: parts.listOf(parts.idOf([...factIds]), 3),
    points: parts.listOf(parts.text(160), batch.length > 3 ? 1 : MOST_POINTS),
    confidence: { type: 'number', minimum: 0, maximum: 100 },
  });
  return objectOf({ positions: parts.listOf(entry, batch.length, batch.length) });
}

const objectionsReply = z.object({
  positions: z.array(
    z.object({
      symbol: z.string().trim().toUpperCase(),
      facts: idList,
      points: listOf(requiredText, MOST_POINTS),
      confidence: percentField,
    }),
  ),
});

export function readObjections(
  json: unknown,
  batch: readonly Candidate[],
  sides: Sides,
  model: string,
): PositionStatement[] {
  const { positions } = readReply(objectionsReply, json);
  return batch.map((candidate) => {
    const { symbol } = candidate.position;
    const entry = positions.find((each) => each.symbol === symbol.toUpperCase());
    if (!entry) throw new Error(`positions: give an entry for ${symbol}, and for each other position`);
    const speaker = { agent: DEVIL, model, symbol };
    if (entry.points.length === 0)
      return {
        ...speaker,
        status: 'abstained',
        reason: 'It found no case against the decision.',
        fault: null,
      };
    const check = checkerOf(candidate.facts.dossier);
    const points = entry.points.map((text) => check({ text, facts: entry.facts }));
    return {
      ...speaker,
      status: 'spoke',
      vote: sides(candidate),
      confidence: entry.confidence,
      points,
      replies: [],
    };
  });
}
