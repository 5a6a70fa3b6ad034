import { z } from 'zod';
import { decimalSchema } from './requests';

export const PROVIDER_IDS = [
  'openai',
  'groq',
  'openrouter',
  'deepseek',
  'gemini',
  'anthropic',
  'ollama',
  'lmstudio',
  'llamacpp',
  'custom',
] as const;
/** An `assistant` takes its seats over MCP. It has no address, so a user can't choose it. */
export const providerIdSchema = z.enum([...PROVIDER_IDS, 'assistant']);
export type ProviderId = z.infer<typeof providerIdSchema>;

export const endpointSchema = z.object({
  provider: providerIdSchema,
  /** Null means the provider's usual address. */
  baseUrl: z.string().trim().min(1).max(500).nullable(),
});
export type Endpoint = z.infer<typeof endpointSchema>;

export const modelChoiceSchema = endpointSchema.extend({ model: z.string().trim().min(1).max(200) });
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

export const isAssistant = (choice: ModelChoice | null): boolean => choice?.provider === 'assistant';

export interface Provider {
  id: ProviderId;
  name: string;
  /** Null for `custom`. */
  baseUrl: string | null;
  /** The environment variable that usually holds its key; null when it needs none. */
  keyVariable: string | null;
  local: boolean;
}

export const usageSchema = z.object({
  /** Requests that a model answered. A reply taken from the store counts in `storedReplies` instead. */
  calls: z.number(),
  promptTokens: z.number(),
  completionTokens: z.number(),
  /** Null when the price of any call is unknown. */
  costUsd: z.number().nullable(),
  storedReplies: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

export const NO_USAGE: Usage = {
  calls: 0,
  promptTokens: 0,
  completionTokens: 0,
  costUsd: 0,
  storedReplies: 0,
};

export const faultKindSchema = z.enum([
  'throttled',
  'daily-quota',
  'no-credit',
  'bad-key',
  'unknown-model',
  'unreachable',
  'server-error',
  'stalled',
  'cut-off',
  'context-overflow',
  'invalid-reply',
  'over-budget',
  'refused',
  'no-assistant',
]);
export type FaultKind = z.infer<typeof faultKindSchema>;

/** What a call is doing now. Shown, never stored. */
export type CallProgress =
  | { kind: 'queued' }
  /** Sent, and nothing has come back yet: the server may be loading the model. */
  | { kind: 'sent' }
  | { kind: 'thinking' }
  /** The whole answer so far, without reasoning text. It starts again after a retry. */
  | { kind: 'text'; text: string }
  | { kind: 'waiting'; why: string; untilMs: number };

export const priceSchema = z.object({
  provider: providerIdSchema,
  model: z.string().trim().min(1).max(200),
  /** US dollars per million tokens. */
  input: decimalSchema,
  output: decimalSchema,
  asOf: z.iso.date(),
});
export type Price = z.infer<typeof priceSchema>;

/** US dollars per million tokens. */
export type Rates = Pick<Price, 'input' | 'output'>;

/** A model's price, and where it comes from. */
export type KnownPrice = Rates &
  ({ source: 'provider' | 'built-in' | 'free' } | { source: 'yours'; asOf: string });

export interface PriceRow extends Pick<ModelChoice, 'provider' | 'model'> {
  /** Null when it is unknown. */
  price: KnownPrice | null;
}

export const modelLimitsSchema = z.object({
  /** Caps in US dollars; null is no cap. Days and months are UTC. */
  debateUsd: decimalSchema.nullable().default('1'),
  dayUsd: decimalSchema.nullable().default('5'),
  monthUsd: decimalSchema.nullable().default('50'),
  /** Caps on the calls whose price is unknown. They can't be switched off, so that every model is under one. */
  debateTokens: z.int().min(1000).default(250_000),
  dayTokens: z.int().min(1000).default(1_000_000),
  monthTokens: z.int().min(1000).default(10_000_000),
  /** Calls at once to one server; null is one for a local server and eight for the rest. */
  concurrency: z.int().min(1).max(64).nullable().default(null),
  /** Paces calls to a hosted provider; null learns the allowance from its replies. */
  tokensPerMinute: z.int().min(1000).nullable().default(null),
  /** The user's prices, which win over the built-in ones. */
  prices: z.array(priceSchema).max(500).default([]),
});
export type ModelLimits = z.infer<typeof modelLimitsSchema>;

export const CAP_PERIODS = ['debate', 'day', 'month'] as const;

export interface Cap {
  /** A `backtest` is capped by its own budget. */
  period: (typeof CAP_PERIODS)[number] | 'backtest';
  unit: 'usd' | 'tokens';
  /** A decimal. */
  amount: string;
}

export interface Estimate {
  calls: number;
  promptTokens: number;
  completionTokens: number;
  costUsd: number | null;
  minutes: number;
  /** Whether `minutes` comes from this model's past calls rather than from an assumed speed. */
  speedMeasured: boolean;
  /** The first cap that would stop it short of its full length, given what is spent already. With `onlyChair` there is still a verdict. */
  stoppedBy: (Cap & { afterCalls: number; onlyChair?: true }) | null;
}

export interface SpendingRow {
  /** `YYYY-MM-DD`, in UTC. */
  day: string;
  provider: ProviderId;
  model: string;
  calls: number;
  promptTokens: number;
  completionTokens: number;
  /** A decimal; null when the price is unknown. */
  costUsd: string | null;
}

export interface Spending {
  /** Decimals, over the calls whose price is known. */
  todayUsd: string;
  monthUsd: string;
  /** Over the calls whose price is unknown. */
  todayTokens: number;
  monthTokens: number;
  /** Newest day first. */
  rows: SpendingRow[];
}

export type ConnectionTest = { ok: true; message: string } | { ok: false; fault: FaultKind; message: string };

/** Says where a key comes from, never what it is. */
export type KeySource = 'saved' | 'environment' | 'none';

/** One finished call: the prompt as it was sent, and the reply as it came. */
export interface Exchange {
  atMs: number;
  provider: ProviderId;
  model: string;
  /** `repair` asks the model to mend a faulty first reply. */
  stage: 'first' | 'repair';
  system: string;
  user: string;
  reply: string;
  valid: boolean;
  /** Why the reply could not be used. */
  problem: string | null;
  /** Taken from another session at no cost; the time, tokens and duration are that call's. */
  fromStore: boolean;
  promptTokens: number;
  completionTokens: number;
  /** A decimal; null when the price is unknown. */
  costUsd: string | null;
  durationMs: number;
}
