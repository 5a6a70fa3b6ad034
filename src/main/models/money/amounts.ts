import type { Rates } from '../../../shared/models';
import { expectedReasoning } from '../providers/reasoning';
import type { Server } from '../providers/server';
import { estimateTokens } from '../tokens';
import type { ChatRequest } from '../transport/chat';
import type { Outcome } from '../transport/send';
import type { Amount } from './charges';
import { costOf, nanoUsdOf, type Tokens } from './prices';

/** Chat templates add markers, and some a preamble of their own. */
const TEMPLATE_TOKENS = 100;

/** No token is shorter than a byte, which bounds the prompt. */
export function worstCase({ prompt, schema, maxTokens }: ChatRequest, rates: Rates | null): Amount {
  const bytes = Buffer.byteLength(prompt.system + prompt.user + JSON.stringify(schema.json));
  return amountOf({ promptTokens: bytes + TEMPLATE_TOKENS, completionTokens: maxTokens }, rates);
}

export function amountOf(tokens: Tokens, rates: Rates | null): Amount {
  return { ...tokens, nanoUsd: rates && nanoUsdOf(costOf(rates, tokens)) };
}

/** What the server reported, or else an estimate. */
export function amountUsed(
  request: ChatRequest,
  outcome: Outcome,
  server: Server,
  rates: Rates | null,
): Amount {
  const { usage, reportedUsd } = outcome.received;
  const { promptTokens, completionTokens } = usage ?? estimatedUsage(request, outcome, server);
  const tokens = { promptTokens, completionTokens };
  const usd = (server.preset.publishesPrices ? reportedUsd : null) ?? (rates && costOf(rates, tokens));
  return { ...tokens, nanoUsd: usd === null ? null : nanoUsdOf(usd) };
}

function estimatedUsage(request: ChatRequest, { received, failure }: Outcome, server: Server): Tokens {
  const { promptTokens, maxTokens, streamed, habits } = request;
  const workWasUnseen = received.finish === 'length' || (failure !== null && !streamed);
  const hiddenReasoning = received.reasoning ? 0 : expectedReasoning(server, habits);
  const seen = estimateTokens(received.reasoning + received.text) + hiddenReasoning;
  return { promptTokens, completionTokens: workWasUnseen ? maxTokens : Math.min(seen, maxTokens) };
}
