import { Decimal } from 'decimal.js';
import type { Estimate, ModelLimits } from '../../../shared/models';
import { MINUTE_MS } from '../../../shared/time';
import { CONNECTION_TEST_SESSION, type ModelsHost, type PlannedCall } from '../models';
import { habitsOf } from '../providers/habits';
import { expectedReasoning } from '../providers/reasoning';
import { concurrencyOf, serverOf, type Server } from '../providers/server';
import { allowanceOf, earliestStartMs } from '../traffic/pacer';
import { costOf, ratesOf, type Tokens } from './prices';

interface Forecast extends Tokens {
  server: Server;
  lane: string;
  usd: Decimal | null;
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

export function estimate(host: ModelsHost, steps: PlannedCall[][], limits: ModelLimits): Estimate {
  const forecasts = steps.map((step) => step.map((call) => forecast(host, call, limits)));
  const calls = forecasts.flat();
  return {
    calls: calls.length,
    promptTokens: sum(calls.map((call) => call.promptTokens)),
    completionTokens: sum(calls.map((call) => call.completionTokens)),
    costUsd: calls.some((call) => call.usd === null)
      ? null
      : calls.reduce((total, call) => total.plus(call.usd ?? 0), new Decimal(0)).toNumber(),
    minutes: durationMs(forecasts, limits) / MINUTE_MS,
    speedMeasured: calls.length > 0 && calls.every((call) => call.measured),
  };
}

function forecast(host: ModelsHost, planned: PlannedCall, limits: ModelLimits): Forecast {
  const { model } = planned.choice;
  const server = serverOf(planned.choice);
  const habits = habitsOf(host, server, model);
  const rates = ratesOf(server, model, limits, habits.publishedRates);
  const tokens = {
    promptTokens: planned.promptTokens,
    completionTokens: planned.completionTokens + expectedReasoning(server, habits),
  };
  const place = server.local ? 'local' : 'hosted';
  const work = (call: Tokens): number => call.completionTokens + call.promptTokens / READ_PER_WRITTEN[place];
  const past = pastCalls(host, server, model);
  const pastWork = sum(past.map(work));
  const msPerToken =
    pastWork > 0 ? sum(past.map((call) => call.durationMs)) / pastWork : ASSUMED_MS_PER_TOKEN[place];
  return {
    ...tokens,
    server,
    lane: `${server.baseUrl} ${model}`,
    usd: rates && costOf(rates, tokens),
    durationMs: work(tokens) * msPerToken,
    measured: pastWork > 0,
    allowance: allowanceOf(server, habits, limits),
    requestedTokens: planned.promptTokens + planned.completionTokens + habits.reasoningTokens,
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
  const sent: { lane: string; atMs: number; tokens: number }[] = [];
  let stepStartMs = 0;
  for (const step of steps) {
    const slotsByServer = new Map<string, number[]>();
    for (const call of step) {
      const slots =
        slotsByServer.get(call.server.baseUrl) ??
        Array<number>(concurrencyOf(call.server, limits.concurrency)).fill(stepStartMs);
      const earlier = sent.filter(({ lane }) => lane === call.lane);
      const atMs = earliestStartMs(earlier, call.requestedTokens, call.allowance, Math.min(...slots));
      slots[slots.indexOf(Math.min(...slots))] = atMs + call.durationMs;
      slotsByServer.set(call.server.baseUrl, slots);
      if (call.allowance !== null) sent.push({ lane: call.lane, atMs, tokens: call.requestedTokens });
    }
    stepStartMs = Math.max(stepStartMs, ...[...slotsByServer.values()].flat());
  }
  return stepStartMs;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
