import { withoutReasoning } from '../replies/judge';
import { estimateTokens } from '../tokens';
import type { Received } from '../transport/chat';
import { HEADROOM, roomFor, thinksBriefly, type Quirks } from './quirks';
import type { Server } from './server';

/** Fewer unexplained tokens than this may be only a tokenizer's way of counting. */
const LEAST_HIDDEN_TOKENS = 200;
const HIDDEN_RATIO = 1.5;
/** The weight of the newest reply in a model's typical reasoning. */
const NEWEST_WEIGHT = 0.15;

/** What a call is likely to spend on reasoning: as measured, or else as assumed. */
export function expectedReasoning(server: Server, { reasoningTokens, typicalReasoning }: Quirks): number {
  return Math.min(reasoningTokens, typicalReasoning ?? (thinksBriefly(server) ? 500 : 2000));
}

/** The tokens that a reply spent on reasoning: as reported, as shown, or billed far beyond its text. */
export function reasoningIn({ text, reasoning, usage }: Received): number {
  if (usage?.reasoningTokens) return usage.reasoningTokens;
  const answer = withoutReasoning(text);
  // A model that was told not to think may still write the tags, with nothing between them.
  const tagged = text
    .slice(0, text.length - answer.length)
    .replace(/<\/?\w+>/g, '')
    .trim();
  // By length too, because the count passes over spaces, and a runaway reply may be little else.
  const written = Math.max(estimateTokens(answer), Math.ceil(answer.length / 4));
  const billed = usage?.completionTokens ?? 0;
  const isFarBeyond = billed - written >= LEAST_HIDDEN_TOKENS && billed >= written * HIDDEN_RATIO;
  return isFarBeyond ? billed - written : estimateTokens(reasoning + tagged);
}

/** What one reply teaches about a model's reasoning. `isTypical` is false for a call unlike a debate's. */
export function reasoningQuirks(
  server: Server,
  quirks: Quirks,
  received: Received,
  isTypical: boolean,
): Partial<Quirks> {
  const reasoned = reasoningIn(received);
  const room = Math.max(quirks.reasoningTokens, roomFor(server, reasoned));
  // gpt-oss answers Ollama's `think: false` with nothing, under whatever name it was saved.
  if (server.speaksOllama && !quirks.thinksByLevel && received.finish === 'stop' && received.text === '') {
    return { thinksByLevel: true, reasoningTokens: room };
  }
  if (reasoned === 0 && (quirks.reasoningTokens === 0 || received.usage === null)) return {};
  const before = quirks.typicalReasoning ?? reasoned;
  // A reply that was cut off shows only the least that the model wanted to think.
  const isTelling = isTypical && (received.finish !== 'length' || reasoned > before);
  return {
    ...(reasoned * HEADROOM > quirks.reasoningTokens && { reasoningTokens: room }),
    ...(isTelling && { typicalReasoning: Math.floor(before + (reasoned - before) * NEWEST_WEIGHT) }),
  };
}
