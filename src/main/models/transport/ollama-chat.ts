import { ServerError, TEMPERATURE, countOf, messagesOf, textOf, type ChatRequest, type Piece } from './chat';
import { viaOllama, type Wire } from './wire';

interface WireLine {
  message?: { content?: unknown; thinking?: unknown };
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: unknown;
  eval_count?: unknown;
  error?: unknown;
}

const SMALLEST_CONTEXT = 8192;

/** Ollama's `/v1` can't set the context and silently drops what does not fit; its own API refuses instead. */
export async function* ollamaChat(wire: Wire, request: ChatRequest): AsyncGenerator<Piece> {
  const { mode, dropped, thinksByLevel } = request.quirks;
  const response = await viaOllama(wire, 'chat', {
    model: request.model,
    messages: messagesOf(request.prompt),
    stream: request.streamed,
    truncate: false,
    shift: false,
    // Reasoning takes minutes on a home machine.
    ...(!dropped.includes('think') && { think: thinksByLevel ? 'low' : false }),
    ...(mode !== 'prompt' && { format: mode === 'schema' ? request.schema.json : 'json' }),
    options: { num_ctx: contextFor(request), num_predict: request.maxTokens, temperature: TEMPERATURE },
  });
  for await (const text of linesOf(response)) {
    const line = JSON.parse(text) as WireLine;
    if (line.error) throw new ServerError(null, line.error);
    yield { text: textOf(line.message?.content), reasoning: textOf(line.message?.thinking) };
    if (!line.done) continue;
    const promptTokens = countOf(line.prompt_eval_count);
    const completionTokens = countOf(line.eval_count);
    yield {
      finish: line.done_reason === 'length' ? 'length' : 'stop',
      // A reply that comes without its counts is estimated, or it would take nothing from a cap.
      usage:
        promptTokens + completionTokens > 0 ? { promptTokens, completionTokens, reasoningTokens: 0 } : null,
    };
  }
}

/** In doublings, because each change of size makes Ollama load the model again. */
function contextFor({ promptTokens, maxTokens }: ChatRequest): number {
  return Math.max(SMALLEST_CONTEXT, 2 ** Math.ceil(Math.log2(promptTokens * 1.3 + maxTokens)));
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  if (!response.body) return;
  let rest = '';
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    yield* lines.filter((line) => line.trim());
  }
  if (rest.trim()) yield rest;
}
