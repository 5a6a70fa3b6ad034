import { textOf } from '../../../shared/message';
import { MINUTE_MS } from '../../../shared/time';
import type { Failure, FailureKind } from '../faults/diagnose';
import { faultOf } from '../faults/messages';
import type { Prompt } from '../models';
import {
  adapt,
  quirksOf,
  reasoningSteps,
  roomAt,
  saveQuirks,
  withLessReasoning,
  type Quirks,
} from '../providers/quirks';
import type { Server } from '../providers/server';
import { isBareJson, withoutReasoning } from '../replies/judge';
import { withShape } from '../replies/prompt-endings';
import { estimateTokens } from '../tokens';
import type { ChatRequest } from '../transport/chat';
import { attempt, type Answer, type CallContext } from './attempt';
import { allowanceOf } from './pacer';

export interface Question {
  stage: 'first' | 'repair';
  /** Longest first, and never empty. */
  prompts: readonly Prompt[];
  answerTokens: number;
}

interface PlannedRequest {
  request: ChatRequest;
  /** The prompts left to try if this one is too long. */
  shorter: readonly Prompt[];
}

const MESSAGE_MARKER_TOKENS = 12;
/** Asked to wait longer than this, the user is better served by a choice of what to do. */
const LONGEST_WAIT_MS = 2 * MINUTE_MS;

/** The pause before each retry, unless the server names one. Waiting mends no other kind of failure. */
const RETRIES: Partial<Record<FailureKind, { pausesMs: number[]; why: string }>> = {
  throttled: {
    pausesMs: [2000, 5000, 15_000, 30_000, 60_000, 60_000, 60_000, 60_000],
    why: 'is limiting calls',
  },
  busy: { pausesMs: [1000, 2000, ...Array<number>(120).fill(5000)], why: 'is busy or loading the model' },
  overloaded: { pausesMs: [2000, 5000, 15_000, 30_000, 60_000, 60_000], why: 'is overloaded' },
  'server-error': { pausesMs: [1000, 2000, 4000], why: 'had an error' },
  'cut-off': { pausesMs: [1000, 2000], why: 'closed the connection' },
  stalled: { pausesMs: [1000], why: 'went silent' },
  unreachable: { pausesMs: [1000, 4000], why: 'did not answer' },
};

/** Asks until the model has answered, well or badly. Each failure is met with the one change that can help. */
export async function askUntilAnswered<Reply>(
  context: CallContext<Reply>,
  asked: Question,
): Promise<Answer<Reply>> {
  const { host, call, server, pacer } = context;
  const { model } = call.choice;
  const failures: FailureKind[] = [];
  let question = asked;
  // Once the server's limits have shrunk the room for reasoning, asking for more would only be paid for again.
  let mostReasoning = 0;
  // Remembered only once it has worked, because a server's complaint may have had another cause.
  let trial: Partial<Quirks> = {};

  const nextPlan = (): PlannedRequest & { allowance: number | null } => {
    const quirks = { ...quirksOf(host, server, model), ...trial };
    const allowance = allowanceOf(server, quirks, host.limits());
    return { ...planRequest(context, question, quirks, allowance), allowance };
  };

  for (;;) {
    call.signal.throwIfAborted();
    const { request, shorter, allowance } = nextPlan();
    const delay = pacer.delay(request.promptTokens + request.maxTokens, allowance, host.clock.now());
    if (delay && context.mayWait) {
      await wait(context, delay);
      continue;
    }

    mostReasoning = Math.max(mostReasoning, request.quirks.reasoningTokens);
    const result = await attempt(context, request, question.stage);
    if (result.failure === null) {
      saveQuirks(host, server, model, { ...trial, ...schemaQuirks(request.quirks, result.answer) });
      const wasShrunk = request.quirks.reasoningTokens < mostReasoning;
      const more = wasShrunk ? undefined : reasoningSteps(server).find((step) => step > mostReasoning);
      if (result.answer.valid || result.answer.ending !== 'reasoning' || more === undefined)
        return result.answer;
      trial = { ...trial, reasoningTokens: more };
      saveQuirks(host, server, model, trial);
      if (nextPlan().request.maxTokens <= request.maxTokens) return result.answer;
      continue;
    }

    call.signal.throwIfAborted();
    const { failure } = result;
    const { kind } = failure;
    const earlier = failures.filter((past) => past === kind).length;
    failures.push(kind);
    const change =
      kind === 'bad-request' ? adapt(server, request.quirks, `${failure.parameter} ${failure.said}`) : null;
    const retry = context.mayWait ? retryAfter(failure, earlier, server) : null;

    if (change) trial = { ...trial, ...change };
    else if (kind === 'wrong-address' && earlier === 0 && server.otherBaseUrl !== null) {
      const triedUsual = request.quirks.baseUrl === server.baseUrl;
      trial = { ...trial, baseUrl: triedUsual ? server.otherBaseUrl : server.baseUrl };
    } else if ((kind === 'context-overflow' || kind === 'too-large') && shorter.length > 0) {
      question = { ...question, prompts: shorter };
    } else if (kind === 'context-overflow' && request.quirks.reasoningTokens > 0) {
      trial = { ...trial, ...withLessReasoning(request.quirks) };
    } else if (kind === 'too-large' && nextPlan().request.maxTokens < request.maxTokens) {
      // The refusal named the allowance, and the request fits it with less room for reasoning.
      continue;
    } else if (retry) {
      const pause = { untilMs: host.clock.now() + retry.waitMs, why: retry.why };
      if (kind === 'throttled') pacer.holdAll(pause.untilMs, pause.why);
      await wait(context, pause);
    } else throw faultOf(failure, context, model);
  }
}

