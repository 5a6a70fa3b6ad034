import { createHash } from 'node:crypto';
import type { Exchange } from '../../../shared/models';
import type { BrokenCall, CallTurn, SentCall } from '../../../shared/review/calls';
import type { Database } from '../../store/database';
import type { ModelCall, Prompt } from '../models';
import { usdOf } from '../money/prices';
import type { Server } from '../providers/server';
import type { RawReply } from './judge';

interface StoredReply extends RawReply {
  id: number;
  sessionId: string;
  stage: Exchange['stage'];
  problem: string | null;
}

interface NewReply extends Omit<StoredReply, 'id'> {
  requestKey: string;
  chargeId: number;
  prompt: Prompt;
  turn: CallTurn | undefined;
}

const NO_TURN: CallTurn = { seat: null, round: null };

/** What the caller asked, not how it was sent, so that learning a model's quirks loses no reply. */
export function requestKeyOf(call: ModelCall<unknown>, server: Server): string {
  const prompts = call.prompts.map(({ system, user }) => [system, user]);
  const identity = [
    server.baseUrl,
    call.choice.model,
    prompts,
    call.schema,
    call.maxOutputTokens,
    call.sample,
  ];
  return createHash('sha256').update(JSON.stringify(identity)).digest('hex');
}

/** The session's own replies, then other sessions' valid ones unless `fresh`; newest first within each. */
export function storedReplies(
  database: Database,
  requestKey: string,
  { sessionId, fresh }: Pick<ModelCall<unknown>, 'sessionId' | 'fresh'>,
): StoredReply[] {
  return database
    .prepare<object, StoredReply>(
      `SELECT id, session_id AS sessionId, stage, reply AS text, ending, problem FROM model_replies
       WHERE request_key = @requestKey
         AND (session_id = @sessionId OR (NOT @fresh AND problem IS NULL AND NOT reused))
       ORDER BY session_id = @sessionId DESC, id DESC`,
    )
    .all({ requestKey, sessionId, fresh: Number(fresh) });
}

export function storeReply(database: Database, { prompt, turn = NO_TURN, ...reply }: NewReply): void {
  database
    .prepare(
      `INSERT INTO model_replies
         (session_id, request_key, charge_id, reused, stage, system, user, reply, ending, problem, seat, round)
       VALUES (@sessionId, @requestKey, @chargeId, 0, @stage, @system, @user, @text, @ending, @problem, @seat, @round)`,
    )
    .run({ ...reply, ...prompt, ...turn });
}

/** Copies another session's reply, so that this one's record is whole and its resumption finds the same. */
export function reuseReply(
  database: Database,
  id: number,
  { sessionId, turn }: Pick<ModelCall<unknown>, 'sessionId' | 'turn'>,
): void {
  database
    .prepare(
      `INSERT INTO model_replies
         (session_id, request_key, charge_id, reused, stage, system, user, reply, ending, seat, round)
       SELECT @sessionId, request_key, charge_id, 1, stage, system, user, reply, ending, @seat, @round
       FROM model_replies WHERE id = @id`,
    )
    .run({ ...(turn ?? NO_TURN), sessionId, id });
}

type ExchangeRow = Omit<Exchange & CallTurn, 'valid' | 'fromStore' | 'costUsd'> & {
  reused: number;
  nanoUsd: number | null;
};

export function exchangesOf(database: Database, sessionId: string): (Exchange & CallTurn)[] {
  return database
    .prepare<[string], ExchangeRow>(
      `SELECT at AS atMs, provider, model, stage, system, user, reply, problem, reused, nano_usd AS nanoUsd,
              prompt_tokens AS promptTokens, completion_tokens AS completionTokens, duration_ms AS durationMs, seat, round
       FROM model_replies JOIN model_charges ON model_charges.id = charge_id
       WHERE model_replies.session_id = ? ORDER BY model_replies.id`,
    )
    .all(sessionId)
    .map(({ reused, nanoUsd, ...row }) => ({
      ...row,
      valid: row.problem === null,
      fromStore: reused === 1,
      costUsd: reused === 1 ? '0' : nanoUsd === null ? null : usdOf(nanoUsd).toFixed(),
    }));
}

type StoredFailure = Omit<BrokenCall, 'answered'>;

export function storeFailure(database: Database, sessionId: string, call: StoredFailure): void {
  database
    .prepare(
      `INSERT INTO model_failures
         (session_id, replies_before, seat, round, at, duration_ms, provider, model, stage, problem, system, user, reply)
       SELECT @sessionId, COUNT(*), @seat, @round, @atMs, @durationMs, @provider, @model, @stage, @problem, @system,
              @user, @reply
       FROM model_replies WHERE session_id = @sessionId`,
    )
    .run({ ...call, sessionId });
}

/** Every request of a session, answered or not, in the order in which they ended. */
export function sentCallsOf(database: Database, sessionId: string): SentCall[] {
  const calls: SentCall[] = exchangesOf(database, sessionId).map((call) => ({ ...call, answered: true }));
  const failures = database
    .prepare<[string], StoredFailure & { place: number }>(
      `SELECT replies_before AS place, seat, round, at AS atMs, duration_ms AS durationMs, provider, model, stage,
              problem, system, user, reply
       FROM model_failures WHERE session_id = ? ORDER BY id DESC`,
    )
    .all(sessionId);
  // From the last, so that each place still counts replies alone.
  for (const { place, ...call } of failures) calls.splice(place, 0, { ...call, answered: false });
  return calls;
}
