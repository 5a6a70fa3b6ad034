import type { Exchange, Rates } from '../../../shared/models';
import { MINUTE_MS } from '../../../shared/time';
import type { Failure } from '../faults/diagnose';
import { faultOf } from '../faults/messages';
import type { ModelCall, ModelsHost } from '../models';
import type { Budget } from '../money/budget';
import { amountOf, type Amount } from '../money/charges';
import { costOf, nanoUsdOf, priceOf, type Tokens } from '../money/prices';
import { countedPrompts, mostTokens } from '../money/prompt-bound';
import { quirksOf, saveQuirks } from '../providers/quirks';
import { redact } from '../providers/keys';
import { expectedReasoning, reasoningIn, reasoningQuirks } from '../providers/reasoning';
import type { Server } from '../providers/server';
import {
  answerSoFar,
  judge,
  withoutReasoning,
  type Ending,
  type Judgement,
  type RawReply,
} from '../replies/judge';
import { storeFailure, storeReply } from '../replies/reply-store';
import { estimateTokens } from '../tokens';
import type { ChatRequest, Received } from '../transport/chat';
import { send, type SendResult, type Timeouts } from '../transport/send';
import type { Pacer } from './pacer';

/** What stays the same over all the attempts at one call. */
export interface CallContext<Reply> {
  host: ModelsHost;
  budget: Budget;
  pacer: Pacer;
  call: ModelCall<Reply>;
  server: Server;
  key: string | null;
  requestKey: string;
  /** False for a connection test, which reports a fault at once instead of waiting it out. */
  mayWait: boolean;
}

export type Answer<Reply> = RawReply & Judgement<Reply>;
type Attempt<Reply> = { failure: Failure } | { failure: null; answer: Answer<Reply> };

const SLOW_MS_PER_TOKEN = 25;
const TEST_TIMEOUTS = { firstTokenMs: 120_000, nextTokenMs: 30_000 };

/** Chat templates add markers, and some a preamble of their own. */
const TEMPLATE_TOKENS = 100;

/** Reserves, sends and settles one request. A reply is in the store before this returns. */
export async function attempt<Reply>(
  context: CallContext<Reply>,
  request: ChatRequest,
  stage: Exchange['stage'],
): Promise<Attempt<Reply>> {
  const { host, budget, call, server, key, requestKey } = context;
  const { sessionId, turn } = call;
  const { model } = request;
  const rates = priceOf(host, server, model);
  const owner = { sessionId, provider: server.preset.id, address: server.baseUrl, model };

  const paced = context.pacer.sent.record(host.clock.now(), request.promptTokens + request.maxTokens);
  const chargeId = await budget
    .reserve({ ...owner, ...worstCase(context, request, rates) }, call)
    .catch((error: unknown) => {
      paced.weight = 0;
      throw error;
    });
  paced.atMs = host.clock.now();
  const sent = await sendWithProgress(context, request);
  const { received, failure } = sent;
  const used = {
    ...amountUsed(request, sent, server, rates),
    durationMs: Math.round(host.clock.now() - paced.atMs),
  };

  // A streamed reply can end while a worker holds the write lock.
  await host.longWrites?.over();
  const prompt = { system: redact(request.prompt.system, key), user: redact(request.prompt.user, key) };

  let result: Attempt<Reply>;
  if (failure) {
    // A call stopped before its headers came may well have reached the model.
    const billable = failure.billable || (call.signal.aborted && failure.kind === 'unreachable');
    paced.weight = billable ? paced.weight : 0;
    budget.settle(chargeId, billable ? { ...used, state: 'interrupted' } : null);
    if (turn) {
      storeFailure(host.database, sessionId, {
        ...turn,
        ...prompt,
        atMs: paced.atMs,
        durationMs: used.durationMs,
        provider: owner.provider,
        model,
        stage,
        reply: redact(received.text, key),
        problem: call.signal.aborted ? 'The debate was stopped.' : faultOf(failure, context, model).message,
      });
    }
    result = { failure };
  } else {
    const raw = { text: redact(received.text, key), ending: endingOf(received, call.maxOutputTokens) };
    const judgement = judge(raw, (json) => call.read(json));
    const problem = judgement.valid ? null : judgement.problem;
    paced.weight = used.promptTokens + request.maxTokens;
    budget.settle(chargeId, { ...used, state: 'answered' }, () =>
      storeReply(host.database, { ...raw, sessionId, requestKey, chargeId, stage, prompt, problem, turn }),
    );
    // Read afresh, since the calls beside this one may have taught something meanwhile.
    const known = quirksOf(host, server, model);
    // What a model spends when told to think longer says nothing of its other calls.
    if (request.effort === 'low')
      saveQuirks(host, server, model, reasoningQuirks(server, known, received, context.mayWait));
    result = { failure: null, answer: { ...raw, ...judgement } };
  }
  const tokensPerMinute = failure?.tokensPerMinute ?? sent.tokensPerMinute;
  if (tokensPerMinute) saveQuirks(host, server, model, { tokensPerMinute });
  return result;
}

