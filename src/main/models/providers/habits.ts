import type { Rates } from '../../../shared/models';
import { DAY_MS } from '../../../shared/time';
import type { ModelsHost } from '../models';
import type { JsonMode, LengthField } from './presets';
import type { Server } from './server';

export type OptionalParameter =
  'stream_options' | 'temperature' | 'reasoning_effort' | 'think' | 'transforms' | 'stream';

/** What a model at an address is known to accept and need. */
export interface Habits {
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

/** Told to think little, or on the user's own hardware, where a second try is free and a long context is not. */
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

/** Servers are upgraded and plans change, so what was learned is tried afresh after this long. */
const KEPT_MS = 7 * DAY_MS;

export function habitsOf(host: ModelsHost, server: Server, model: string): Habits {
  const known = learned(host, server, model)?.habits;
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

export function remember(host: ModelsHost, server: Server, model: string, lesson: Partial<Habits>): void {
  const before = learned(host, server, model);
  const json = JSON.stringify({ ...before?.habits, ...lesson });
  if (json === JSON.stringify(before?.habits ?? {})) return;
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
): { habits: Partial<Habits>; since: number } | undefined {
  const row = database
    .prepare<unknown[], { json: string; since: number }>(
      'SELECT json, since FROM model_habits WHERE provider = ? AND address = ? AND model = ?',
    )
    .get(server.preset.id, server.baseUrl, model);
  if (!row) return undefined;
  const habits = JSON.parse(row.json) as Partial<Habits>;
  if (row.since > clock.now() - KEPT_MS) return { habits, since: row.since };
  // That a model reasons is kept for good, since finding it out again costs a reply.
  const { typicalReasoning } = habits;
  return { habits: typicalReasoning ? { typicalReasoning } : {}, since: clock.now() };
}
