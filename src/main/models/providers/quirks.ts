import type { Rates } from '../../../shared/models';
import { DAY_MS } from '../../../shared/time';
import type { Effort, ModelsHost } from '../models';
import type { JsonMode, LengthField } from './presets';
import type { Server } from './server';

type OptionalParameter =
  'stream_options' | 'temperature' | 'reasoning_effort' | 'think' | 'transforms' | 'stream';

/** What a model at an address is known to accept and need. */
export interface Quirks {
  baseUrl: string;
  mode: JsonMode;
  /** It takes a schema without complaint, then answers in another form. */
  ignoresSchema: boolean;
  lengthField: LengthField;
  dropped: OptionalParameter[];
  /** Output tokens allowed for reasoning, on top of the answer's. */
  reasoningTokens: number;
  /** What a call has lately spent on reasoning; null until one is measured. */
  typicalReasoning: number | null;
  /** On Ollama, its reasoning can be turned down but not off. */
  thinksByLevel: boolean;
  tokensPerMinute: number | null;
  publishedRates: Rates | null;
}

/** Only saves a wasted first call: any other model that reasons is found out by its replies. */
const REASONS_BY_DEFAULT = [
  /(^|\/)(o\d|gpt-([5-9]|oss)|gemini-(2\.5|[3-9]|\w+-latest)|claude-([a-z]+-)?[5-9])/i,
  /(^|\/)(deepseek-(r1|reasoner|flash|pro|v[4-9])|qwq|grok-[4-9]|glm-(4\.[5-9]|[5-9])|minimax-m|magistral)/i,
  /thinking/i,
];

/** The room stays this far above the reasoning seen, so that it grows before a reply is cut off. */
export const HEADROOM = 1.5;

/** Whether the model is told to think little, or runs on the user's own hardware, where a second try is free and a long context is not. */
export function thinksBriefly({ preset, free, speaksOllama }: Server): boolean {
  return preset.takesEffort || free || speaksOllama;
}

/** The sizes of room for reasoning, in the order that they are tried. */
export function reasoningSteps(server: Server): readonly [number, number] {
  return thinksBriefly(server) ? [2048, 8192] : [8192, 24_576];
}

export function roomFor(server: Server, reasoned: number): number {
  const [least, most] = reasoningSteps(server);
  return reasoned * HEADROOM <= least ? least : most;
}

/** Medium effort takes about this many times the tokens of low. */
export const MEDIUM_EFFORT = 2.5;

/** The room for reasoning at that effort. Only a model that can be told how long to think is given more. */
export function roomAt(server: Server, { reasoningTokens, dropped }: Quirks, effort: Effort = 'low'): number {
  const isTold = effort === 'medium' && server.preset.takesEffort && !dropped.includes('reasoning_effort');
  return isTold ? reasoningTokens * MEDIUM_EFFORT : reasoningTokens;
}

/** Servers are upgraded and plans change, so what was learned is tried afresh after this long. */
const KEPT_MS = 7 * DAY_MS;

export function quirksOf(host: ModelsHost, server: Server, model: string): Quirks {
  const known = learned(host, server, model)?.quirks;
  const reasoned = known?.typicalReasoning ?? 0;
  return {
    baseUrl: server.baseUrl,
    mode: server.preset.modes[0] ?? 'prompt',
    ignoresSchema: false,
    lengthField: server.preset.lengthField,
    dropped: [],
    reasoningTokens:
      reasoned > 0 || REASONS_BY_DEFAULT.some((name) => name.test(model)) ? roomFor(server, reasoned) : 0,
    typicalReasoning: null,
    thinksByLevel: /gpt-oss/i.test(model),
    tokensPerMinute: null,
    publishedRates: null,
    ...known,
  };
}

export function saveQuirks(host: ModelsHost, server: Server, model: string, found: Partial<Quirks>): void {
  const before = learned(host, server, model);
  const json = JSON.stringify({ ...before?.quirks, ...found });
  if (json === JSON.stringify(before?.quirks ?? {})) return;
  host.database
    .prepare(
      'INSERT OR REPLACE INTO model_habits (provider, address, model, json, since) VALUES (?, ?, ?, ?, ?)',
    )
    .run(server.preset.id, server.baseUrl, model, json, before?.since ?? host.clock.now());
}

function learned(
  { database, clock }: ModelsHost,
  server: Server,
  model: string,
): { quirks: Partial<Quirks>; since: number } | undefined {
  const row = database
    .prepare<unknown[], { json: string; since: number }>(
      'SELECT json, since FROM model_habits WHERE provider = ? AND address = ? AND model = ?',
    )
    .get(server.preset.id, server.baseUrl, model);
  if (!row) return undefined;
  const quirks = JSON.parse(row.json) as Partial<Quirks>;
  if (row.since > clock.now() - KEPT_MS) return { quirks, since: row.since };
  // That a model reasons is kept for good, since finding it out again costs a reply.
  const { typicalReasoning } = quirks;
  return { quirks: typicalReasoning ? { typicalReasoning } : {}, since: clock.now() };
}

const NAMED_BY: [OptionalParameter, RegExp][] = [
  ['stream_options', /stream_options|include_usage/i],
  // OpenRouter does not say which parameter no host takes, and this one is the cheapest to lose.
  ['temperature', /temperature|requested parameters/i],
  ['reasoning_effort', /reasoning.effort/i],
  ['transforms', /\btransforms\b/i],
  ['think', /\bthink(ing)?\b/i],
  ['stream', /\bstream(ing)?\b/i],
];
const LEAST_REASONING_TOKENS = 512;
const UNSUPPORTED = /unsupported|not (supported|permitted|allowed)|unknown|unrecogni[sz]ed|extra|instead/i;

/** What to change after a server rejects a request's form; null when nothing is left to give up. */
export function adapt(server: Server, quirks: Quirks, complaint: string): Partial<Quirks> | null {
  const lengthIsUsual = quirks.lengthField === server.preset.lengthField;
  if (lengthIsUsual && complaint.includes(quirks.lengthField) && UNSUPPORTED.test(complaint)) {
    return { lengthField: quirks.lengthField === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens' };
  }
  if (complaint.includes(quirks.lengthField) && quirks.reasoningTokens > 0) return withLessReasoning(quirks);

  const named = NAMED_BY.find(([name, pattern]) => !quirks.dropped.includes(name) && pattern.test(complaint));
  if (named) return { dropped: [...quirks.dropped, named[0]] };

  const { modes } = server.preset;
  const weaker = modes[modes.indexOf(quirks.mode) + 1];
  return weaker ? { mode: weaker } : null;
}

/** For a model whose output limit or context is smaller than the room that it was given. */
export function withLessReasoning({ reasoningTokens }: Quirks): Partial<Quirks> {
  return { reasoningTokens: reasoningTokens > LEAST_REASONING_TOKENS ? reasoningTokens / 2 : 0 };
}
