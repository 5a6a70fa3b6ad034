import { z } from 'zod';
import { opponentOf, type Brief, type Juror, type Side } from '../../../shared/debate/bull-bear';
import type { Objection } from '../../../shared/debate/challenge';
import type { SessionEvent } from '../../../shared/debate/events';
import type { Session } from '../../../shared/debate/session';
import { leastConfidence } from '../../../shared/debate/war-room';
import { idsOf } from '../../../shared/dossier/dossier';
import type { ModelChoice } from '../../../shared/models';
import { roundTo } from '../../analysis/statistics';
import { createChecker } from '../../dossier/check/check-text';
import { checkStatement, claimsOf, type Speaker } from '../check-statement';
import type { StatementDraft } from '../draft';
import { failedStatement, whyFailed } from '../failed-statement';
import type { Turn } from '../format';
import { effortAt, promptsFor, replyTokens, type Prompts } from '../prompt/fit';
import {
  confidenceField,
  idList,
  listOf,
  LONGEST_TEXT,
  numberLike,
  objectOf,
  oneOf,
  optionalSentence,
  pointReply,
  pointSchema,
  readReply,
  schemaParts,
  sentence,
  type JsonSchema,
  type SchemaParts,
} from '../prompt/reply-schema';
import { roundSettingsOf } from '../switches';
import { spokenBy, spokenIn } from '../transcript';
import { fullDefenceText, fullJurorText, fullSideText } from './full-prompts';
import { compactIds, defencePrompts, jurorPrompts, sidePrompts } from './prompts';
import { argueByRules } from './rule-agent';
import { defendByRules } from './rule-answers';
import { voteByRules, type BallotDraft } from './rule-jurors';

const VOTES = ['bull', 'bear', 'neither'] as const;

/** Facts come before the sentence and reasons before the number, so that a model commits to its evidence first. */
function statementSchema(parts: SchemaParts, factIds: string[], pointIds: string[]): JsonSchema {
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
    vote: oneOf(VOTES),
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

const MOST_OUTPUT_TOKENS = { statement: 1200, ballot: 300 };

/** What differs between a side's turns. Only the voice that speaks is asked. */
interface Voices {
  byRules(): StatementDraft;
  prompts(choice: ModelChoice): Prompts;
  /** The points that a model may answer. */
  answerable(): readonly { id: string }[];
}

function statementTurn(
  session: Session,
  side: Side,
  context: Pick<Speaker, 'round' | 'heard' | 'objections'>,
  voices: Voices,
): Turn {
  const { round } = context;
  const spoken = (draft: StatementDraft, model: string | null): SessionEvent => ({
    type: 'statement',
    round,
    statement: checkStatement(
      { ...draft, confidence: Math.max(draft.confidence, leastConfidence(session.terms.rules)) },
      { ...context, agent: side, model, dossier: session.dossier },
    ),
  });
  return {
    seat: side,
    round,
    byRules: () => spoken(voices.byRules(), null),
    byModel: (choice) => ({
      prompts: voices.prompts(choice),
      schema: {
        name: 'statement',
        json: statementSchema(schemaParts(choice), compactIds(session), idsOf(voices.answerable())),
      },
      read: (json) => spoken(readStatement(json, side), choice.model),
      maxOutputTokens: replyTokens(choice, MOST_OUTPUT_TOKENS.statement),
      effort: effortAt(session.terms),
    }),
    failed: failedStatement(side, round, round > 1 ? 'earlier statement' : null),
  };
}

export function sideQuestion(
  session: Session,
  choice: ModelChoice,
  turn: Parameters<typeof sidePrompts>[1],
): Prompts {
  return promptsFor(session, choice, fullSideText(session, turn), sidePrompts(session, turn));
}

export function sideTurn(session: Session, side: Side, round: number, brief: Brief): Turn {
  const { dossier, terms } = session;
  // On a resume the other side may have finished this round already. Only a sequential bear may hear it.
  const hearsBull = roundSettingsOf(terms).turns === 'sequential' && side === 'bear';
  const rounds = session.rounds.slice(0, hearsBull ? round : round - 1);
  const context = { round, heard: spokenIn(rounds) };
  return statementTurn(session, side, context, {
    byRules: () => argueByRules({ ...context, side, brief, dossier, rules: terms.rules, off: terms.off }),
    prompts: (choice) => sideQuestion(session, choice, { side, round, brief, heard: rounds }),
    answerable: () => spokenBy(rounds, opponentOf(side)).slice(-1).flatMap(claimsOf),
  });
}

/** A side's answer to the devil's advocate. Neither hears the other's. */
export function defenceTurn(session: Session, side: Side, objection: Objection): Turn {
  const { round, points } = objection;
  const context = { round, heard: spokenIn(session.rounds.slice(0, round - 1)), objections: points };
  return statementTurn(session, side, context, {
    byRules: () => defendByRules(session, side, objection),
    prompts: (choice) =>
      promptsFor(
        session,
        choice,
        fullDefenceText(session, side, objection),
        defencePrompts(session, side, objection),
      ),
    answerable: () => points,
  });
}

export function jurorTurn(session: Session, juror: Juror): Turn {
  const { dossier, terms } = session;
  const voted = ({ vote, reason }: BallotDraft, model: string | null): SessionEvent => {
    const { baseRate } = reason;
    const checked = { ...createChecker(dossier)(reason), ...(baseRate && { baseRate }) };
    return { type: 'ballot', ballot: { status: 'voted', agent: juror, model, vote, reason: checked } };
  };
  return {
    seat: juror,
    round: null,
    byRules: () => voted(voteByRules(juror, dossier, terms.rules), null),
    byModel: (choice) => ({
      prompts: promptsFor(session, choice, fullJurorText(session, juror), jurorPrompts(session, juror)),
      schema: { name: 'ballot', json: ballotSchema(schemaParts(choice), compactIds(session)) },
      read: (json) => voted(readBallot(json), choice.model),
      maxOutputTokens: replyTokens(choice, MOST_OUTPUT_TOKENS.ballot),
    }),
    failed: ({ model }, failure) => ({
      type: 'ballot',
      ballot: { status: 'failed', agent: juror, model, ...whyFailed(failure) },
    }),
  };
}
