import { DAY_MS } from '../../../shared/time';
import type { ModelsHost } from '../models';
import type { Rates } from '../money/prices';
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
  tokensPerMinute: number | null;
  publishedRates: Rates | null;
}

export const REASONING_STEPS = [2048, 8192] as const;

/** Only saves a wasted first call: any other model that reasons is found out by its replies. */
const REASONS_BY_DEFAULT =
  /(^|\/)(o\d|gpt-([5-9]|oss)|gemini-(2\.5|[3-9])|deepseek-(r1|reasoner|v[4-9])|qwq)|thinking/i;

/** Servers are upgraded and plans change, so what was learned is tried afresh after this long. */
const KEPT_MS = 7 * DAY_MS;

export function habitsOf(host: ModelsHost, server: Server, model: string): Habits {
  return {
    baseUrl: server.baseUrl,
    mode: server.preset.modes[0] ?? 'prompt',
    ignoresSchema: false,
    lengthField: server.preset.lengthField,
    dropped: [],
    reasoningTokens: REASONS_BY_DEFAULT.test(model) ? REASONING_STEPS[0] : 0,
    tokensPerMinute: null,
    publishedRates: null,
    ...learned(host, server, model)?.habits,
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
      'SELECT json, since FROM model_habits WHERE provider = ? AND address = ? AND model = ? AND since > ?',
    )
    .get(server.preset.id, server.baseUrl, model, clock.now() - KEPT_MS);
  return row && { habits: JSON.parse(row.json) as Partial<Habits>, since: row.since };
}
