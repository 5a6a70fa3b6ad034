import type { FailureKind } from '../faults/diagnose';
import { faultOf } from '../faults/messages';
import { retryAfter } from '../faults/retry-policy';
import { adapt, withLessReasoning } from '../providers/adapt';
import { habitsOf, reasoningSteps, remember, type Habits } from '../providers/habits';
import { withoutReasoning } from '../replies/answer-text';
import { isBareJson } from '../replies/judge';
import { allowanceOf } from './pacer';
import { attempt, type Answer } from './attempt';
import type { CallContext } from './context';
import { plan, type Plan, type Question } from './plan';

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
  let trial: Partial<Habits> = {};

  const nextPlan = (): Plan & { allowance: number | null } => {
    const habits = { ...habitsOf(host, server, model), ...trial };
    const allowance = allowanceOf(server, habits, host.limits());
    return { ...plan(context, question, habits, allowance), allowance };
  };

  for (;;) {
    call.signal.throwIfAborted();
    const { request, shorter, allowance } = nextPlan();
    const delay = pacer.delay(request.promptTokens + request.maxTokens, allowance, host.clock.now());
    if (delay && context.patient) {
      await wait(context, delay);
      continue;
    }

    mostReasoning = Math.max(mostReasoning, request.habits.reasoningTokens);
    const result = await attempt(context, request, question.stage);
    if (result.failure === null) {
      remember(host, server, model, { ...trial, ...schemaLesson(request.habits, result.answer) });
      const wasShrunk = request.habits.reasoningTokens < mostReasoning;
      const more = wasShrunk ? undefined : reasoningSteps(server).find((step) => step > mostReasoning);
      if (result.answer.valid || result.answer.ending !== 'reasoning' || more === undefined)
        return result.answer;
      trial = { ...trial, reasoningTokens: more };
      remember(host, server, model, trial);
      if (nextPlan().request.maxTokens <= request.maxTokens) return result.answer;
      continue;
    }

    call.signal.throwIfAborted();
    const { failure } = result;
    const { kind } = failure;
    const earlier = failures.filter((past) => past === kind).length;
    failures.push(kind);
    const change =
      kind === 'bad-request' ? adapt(server, request.habits, `${failure.parameter} ${failure.said}`) : null;
    const retry = context.patient ? retryAfter(failure, earlier, server) : null;

    if (change) trial = { ...trial, ...change };
    else if (kind === 'wrong-address' && earlier === 0 && server.otherBaseUrl !== null) {
      const triedUsual = request.habits.baseUrl === server.baseUrl;
      trial = { ...trial, baseUrl: triedUsual ? server.otherBaseUrl : server.baseUrl };
    } else if ((kind === 'context-overflow' || kind === 'too-large') && shorter.length > 0) {
      question = { ...question, prompts: shorter };
    } else if (kind === 'context-overflow' && request.habits.reasoningTokens > 0) {
      trial = { ...trial, ...withLessReasoning(request.habits) };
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
function schemaLesson({ mode }: Habits, { text, ending }: Answer<unknown>): Partial<Habits> {
  const answer = withoutReasoning(text).trim();
  return mode === 'schema' && ending === 'stop' && answer && !isBareJson(answer)
    ? { ignoresSchema: true }
    : {};
}
