import type { SessionEvent } from '../../../shared/debate/events';
import { DEVIL } from '../../../shared/harvest/seats';
import type { Session } from '../../../shared/debate/session';
import type { Action } from '../../../shared/debate/statement';
import { createChecker } from '../../dossier/check/check-text';
import type { PlannedCall } from '../../models/models';
import { checkPoints, idSequence } from '../check-statement';
import type { Step, Turn } from '../format';
import { expectedPromptTokens } from '../prompt/fit';
import { schemaParts } from '../prompt/reply-schema';
import { caseSchema, devilPrompts, readCase } from './question';
import { objectByRules, type CaseDraft } from './rule-devil';
import { failedFor, whyFailed } from '../failed-statement';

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
      points: checkPoints(points, {
        dossier,
        earlier: [],
        falsifiable: false,
        nextId: idSequence('devil', round),
      }),
    },
  });
  return {
    seat: DEVIL,
    round,
    byRules: () => spoke(objectByRules(session, against), null),
    byModel: (choice) => ({
      prompts: devilPrompts(session, system(session), against),
      schema: {
        name: 'challenge',
        json: caseSchema(
          schemaParts(choice),
          dossier.facts.map(({ id }) => id),
          against,
        ),
      },
      read: (json) => spoke(readCase(json, against), choice.model),
      maxOutputTokens: TOKENS.most,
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
  const choice = session.terms.seating[DEVIL];
  if (!choice) return [];
  const [prompt] = devilPrompts(session, system(session), 'HOLD');
  return [
    { choice, promptTokens: expectedPromptTokens(prompt, TOKENS.retold), completionTokens: TOKENS.typical },
  ];
}
