import { opponentOf, type Brief, type Juror, type Side } from '../../../shared/debate/bull-bear';
import type { Objection } from '../../../shared/debate/challenge';
import type { SessionEvent } from '../../../shared/debate/events';
import type { Session } from '../../../shared/debate/session';
import { createChecker } from '../../dossier/check/check-text';
import { checkStatement, claimsOf } from '../check-statement';
import type { StatementDraft } from '../draft';
import type { Turn } from '../format';
import { schemaParts } from '../prompt/reply-schema';
import { courseOf } from '../switches';
import { spokenBy, spokenIn } from '../transcript';
import { defencePrompts, jurorPrompts, sidePrompts } from './prompts';
import { ballotSchema, readBallot, readStatement, statementSchema } from './replies';
import { argueByRules } from './rule-agent';
import { defendByRules } from './rule-answers';
import { voteByRules, type BallotDraft } from './rule-jurors';
import { failedStatement, whyFailed } from '../failed-statement';

const MOST_OUTPUT_TOKENS = { statement: 1200, ballot: 300 };

const factIds = ({ dossier }: Session): string[] => dossier.facts.map(({ id }) => id);

const failedTurn = (side: Side, round: number): Turn['failed'] =>
  failedStatement(side, round, round > 1 ? 'earlier statement' : null);

export function sideTurn(session: Session, side: Side, round: number, brief: Brief): Turn {
  const { dossier, terms } = session;
  // On a resume the other side may have finished this round already. Only a sequential bear may hear it.
  const hearsBull = courseOf(terms).turns === 'sequential' && side === 'bear';
  const rounds = session.rounds.slice(0, hearsBull ? round : round - 1);
  const heard = spokenIn(rounds);
  const spoken = (draft: StatementDraft, model: string | null): SessionEvent => ({
    type: 'statement',
    round,
    statement: checkStatement(draft, { agent: side, model, round, dossier, heard }),
  });
  return {
    seat: side,
    round,
    byRules: () =>
      spoken(argueByRules({ side, round, brief, dossier, rules: terms.rules, heard, off: terms.off }), null),
    byModel: (choice) => {
      const pointIds = spokenBy(rounds, opponentOf(side))
        .slice(-1)
        .flatMap(claimsOf)
        .map(({ id }) => id);
      return {
        prompts: sidePrompts(session, { side, round, brief, heard: rounds }),
        schema: { name: 'statement', json: statementSchema(schemaParts(choice), factIds(session), pointIds) },
        read: (json) => spoken(readStatement(json, side), choice.model),
        maxOutputTokens: MOST_OUTPUT_TOKENS.statement,
      };
    },
    failed: failedTurn(side, round),
  };
}

/** A side's answer to the devil's advocate. Neither hears the other's. */
export function defenceTurn(session: Session, side: Side, objection: Objection): Turn {
  const { round, points: objections } = objection;
  const speaker = {
    agent: side,
    round,
    dossier: session.dossier,
    heard: spokenIn(session.rounds.slice(0, round - 1)),
    objections,
  };
  const spoken = (draft: StatementDraft, model: string | null): SessionEvent => ({
    type: 'statement',
    round,
    statement: checkStatement(draft, { ...speaker, model }),
  });
  return {
    seat: side,
    round,
    byRules: () => spoken(defendByRules(session, side, objection), null),
    byModel: (choice) => ({
      prompts: defencePrompts(session, side, objection),
      schema: {
        name: 'statement',
        json: statementSchema(
          schemaParts(choice),
          factIds(session),
          objections.map(({ id }) => id),
        ),
      },
      read: (json) => spoken(readStatement(json, side), choice.model),
      maxOutputTokens: MOST_OUTPUT_TOKENS.statement,
    }),
    failed: failedTurn(side, round),
  };
}

export function jurorTurn(session: Session, juror: Juror): Turn {
  const { dossier, terms } = session;
  const voted = ({ vote, reason }: BallotDraft, model: string | null): SessionEvent => ({
    type: 'ballot',
    ballot: { status: 'voted', agent: juror, model, vote, reason: createChecker(dossier)(reason) },
  });
  return {
    seat: juror,
    round: null,
    byRules: () => voted(voteByRules(juror, dossier, terms.rules), null),
    byModel: (choice) => ({
      prompts: jurorPrompts(session, juror),
      schema: { name: 'ballot', json: ballotSchema(schemaParts(choice), factIds(session)) },
      read: (json) => voted(readBallot(json), choice.model),
      maxOutputTokens: MOST_OUTPUT_TOKENS.ballot,
    }),
    failed: ({ model }, failure) => ({
      type: 'ballot',
      ballot: { status: 'failed', agent: juror, model, ...whyFailed(failure) },
    }),
  };
}
