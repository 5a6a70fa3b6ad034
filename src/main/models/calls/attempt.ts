import type { Failure } from '../faults/diagnose';
import { faultOf } from '../faults/messages';
import { patienceFor } from '../faults/retry-policy';
import { amountUsed, worstCase } from '../money/amounts';
import { priceOf } from '../money/prices';
import { habitsOf, remember } from '../providers/habits';
import { redact } from '../providers/keys';
import { reasoningIn, reasoningLesson } from '../providers/reasoning';
import { answerSoFar, withoutReasoning } from '../replies/answer-text';
import { storeFailure } from '../replies/failure-store';
import { judge, type Ending, type Judgement, type RawReply } from '../replies/judge';
import { storeReply } from '../replies/reply-store';
import { estimateTokens } from '../tokens';
import type { ChatRequest, Received } from '../transport/chat';
import { send, type Outcome } from '../transport/send';
import type { CallContext } from './context';
import type { Question } from './plan';

export type Answer<Reply> = RawReply & Judgement<Reply>;
export type Attempt<Reply> = { failure: Failure } | { failure: null; answer: Answer<Reply> };

const TEST_PATIENCE = { firstTokenMs: 120_000, nextTokenMs: 30_000 };

/** Reserves, sends and settles one request. A reply is in the store before this returns. */
export async function attempt<Reply>(
  context: CallContext<Reply>,
  request: ChatRequest,
  stage: Question['stage'],
): Promise<Attempt<Reply>> {
  const { host, budget, call, server, key, requestKey } = context;
  const { sessionId, turn } = call;
  const { model } = request;
  const rates = priceOf(host, server, model);
  const owner = { sessionId, provider: server.preset.id, address: server.baseUrl, model };

  const paced = context.pacer.sent.record(host.clock.now(), request.promptTokens + request.maxTokens);
  const chargeId = await budget
    .reserve({ ...owner, ...worstCase(request, rates) }, call)
    .catch((error: unknown) => {
      paced.weight = 0;
      throw error;
    });
  paced.atMs = host.clock.now();
  const outcome = await sendWithProgress(context, request);
  const { received, failure } = outcome;
  const used = {
    ...amountUsed(request, outcome, server, rates),
    durationMs: Math.round(host.clock.now() - paced.atMs),
  };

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
    const known = habitsOf(host, server, model);
    remember(host, server, model, reasoningLesson(server, known, received, context.patient));
    result = { failure: null, answer: { ...raw, ...judgement } };
  }
  const tokensPerMinute = failure?.tokensPerMinute ?? outcome.tokensPerMinute;
  if (tokensPerMinute) remember(host, server, model, { tokensPerMinute });
  return result;
}

function sendWithProgress(context: CallContext<unknown>, request: ChatRequest): Promise<Outcome> {
  const { host, call, server, key } = context;
  let shown: string | undefined;
  const onToken = (received: Received): void => {
    const text = redact(answerSoFar(received.text), key);
    if (text !== shown) call.onProgress(text ? { kind: 'text', text } : { kind: 'thinking' });
    shown = text;
  };
  call.onProgress({ kind: 'sent' });
  return send(
    { server, key, baseUrl: request.habits.baseUrl, fetch: host.fetch, signal: call.signal },
    request,
    {
      clock: host.clock,
      patience: context.patient ? patienceFor(server, request.habits.reasoningTokens) : TEST_PATIENCE,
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
