import type { Effort, Prompt } from '../models';
import type { Quirks } from '../providers/quirks';

export interface ChatRequest {
  model: string;
  /** Exactly as sent. */
  prompt: Prompt;
  schema: { name: string; json: Record<string, unknown> };
  /** An estimate. */
  promptTokens: number;
  /** Reasoning included. */
  maxTokens: number;
  effort: Effort;
  streamed: boolean;
  quirks: Quirks;
}

/** What has come back so far. */
export interface Received {
  text: string;
  reasoning: string;
  /** Null until the server says that the reply is over. */
  finish: 'stop' | 'length' | 'refused' | null;
  usage: { promptTokens: number; completionTokens: number; reasoningTokens: number } | null;
  reportedUsd: number | null;
}

/** One step of a reply, in neither protocol's own words. */
export type Piece = Partial<Received>;

/** An error that a server sent, as a status or inside a reply that began well. */
export class ServerError extends Error {
  constructor(
    /** Null inside a reply. */
    readonly status: number | null,
    readonly body: unknown,
  ) {
    super('The server sent an error.');
  }
}

/** Low, so that small models keep to the facts; not zero, so that repeated samples can differ. */
export const TEMPERATURE = 0.4;

export function messagesOf({ system, user }: Prompt): { role: 'system' | 'user'; content: string }[] {
  return [
    { role: 'system', content: system },
    { role: 'user', content: user },
  ];
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function countOf(value: unknown): number {
  return Number.isSafeInteger(value) ? Math.max(0, Number(value)) : 0;
}

/** The reply went past the limit on its size, and was dropped. */
export class OversizeReply extends Error {}