async function wait(
  { host, call }: CallContext<unknown>,
  pause: { untilMs: number; why: string },
): Promise<void> {
  call.onProgress({ kind: 'waiting', ...pause });
  await host.clock.sleep(Math.max(0, pause.untilMs - host.clock.now()), call.signal);
}

/** A server that enforced the schema could not have written anything but JSON. */
function schemaQuirks({ mode }: Quirks, { text, ending }: Answer<unknown>): Partial<Quirks> {
  const answer = withoutReasoning(text).trim();
  return mode === 'schema' && ending === 'stop' && answer && !isBareJson(answer)
    ? { ignoresSchema: true }
    : {};
}

/** The longest prompt that fits the allowance, or else the shortest with as much reasoning as does. */
function planRequest(
  { call, server }: Pick<CallContext<unknown>, 'call' | 'server'>,
  question: Question,
  quirks: Quirks,
  allowance: number | null,
): PlannedRequest {
  const [longest, ...shorter] = question.prompts;
  if (!longest) throw new Error('A call needs a prompt.');
  const enforced = quirks.mode === 'schema' && !quirks.ignoresSchema;
  const prompt = enforced && question.stage === 'first' ? longest : withShape(longest, call.schema.json);
  // Hosted providers count the schema as input.
  const schemaText = quirks.mode === 'schema' && !server.local ? JSON.stringify(call.schema.json) : '';
  const promptTokens = estimateTokens(prompt.system + prompt.user + schemaText) + MESSAGE_MARKER_TOKENS;

  const spare = (allowance ?? Infinity) - promptTokens - question.answerTokens;
  if (spare < quirks.reasoningTokens && shorter.length > 0) {
    return planRequest({ call, server }, { ...question, prompts: shorter }, quirks, allowance);
  }
  // Longer thought is asked for only where it has room, or the answer would be cut off.
  const longer = roomAt(server, quirks, call.effort);
  const thinksLonger = longer > quirks.reasoningTokens && longer <= spare;
  const request: ChatRequest = {
    model: call.choice.model,
    prompt,
    schema: call.schema,
    promptTokens,
    maxTokens:
      question.answerTokens + (thinksLonger ? longer : Math.max(0, Math.min(quirks.reasoningTokens, spare))),
    effort: thinksLonger ? 'medium' : 'low',
    streamed: !quirks.dropped.includes('stream') && (quirks.mode !== 'schema' || server.preset.streamsSchema),
    quirks,
  };
  return { request, shorter };
}

/** `earlier` counts this call's earlier failures of the same kind. Null means give up. */
function retryAfter(
  failure: Failure,
  earlier: number,
  server: Server,
): { waitMs: number; why: string } | null {
  // A local server that is not running won't start by itself.
  if (failure.kind === 'unreachable' && server.local) return null;
  const policy = RETRIES[failure.kind];
  const pauseMs = policy?.pausesMs[earlier];
  if (!policy || pauseMs === undefined) return null;
  // An overloaded server can't know when it will recover, so a short wait that it names must not use up the retries.
  const waitMs = Math.max(failure.waitMs || pauseMs, failure.kind === 'overloaded' ? pauseMs : 0);
  return waitMs > LONGEST_WAIT_MS ? null : { waitMs, why: `${textOf(server.name)} ${policy.why}` };
}
