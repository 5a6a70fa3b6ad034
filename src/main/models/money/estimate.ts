import { badInput } from '../../../shared/errors';
import type { Cap, Estimate, ModelLimits } from '../../../shared/models';
import { MINUTE_MS } from '../../../shared/time';
import { sum } from '../../analysis/statistics';
import { SlidingWindow } from '../../platform/sliding-window';
import {
  CONNECTION_TEST_SESSION,
  type ModelsHost,
  type Overrides,
  type PlannedCall,
  type PlannedDebate,
} from '../models';
import { MEDIUM_EFFORT, quirksOf, roomAt } from '../providers/quirks';
import { expectedReasoning } from '../providers/reasoning';
import { concurrencyOf, serverOf, type Server } from '../providers/server';
import { TOKEN_WINDOW_MS, allowanceOf } from '../calls/pacer';
import { limitsWith, unkeepable } from './budget';
import { capsOf, sizeOf, takenFrom, tally } from './caps';
import { amountOf, type Amount } from './charges';
import { priceOf, usdOf, type Tokens } from './prices';

interface Forecast extends Amount {
  /** What the call will reserve, which is what a cap must have room for. */
  reserved: Amount;
  isDispensable: boolean;
  server: Server;
  lane: string;
  durationMs: number;
  measured: boolean;
  allowance: number | null;
  /** What the call takes from the allowance, which counts the output budget rather than the output. */
  requestedTokens: number;
}

/** A model reads about this many tokens in the time that it takes to write one. */
const READ_PER_WRITTEN = { local: 8, hosted: 50 };
const ASSUMED_MS_PER_TOKEN = { local: 100, hosted: 20 };
const CALLS_MEASURED = 20;
/** A call reserves its prompt's bytes and its reply's whole allowance, which are about this many times its plan. */
const RESERVED_PER_EXPECTED = { prompt: 4, reply: 2.5 };

/** One debate, or its samples side by side, each of which has the caps of a debate to itself. */
export function estimate(
  host: ModelsHost,
  steps: PlannedCall[][],
  overrides: Overrides,
  samples: number,
): Estimate {
  const limits = limitsWith(host, overrides);
  const debate = forecastSteps(host, steps, limits, overrides.debateUsd);
  const together = debate.map((step) => Array.from({ length: samples }, () => step).flat());
  const debates = Array.from({ length: samples }, () => debate.flat());
  return summed(host, debates, capsOf(limits), durationMs(together, limits));
}

/** Debates one after another. A budget is for them all, and does not lift the cap on one. */
export function estimateRun(host: ModelsHost, run: PlannedDebate[], overrides: Overrides): Estimate {
  const { debateUsd: budgetUsd, ...eachDebate } = overrides;
  const limits = limitsWith(host, eachDebate);
  const debates = run.map(({ steps, times }) => ({
    times,
    steps: forecastSteps(host, steps, limits, budgetUsd),
  }));
  const budget: Cap[] =
    budgetUsd === undefined ? [] : [{ period: 'backtest', unit: 'usd', amount: budgetUsd }];
  return summed(
    host,
    debates.flatMap(({ steps, times }) => Array<Forecast[]>(times).fill(steps.flat())),
    [...budget, ...capsOf(limits)],
    sum(debates.map(({ steps, times }) => durationMs(steps, limits) * times)),
  );
}

function summed(host: ModelsHost, debates: Forecast[][], caps: Cap[], totalMs: number): Estimate {
  const calls = debates.flat();
  return {
    calls: calls.length,
    promptTokens: sum(calls.map((call) => call.promptTokens)),
    completionTokens: sum(calls.map((call) => call.completionTokens)),
    costUsd: calls.some((call) => call.nanoUsd === null)
      ? null
      : usdOf(sum(calls.map((call) => call.nanoUsd ?? 0))).toNumber(),
    minutes: totalMs / MINUTE_MS,
    speedMeasured: calls.length > 0 && calls.every((call) => call.measured),
    stoppedBy: firstStop(host, debates, caps),
  };
}

