import { z } from 'zod';
import type { Objection } from '../../../shared/debate/challenge';
import type { SessionEvent } from '../../../shared/debate/events';
import type { Session } from '../../../shared/debate/session';
import { actionSchema, type Voted } from '../../../shared/debate/statement';
import { leastConfidence, MOST_CONFIDENCE } from '../../../shared/debate/war-room';
import { letters } from '../../../shared/harvest/seats';
import type { ModelChoice } from '../../../shared/models';
import { isTextbook } from '../../../shared/settings/rules';
import { createChecker, overallCheck } from '../../dossier/check/check-text';
import { checkPoints, idAsMeant, idSequence } from '../check-statement';
import type { VoteDraft } from '../draft';
import { failedStatement } from '../failed-statement';
import type { Turn } from '../format';
import { replyTokens, withFull, type Prompts } from '../prompt/fit';
import {
  confidenceField,
  listOf,
  LONGEST_TEXT,
  objectOf,
  oneOf,
  optionalText,
  pointReply,
  pointSchema,
  readReply,
  schemaParts,
  sentence,
  type JsonSchema,
  type SchemaParts,
} from '../prompt/reply-schema';
import { distinctPoints, votesIn } from '../transcript';
import { seatToWeigh } from './counted-once';
import { readingsAt } from './evidence';
import { fullLater, fullOpening } from './full-prompts';
import { factIdsFor, laterPrompts, openingPrompts, unsignedPoints } from './prompts';
import { answerByRules } from './rule-answer';
import { openByRules, reconsiderByRules } from './rule-specialist';

/** Evidence comes before the vote, so that a model commits to it first. `aliases` is null in the opening. */
function voteSchema(parts: SchemaParts, factIds: string[], aliases: string[] | null): JsonSchema {
  const point = pointSchema(parts, factIds);
  return objectOf({
    points: aliases ? parts.listOf(point, 2) : parts.listOf(point, 4, 1),
    thesis: parts.text(LONGEST_TEXT),
    vote: oneOf(actionSchema.options),
    confidence: { type: 'number', minimum: 0, maximum: 1 },
    ...(aliases && { movedBy: parts.idOf(['none', ...aliases]) }),
  });
}

const voteReply = z.object({
  points: listOf(pointReply, 5),
  thesis: sentence,
  vote: z.string().trim().toUpperCase().pipe(actionSchema),
  confidence: confidenceField.transform((confidence) => Math.min(confidence, MOST_CONFIDENCE)),
  movedBy: optionalText.transform((id) => id.slice(0, 60) || null),
});

export function readVote(json: unknown): VoteDraft {
  return readReply(voteReply, json);
}

const MOST_OUTPUT_TOKENS = 800;

interface Speaker {
  seat: string;
  round: number;
  model: string | null;
}

/** `unknownPoint` is a point that the speaker named, and that nobody made. */
function voted(
  session: Session,
  { seat, round, model }: Speaker,
  draft: VoteDraft,
  unknownPoint?: string,
): SessionEvent {
  const { dossier } = session;
  const earlier = distinctPoints(session.rounds, seat);
  const nextId = idSequence(session.terms.roster ? letters(seat) : seat, round);
  const points = checkPoints(draft.points, { dossier, earlier, nextId });
  const said = createChecker(dossier)({ text: draft.thesis });
  const badCitations = [
    ...said.badCitations,
    ...(unknownPoint === undefined ? [] : [`point ${unknownPoint}`]),
  ];
  const thesis = { ...said, badCitations, check: overallCheck(said.marks, badCitations) };
  const confidence = Math.max(draft.confidence, leastConfidence(session.terms.rules));
  return {
    type: 'statement',
    round,
    statement: { agent: seat, model, status: 'spoke', ...draft, confidence, thesis, points },
  };
}

export const openingQuestion = (session: Session, choice: ModelChoice, seat: string): Prompts =>
  withFull(choice, () => fullOpening(session, seat), openingPrompts(session, seat));

export function openingTurn(session: Session, seat: string): Turn {
  const { terms } = session;
  const round = 1;
  return {
    seat,
    round,
    byRules: () =>
      voted(session, { seat, round, model: null }, openByRules(readingsAt(session, seat), terms.rules)),
    byModel: (choice) => ({
      prompts: openingQuestion(session, choice, seat),
      schema: { name: 'vote', json: voteSchema(schemaParts(choice), factIdsFor(session, seat), null) },
      read: (json) =>
        voted(session, { seat, round, model: choice.model }, { ...readVote(json), movedBy: null }),
      maxOutputTokens: replyTokens(choice, MOST_OUTPUT_TOKENS),
    }),
    failed: failedStatement(seat, round, null),
  };
}

/** A seat's turn after its vote `own`: on the others' openings, or on the devil's advocate's `objection`. */
export function laterTurn(session: Session, own: Voted, objection: Objection | null): Turn {
  const { rules } = session.terms;
  const [seat, round] = [own.agent, objection?.round ?? 2];
  const others = votesIn(session, 1).filter(({ agent }) => agent !== seat);
  return {
    seat,
    round,
    byRules() {
      const readings = readingsAt(session, seat);
      const draft = objection
        ? answerByRules(
            readings,
            own,
            objection,
            rules,
            (point) => isTextbook(rules) || seatToWeigh(session, point) === seat,
          )
        : reconsiderByRules(readings, own, others, rules);
      return voted(session, { seat, round, model: null }, draft);
    },
    byModel: (choice) => {
      const heard =
        objection?.points.map((point, rank) => ({ alias: point.id, point, rank })) ??
        unsignedPoints(others, seat);
      const aliases = heard.map(({ alias }) => alias);
      return {
        prompts: withFull(
          choice,
          () => fullLater(session, own, heard, objection),
          laterPrompts(session, own, heard, objection),
        ),
        schema: { name: 'vote', json: voteSchema(schemaParts(choice), factIdsFor(session, seat), aliases) },
        read(json) {
          const draft = readVote(json);
          const speaker = { seat, round, model: choice.model };
          if (draft.vote === own.vote) return voted(session, speaker, { ...draft, movedBy: null });
          if (draft.movedBy === null) {
            throw new Error(
              `movedBy: you voted ${own.vote} before; name the point that moved you, or keep that vote`,
            );
          }
          const named = idAsMeant(draft.movedBy);
          const movedBy = heard.find(({ alias }) => alias === named)?.point.id ?? null;
          return voted(session, speaker, { ...draft, movedBy }, movedBy ? undefined : draft.movedBy);
        },
        maxOutputTokens: replyTokens(choice, MOST_OUTPUT_TOKENS),
      };
    },
    failed: failedStatement(seat, round, `earlier vote of ${own.vote}`),
  };
}
