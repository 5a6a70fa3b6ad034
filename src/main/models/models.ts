import { RostrumError } from '../../shared/errors';
import type {
  CallProgress,
  ConnectionTest,
  Endpoint,
  Estimate,
  Exchange,
  FaultKind,
  KeySource,
  KnownPrice,
  ModelChoice,
  ModelLimits,
  PriceRow,
  Provider,
  Spending,
  Usage,
} from '../../shared/models';
import type { SentCall } from '../../shared/review/calls';
import type { Clock } from '../../shared/time';
import type { Message } from '../../shared/message';
import type { LongWrites } from '../platform/long-writes';
import type { Database } from '../store/database';

export interface ModelsHost {
  database: Database;
  longWrites?: LongWrites;
  clock: Clock;
  fetch: typeof fetch;
  env: Readonly<Record<string, string | undefined>>;
  secrets: {
    get(name: string): Promise<string | null>;
    set(name: string, secret: string | null): Promise<void>;
  };
  /** Read at each call, so that a change in Settings applies at once. */
  limits(): ModelLimits;
}

export interface Prompt {
  /** The same for every call of a debate, so that providers can cache it. */
  system: string;
  user: string;
}

/** From `--budget`, `--token-cap` and `--concurrency`. */
export interface Overrides {
  debateUsd?: string;
  debateTokens?: number;
  concurrency?: number;
}

/** How long a model that reasons is told to think. */
export type Effort = 'low' | 'medium';

export interface ModelCall<Reply> {
  choice: ModelChoice;
  /** Longest first. The next is tried when one overflows the context or the per-minute allowance. */
  prompts: readonly [Prompt, ...Prompt[]];
  /** Strict JSON Schema: every property required, no others allowed. */
  schema: { name: string; json: Record<string, unknown> };
  /** Turns the reply's JSON into the result, or throws an Error whose message tells the model what to mend. */
  read(json: unknown): Reply;
  maxOutputTokens: number;
  /** Low unless it is given. */
  effort?: Effort;
  /** Usage and the per-debate caps are counted against this. */
  sessionId: string;
  /** Whose turn it is. It is stored with the replies, and with it requests that fail are kept too. */
  turn?: { seat: string; round: number | null };
  /** Ignores replies stored by other sessions. A session's own are always reused, so resuming never pays twice. */
  fresh: boolean;
  /** Part of a request's identity in the store, so that repeated samples are asked anew. */
  sample: number;
  overrides: Overrides;
  /** Every model of the debate. When several of their addresses lack a key, none is sent ROSTRUM_API_KEY. */
  panel?: readonly Endpoint[];
  signal: AbortSignal;
  onProgress(progress: CallProgress): void;
}

/** A call that failed for good. The message gives the cause and what to do, and never holds a key. */
export class ModelFault extends RostrumError {
  constructor(
    readonly fault: FaultKind,
    message: Message,
  ) {
    super('unavailable', message);
  }
}

/** Starts the session id that a connection test is charged to. */
export const CONNECTION_TEST_SESSION = 'connection-test:';

export interface PlannedCall {
  choice: ModelChoice;
  promptTokens: number;
  completionTokens: number;
  effort?: Effort;
  /** The debate reaches its verdict even if a cap refuses this call. */
  isDispensable?: boolean;
}

export interface PlannedDebate {
  /** Each step's calls run side by side, and the steps one after another. */
  steps: PlannedCall[][];
  times: number;
}

export interface WaitingTurn {
  id: string;
  seat: string | null;
  round: number | null;
  prompt: Prompt;
  schema: Record<string, unknown>;
}

/** The other side of `ask`, for the seats that an MCP client has taken. */
export interface Assistant {
  /** Only the MCP server has a client to ask. */
  isPresent: boolean;
  waiting(sessionId: string): WaitingTurn[];
  /** Judges and stores the reply as any model's. Returns what is wrong with it, or null if it was taken. */
  handIn(sessionId: string, turnId: string, text: string): { problem: string; triesLeft: number } | null;
}

export interface Models {
  assistant: Assistant;
  providers(): Provider[];
  /** Rejects with a `ModelFault`, or with the signal's reason. */
  ask<Reply>(call: ModelCall<Reply>): Promise<Reply>;
  usage(sessionId: string): Usage;
  /** A session's finished calls, faulty replies included, oldest first. */
  exchanges(sessionId: string): Exchange[];
  /** The same, with the requests that got no whole reply among them. */
  sentCalls(sessionId: string): SentCall[];
  /** For one debate and its samples. Like `estimateRun`, it refuses a budget that can't be kept. */
  estimate(steps: PlannedDebate['steps'], overrides: Overrides, samples?: number): Promise<Estimate>;
  /** For debates one after another, where `debateUsd` is the budget of them all. */
  estimateRun(debates: PlannedDebate[], overrides: Overrides): Promise<Estimate>;
  /** Throws bad input if the price of a voice, or of what the budget has already `spent`, is unknown. */
  requireKeepableBudget(
    budgetUsd: string | undefined,
    voices: readonly (ModelChoice | null)[],
    spent?: Usage,
  ): void;
  spending(): Spending;
  /** Null when it is unknown. */
  price(choice: ModelChoice): KnownPrice | null;
  /** Of these models, of those that were ever charged for, and of those that the user priced. */
  prices(chosen: readonly ModelChoice[]): PriceRow[];
  list(endpoint: Endpoint): Promise<string[]>;
  /** Makes one tiny real call. Never rejects. */
  test(choice: ModelChoice): Promise<ConnectionTest>;
  /** Ollama, LM Studio and llama.cpp, where they answer on this machine. */
  localServers(): Promise<(Endpoint & { models: string[] })[]>;
  keySource(endpoint: Endpoint): Promise<KeySource>;
  /** Null forgets it. A key belongs to one address and is sent nowhere else. */
  setKey(endpoint: Endpoint, key: string | null): Promise<void>;
}