function sendWithProgress(context: CallContext<unknown>, request: ChatRequest): Promise<SendResult> {
  const { host, call, server, key } = context;
  let shown: string | undefined;
  const onToken = (received: Received): void => {
    const text = redact(answerSoFar(received.text), key);
    if (text !== shown) call.onProgress(text ? { kind: 'text', text } : { kind: 'thinking' });
    shown = text;
  };
  call.onProgress({ kind: 'sent' });
  return send(
    { server, key, baseUrl: request.quirks.baseUrl, fetch: host.fetch, signal: call.signal },
    request,
    {
      clock: host.clock,
      timeouts: context.mayWait ? timeoutsFor(server, request.quirks.reasoningTokens) : TEST_TIMEOUTS,
      onToken,
    },
  );
}

function endingOf(received: Received, answerTokens: number): Ending {
  const { finish, text } = received;
  if (finish !== 'length') return finish ?? 'stop';
  const answer = withoutReasoning(text).trim();
  const reasoned = reasoningIn(received) > 0 || text === '';
  return reasoned && estimateTokens(answer) < answerTokens ? 'reasoning' : 'length';
}

/**
 * Before its first token a local server may queue the call, load the model and read the prompt on a CPU, and a
 * hosted model may reason out of sight.
 */
function timeoutsFor(server: Server, reasoningTokens: number): Timeouts {
  return server.local
    ? { firstTokenMs: 30 * MINUTE_MS, nextTokenMs: 2 * MINUTE_MS }
    : { firstTokenMs: 3 * MINUTE_MS + reasoningTokens * SLOW_MS_PER_TOKEN, nextTokenMs: MINUTE_MS };
}

function worstCase(
  { host, call, server }: CallContext<unknown>,
  request: ChatRequest,
  rates: Rates | null,
): Amount {
  const { model, prompt, schema, maxTokens } = request;
  const counted = countedPrompts(host.database, call.sessionId, { address: server.baseUrl, model });
  const promptTokens =
    mostTokens(prompt, counted) + Buffer.byteLength(JSON.stringify(schema.json)) + TEMPLATE_TOKENS;
  return amountOf({ promptTokens, completionTokens: maxTokens }, rates);
}

/** What the server reported, or else an estimate. */
function amountUsed(request: ChatRequest, sent: SendResult, server: Server, rates: Rates | null): Amount {
  const { usage, reportedUsd } = sent.received;
  const { promptTokens, completionTokens } = usage ?? estimatedUsage(request, sent, server);
  const tokens = { promptTokens, completionTokens };
  const usd = (server.preset.publishesPrices ? reportedUsd : null) ?? (rates && costOf(rates, tokens));
  return { ...tokens, nanoUsd: usd === null ? null : nanoUsdOf(usd) };
}

function estimatedUsage(request: ChatRequest, { received, failure }: SendResult, server: Server): Tokens {
  const { promptTokens, maxTokens, streamed, quirks } = request;
  const workWasUnseen = received.finish === 'length' || (failure !== null && !streamed);
  const hiddenReasoning = received.reasoning ? 0 : expectedReasoning(server, quirks);
  const seen = estimateTokens(received.reasoning + received.text) + hiddenReasoning;
  return { promptTokens, completionTokens: workWasUnseen ? maxTokens : Math.min(seen, maxTokens) };
}
