import { z } from 'zod';
import { tradeSchema, type Objection } from '../../../shared/debate/challenge';
import type { SessionEvent } from '../../../shared/debate/events';
import type { Session } from '../../../shared/debate/session';
import type { Action } from '../../../shared/debate/statement';
import { idsOf } from '../../../shared/dossier/dossier';
import { DEVIL } from '../../../shared/harvest/seats';
import type { ModelChoice } from '../../../shared/models';
import { createChecker } from '../../dossier/check/check-text';
import type { PlannedCall } from '../../models/models';
import { baseRateLines } from '../base-rates/prompt-lines';
import { checkPoints, idSequence } from '../check-statement';
import { failedFor, whyFailed } from '../failed-statement';
import type { Step, Turn } from '../format';
import { fitPrompts, plannedCall, promptsFor, replyTokens, type Prompts } from '../prompt/fit';
import { factLine, quotedPassage, retold } from '../prompt/prompt-text';
import {
  listOf,
  LONGEST_TEXT,
  objectOf,
  oneOf,
  pointReply,
  pointSchema,
  readReply,
  schemaParts,
  sentence,
  type JsonSchema,
  type SchemaParts,
} from '../prompt/reply-schema';
import { leaningEvidence, MOST_OBJECTIONS, objectByRules, oppositeOf, type CaseDraft } from './rule-devil';

const RETOLD = [
  { points: 8, characters: 240 },
  { points: 4, characters: 140 },
  { points: 0, characters: 0 },
];

/** A war room's system prompt leaves the desks' facts out: all of them if they fit, else those that lean. */
function factBlocks(session: Session, against: Action): string[][] {
  const { format, dossier } = session;
  if (format !== 'war-room') return [[]];
  const evidence = leaningEvidence(session);
  const urged = oppositeOf(against);
  const readings = urged ? evidence[urged] : [...evidence.BUY, ...evidence.SELL];
  const leaning = new Set(readings.flatMap(({ claim }) => claim.facts));
  return [dossier.facts, dossier.facts.filter(({ id }) => leaning.has(id))].map((facts) => [
    'Your part of the dossier:',
    ...facts.map((fact) => factLine(fact, dossier)),
  ]);
}

const roleLine = (against: Action): string =>
  `You are the DEVIL'S ADVOCATE. The debate has come to ${against}. Make the best honest case against that. You do not vote.`;

function taskLines(against: Action): string[] {
  return [
    'Look for what was missed or waved away. If no fact speaks against it, say so and give no points. Reply in JSON with:',
    `"points": up to ${MOST_OBJECTIONS} objections, strongest first. Each has "facts" (ids), a "claim" that quotes their figures, and "why" it matters.`,
    `"thesis": your case, in one sentence.${against === 'HOLD' ? ' "urges": "BUY" or "SELL", the trade that your points favour.' : ''}`,
  ];
}

function devilPrompts(session: Session, choice: ModelChoice, system: string, against: Action): Prompts {
  const leading = session.rounds[0]?.statements.flatMap(({ points }) => points.slice(0, 2)) ?? [];
  const details = factBlocks(session, against).flatMap((facts) =>
    RETOLD.map((retold) => ({ facts, ...retold })),
  );
  const linesAt = (
    { facts, points, characters }: (typeof details)[number],
    rates: readonly string[],
  ): string[] => [
    roleLine(against),
    ...facts,
    ...rates,
    ...(points > 0 && leading.length > 0 ? ['It has been said that:'] : []),
    ...leading.slice(0, points).map((point) => `- ${quotedPassage(point, characters)}`),
    ...taskLines(against),
  ];
  const { BUY, SELL } = leaningEvidence(session);
  const rates = baseRateLines([...BUY, ...SELL]);
  const said = session.rounds.flatMap(({ statements }) => statements.flatMap(({ points }) => points));
  const full = [
    ...rates,
    'It has been said that:',
    ...said.filter(({ repeats }) => repeats === null).map((point) => `- ${retold(point)}`),
    roleLine(against),
    ...taskLines(against),
  ];
  return promptsFor(session, choice, full.join('\n'), fitPrompts(system, details, linesAt, rates));
}

function caseSchema(parts: SchemaParts, factIds: string[], against: Action): JsonSchema {
  return objectOf({
    points: parts.listOf(pointSchema(parts, factIds), MOST_OBJECTIONS),
    thesis: parts.text(LONGEST_TEXT),
    ...(against === 'HOLD' && { urges: oneOf(tradeSchema.options) }),
  });
}

const caseReply = z.object({ points: listOf(pointReply, MOST_OBJECTIONS), thesis: sentence });
const urgingReply = caseReply.extend({ urges: z.string().trim().toUpperCase().pipe(tradeSchema) });

function readCase(json: unknown, against: Action): CaseDraft {
  const urges = oppositeOf(against);
  return urges ? { ...readReply(caseReply, json), urges } : readReply(urgingReply, json);
}

/** The challenge as those who answer it are told it: whole, or cut to so many characters a point. */
export function objectionLines({ against, urges, points }: Objection, characters?: number): string[] {
  return [
    `The debate had come to ${against}. A devil's advocate, who was told to argue against that, makes these points for ${urges}. Give no weight to a figure that is marked as wrong or as not in the dossier.`,
    ...points.map((point) => `${point.id}: ${characters ? quotedPassage(point, characters) : retold(point)}`),
  ];
}

const TOKENS = { retold: 400, typical: 330, most: 800 };

/** `system` is the format's own system prompt, so that the call shares its cache. */
export function devilTurn(session: Session, against: Action, system: (session: Session) => string): Turn {
  const { dossier } = session;
  const round = session.rounds.length + 1;
  const spoke = ({ urges, thesis, points }: CaseDraft, model: string | null): SessionEvent => ({
    type: 'challenged',
    challenge: {
      status: 'spoke',
      model,
      round,
      against,
      urges,
      thesis: createChecker(dossier)({ text: thesis }),
      points: checkPoints(points, { dossier, nextId: idSequence('devil', round) }),
    },
  });
  return {
    seat: DEVIL,
    round,
    byRules: () => spoke(objectByRules(session, against), null),
    byModel: (choice) => ({
      prompts: devilPrompts(session, choice, system(session), against),
      schema: { name: 'challenge', json: caseSchema(schemaParts(choice), idsOf(dossier.facts), against) },
      read: (json) => spoke(readCase(json, against), choice.model),
      maxOutputTokens: replyTokens(choice, TOKENS.most),
    }),
    failed: ({ model }, failure) => ({
      type: 'challenged',
      challenge: { status: 'failed', model, round, against, ...whyFailed(failure) },
    }),
  };
}

/** A verdict must not pass for one that stood up to a challenge which was never made. */
export function brokenChallenge({ challenge }: Session): Step | null {
  return challenge?.status === 'failed' ? { event: failedFor(challenge) } : null;
}

export function plannedChallenge(session: Session, system: (session: Session) => string): PlannedCall[] {
  const prompts = (choice: ModelChoice): Prompts => devilPrompts(session, choice, system(session), 'HOLD');
  return plannedCall(session.terms.seating[DEVIL], prompts, TOKENS.retold, TOKENS.typical);
}