/** Plays the calls through the caps by the rule that will hold the real ones. */
function firstStop(host: ModelsHost, debates: Forecast[][], caps: Cap[]): Estimate['stoppedBy'] {
  const rooms = caps.map((cap) => {
    const { spent, held } = tally(host, cap, null);
    return { cap, left: sizeOf(cap) - spent - held };
  });
  let afterCalls = 0;
  let chairStop: Estimate['stoppedBy'] = null;
  for (const debate of debates) {
    for (const room of rooms) if (room.cap.period === 'debate') room.left = sizeOf(room.cap);
    for (const call of debate) {
      const full = rooms.find(({ cap, left }) => (takenFrom(cap, call.reserved) ?? -Infinity) > left);
      if (full && !call.isDispensable) return { ...full.cap, afterCalls };
      if (full) {
        chairStop ??= { ...full.cap, afterCalls, onlyChair: true };
        continue;
      }
      for (const room of rooms) room.left -= takenFrom(room.cap, call) ?? 0;
      afterCalls++;
    }
  }
  return chairStop;
}

function forecastSteps(
  host: ModelsHost,
  steps: PlannedCall[][],
  limits: ModelLimits,
  budgetUsd: string | undefined,
): Forecast[][] {
  return steps.map((step) =>
    step.map((planned) => {
      const call = forecast(host, planned, limits);
      if (budgetUsd !== undefined && call.nanoUsd === null) throw badInput(unkeepable(planned.choice.model));
      return call;
    }),
  );
}

function forecast(host: ModelsHost, planned: PlannedCall, limits: ModelLimits): Forecast {
  const { model } = planned.choice;
  const server = serverOf(planned.choice);
  const quirks = quirksOf(host, server, model);
  const rates = priceOf(host, server, model);
  const room = roomAt(server, quirks, planned.effort);
  const reasoning = expectedReasoning(server, quirks) * (room > quirks.reasoningTokens ? MEDIUM_EFFORT : 1);
  const tokens = {
    promptTokens: planned.promptTokens,
    completionTokens: planned.completionTokens + Math.round(reasoning),
  };
  const place = server.local ? 'local' : 'hosted';
  const work = (call: Tokens): number => call.completionTokens + call.promptTokens / READ_PER_WRITTEN[place];
  const past = pastCalls(host, server, model);
  const pastWork = sum(past.map(work));
  const msPerToken =
    pastWork > 0 ? sum(past.map((call) => call.durationMs)) / pastWork : ASSUMED_MS_PER_TOKEN[place];
  return {
    ...amountOf(tokens, rates),
    reserved: amountOf(
      {
        promptTokens: Math.ceil(planned.promptTokens * RESERVED_PER_EXPECTED.prompt),
        completionTokens: Math.ceil(planned.completionTokens * RESERVED_PER_EXPECTED.reply) + room,
      },
      rates,
    ),
    isDispensable: planned.isDispensable ?? false,
    server,
    lane: `${server.baseUrl} ${model}`,
    durationMs: work(tokens) * msPerToken,
    measured: pastWork > 0,
    allowance: allowanceOf(server, quirks, limits),
    requestedTokens: planned.promptTokens + planned.completionTokens + quirks.reasoningTokens,
  };
}

function pastCalls(host: ModelsHost, server: Server, model: string): (Tokens & { durationMs: number })[] {
  return host.database
    .prepare<unknown[], Tokens & { durationMs: number }>(
      `SELECT prompt_tokens AS promptTokens, completion_tokens AS completionTokens, duration_ms AS durationMs
       FROM model_charges WHERE address = ? AND model = ? AND state = 'answered' AND session_id NOT LIKE ?
       ORDER BY id DESC LIMIT ?`,
    )
    .all(server.baseUrl, model, `${CONNECTION_TEST_SESSION}%`, CALLS_MEASURED);
}

/** Plays the debate through: each call waits for its step, a free slot and room in its minute. */
function durationMs(steps: Forecast[][], limits: ModelLimits): number {
  const windows = new Map<string, SlidingWindow>();
  let stepStartMs = 0;
  for (const step of steps) {
    const slotsByServer = new Map<string, number[]>();
    for (const call of step) {
      const slots =
        slotsByServer.get(call.server.baseUrl) ??
        Array<number>(concurrencyOf(call.server, limits.concurrency)).fill(stepStartMs);
      const sent = windows.get(call.lane) ?? new SlidingWindow(TOKEN_WINDOW_MS);
      const atMs = sent.earliestMs(call.allowance ?? Infinity, Math.min(...slots), call.requestedTokens);
      slots[slots.indexOf(Math.min(...slots))] = atMs + call.durationMs;
      slotsByServer.set(call.server.baseUrl, slots);
      sent.record(atMs, call.requestedTokens);
      windows.set(call.lane, sent);
    }
    stepStartMs = Math.max(stepStartMs, ...[...slotsByServer.values()].flat());
  }
  return stepStartMs;
}
