import { z } from 'zod';
import { formatValue } from '../../../../shared/figures';
import type { HarvestEvent } from '../../../../shared/harvest/events';
import { DEVIL, votersOf } from '../../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../../shared/harvest/session';
import { isVote, type PositionStatement } from '../../../../shared/harvest/statement';
import type { ModelChoice } from '../../../../shared/models';
import type { Prompt } from '../../../models/models';
import { whyFailed } from '../../failed-statement';
import type { Turn } from '../../format';
import { quoted } from '../../prompt/prompt-text';
import { fitPrompts, withFull, type Prompts } from '../../prompt/fit';
import { idList, listOf, readReply, requiredText, schemaParts } from '../../prompt/reply-schema';
import { objectByRules } from '../devil';
import { checkerOf, type Candidate, type Seat } from '../seats/seat';
import { seatOf } from '../seats';
import { fullPrompt, wholeVote } from '../full-prompts';
import { factsFor, legend, pointsAsked, systemPrompt } from '../prompts';
import { MOST_POINTS, outputTokensFor, percentField, positionsSchema } from './votes';

export type Sides = (candidate: Candidate) => 'HARVEST' | 'KEEP';

const ROLE =
  "You are the DEVIL'S ADVOCATE. The panel has decided. Make the best honest case against each decision. You do not vote.";

/** In the compact form, the devil's advocate is shown every seat's facts if they fit the context, and otherwise its own few. */
function objectionPrompts(
  session: HarvestSession,
  choice: ModelChoice,
  batch: readonly Candidate[],
  sides: Sides,
): Prompts {
  const { setup } = session.terms;
  const narrow = seatOf(DEVIL, setup);
  const wide: Seat = {
    ...narrow,
    facts: [DEVIL, ...votersOf(setup)].flatMap((agent) => seatOf(agent, setup).facts),
  };
  const task = (factsField: string): string[] => [
    `Reply in JSON with "positions": one entry for each of the ${batch.length} above, with:`,
    `"symbol". ${factsField}. ${pointsAsked(batch)}, or an empty list if no fact supports your side. "confidence": how strong that case is, 0 to 100.`,
  ];
  const full = (): Prompt =>
    fullPrompt(session, batch, [
      ROLE,
      ...batch.flatMap((candidate) => [
        `On ${quoted(candidate.position.symbol)}:`,
        ...standingOn(candidate.position.symbol, session.rounds).filter(isVote).map(wholeVote),
        `  Argue for ${sides(candidate)}.`,
      ]),
      ...task('"facts": an empty list'),
    ]);
  const compact = fitPrompts(systemPrompt(session), [wide, narrow], (seat) => [
    ROLE,
    legend(seat, batch),
    'Dossier, by position:',
    ...batch.map((candidate) => {
      const figures = factsFor(seat, candidate).flatMap((fact) =>
        fact.quoted ? [] : `${fact.id}=${formatValue(fact)}`,
      );
      return `${quoted(candidate.position.symbol)}: ${figures.join('; ')}\n  Argue for ${sides(candidate)}.`;
    }),
    ...task('"facts": the ids that you use'),
  ]);
  return withFull(choice, full, compact);
}

const NO_CASE = 'It found no case against the decision.';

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

function readObjections(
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
    if (entry.points.length === 0) return { ...speaker, status: 'abstained', reason: NO_CASE, fault: null };
    const check = checkerOf(candidate.facts.dossier);
    const points = entry.points.map((text) => check({ text, facts: entry.facts }));
    const { confidence } = entry;
    return { ...speaker, status: 'spoke', vote: sides(candidate), confidence, points, replies: [] };
  });
}

/** The devil's advocate's case against the decisions on one batch. `sides` gives the side that it must take on each. */
export function objectionTurn(
  session: HarvestSession,
  round: number,
  batch: readonly Candidate[],
  sides: Sides,
): Turn<HarvestEvent> {
  const said = (objections: PositionStatement[]): HarvestEvent => ({
    type: 'objected',
    answeredIn: round,
    objections,
  });
  const evidence = { facts: batch.flatMap(({ facts }) => facts.dossier.facts), fewestPoints: 0 };
  return {
    seat: DEVIL,
    round,
    byRules: () => said(batch.map((candidate) => objectByRules(candidate, sides(candidate)))),
    byModel: (choice) => ({
      prompts: objectionPrompts(session, choice, batch, sides),
      schema: { name: 'objections', json: positionsSchema(schemaParts(choice), batch, evidence) },
      read: (json) => said(readObjections(json, batch, sides, choice.model)),
      maxOutputTokens: outputTokensFor(choice, batch),
    }),
    failed: ({ model }, failure) =>
      said(
        batch.map(({ position: { symbol } }) => ({
          agent: DEVIL,
          model,
          symbol,
          status: 'failed',
          ...whyFailed(failure),
        })),
      ),
  };
}
