import type { ChatCompletionCreateParams } from 'openai/resources/chat/completions';
import type { Server } from '../providers/server';
import { ServerError, TEMPERATURE, countOf, messagesOf, textOf, type ChatRequest, type Piece } from './chat';
import { openAiClient, responseOf, type Wire } from './wire';

interface WireUsage {
  prompt_tokens?: unknown;
  completion_tokens?: unknown;
  total_tokens?: unknown;
  completion_tokens_details?: { reasoning_tokens?: unknown } | null;
  cost?: unknown;
}

type WireMessage = Partial<Record<'content' | 'reasoning' | 'reasoning_content' | 'refusal', unknown>>;

/** A chunk or a whole reply, with the fields that providers add. */
interface WireReply {
  choices?: { delta?: WireMessage; message?: WireMessage; finish_reason?: unknown; error?: unknown }[] | null;
  usage?: WireUsage | null;
  x_groq?: { usage?: WireUsage };
  error?: unknown;
}

export async function* openAiChat(wire: Wire, request: ChatRequest): AsyncGenerator<Piece> {
  const client = await openAiClient(wire);
  const response = await responseOf(client.chat.completions.create(bodyOf(wire.server, request)));
  // Some servers answer in one piece though asked to stream.
  const type = response.headers.get('content-type') ?? '';
  if (!type.includes('event-stream') && (!request.streamed || /json|html/.test(type))) {
    const reply = (await response.json()) as WireReply | null;
    yield* piecesOf(reply, 'stop');
    return;
  }
  const { Stream } = await import('openai/core/streaming');
  // As raw events, because the default mode throws at an error and loses the usage sent with it.
  const events = Stream.fromSSEResponse<{ event: string | null; data: WireReply | null }>(
    response,
    new AbortController(),
    client,
    true,
    'events',
  );
  for await (const { event, data } of events) {
    yield* piecesOf(data, null);
    if (event === 'error') throw new ServerError(null, data);
  }
}

function bodyOf({ preset }: Server, request: ChatRequest): ChatCompletionCreateParams {
  const { mode, lengthField, dropped, reasoningTokens } = request.quirks;
  const reasons = reasoningTokens > 0;
  const body = {
    model: request.model,
    messages: messagesOf(request.prompt),
    [lengthField]: request.maxTokens,
    ...(request.streamed && { stream: true, stream_options: { include_usage: true } }),
    ...(!reasons && { temperature: TEMPERATURE }),
    ...(reasons && preset.takesEffort && { reasoning_effort: request.effort }),
    ...(mode === 'json' && { response_format: { type: 'json_object' } }),
    ...(mode === 'schema' && {
      response_format: {
        type: 'json_schema',
        json_schema: { name: request.schema.name, strict: true, schema: request.schema.json },
      },
    }),
    ...(preset.id === 'openrouter' && {
      // Or it may pick a host that ignores the format, and drop the middle of a long prompt.
      provider: { require_parameters: mode !== 'prompt' },
      transforms: [],
    }),
  };
  for (const parameter of dropped) Reflect.deleteProperty(body, parameter);
  return body as ChatCompletionCreateParams;
}

function* piecesOf(reply: WireReply | null, usualFinish: 'stop' | null): Generator<Piece> {
  const choice = reply?.choices?.[0];
  const message = choice?.delta ?? choice?.message;
  const usage = reply?.usage ?? reply?.x_groq?.usage;
  const refusal = textOf(message?.refusal);
  yield {
    text: blocksOf(message?.content, 'text') + refusal,
    reasoning:
      textOf(message?.reasoning_content) ||
      textOf(message?.reasoning) ||
      blocksOf(message?.content, 'thinking'),
    finish: refusal ? 'refused' : (finishOf(choice?.finish_reason) ?? (choice ? usualFinish : null)),
    usage: usage ? usageOf(usage) : null,
    reportedUsd: typeof usage?.cost === 'number' && usage.cost >= 0 ? usage.cost : null,
  };
  const error = reply?.error ?? choice?.error;
  if (error) throw new ServerError(null, error);
  if (choice?.finish_reason === 'error' || choice?.finish_reason === 'insufficient_system_resource') {
    throw new ServerError(null, `the reply ended with "${choice.finish_reason}"`);
  }
}

/** Content is a string, or a list of text and thinking blocks. A thinking block holds a string or text blocks. */
function blocksOf(content: unknown, type: 'text' | 'thinking'): string {
  if (!Array.isArray(content)) return type === 'text' ? textOf(content) : '';
  return (content as (Record<string, unknown> | null)[])
    .map((block) => (block?.type === type ? blocksOf(block[type], 'text') : ''))
    .join('');
}

function finishOf(reason: unknown): Piece['finish'] {
  if (!reason) return null;
  if (reason === 'length') return 'length';
  return reason === 'content_filter' ? 'refused' : 'stop';
}

function usageOf(usage: WireUsage): Piece['usage'] {
  const promptTokens = countOf(usage.prompt_tokens);
  const visible = countOf(usage.completion_tokens);
  // Gemini counts hidden reasoning only in the total, and bills it.
  const completionTokens = Math.max(visible, countOf(usage.total_tokens) - promptTokens);
  if (promptTokens + completionTokens === 0) return null;
  const reasoningTokens =
    countOf(usage.completion_tokens_details?.reasoning_tokens) || completionTokens - visible;
  return { promptTokens, completionTokens, reasoningTokens };
}
