import type { Clock } from '../../../shared/time';
import { diagnose, rejectedGeneration, type Failure } from '../faults/diagnose';
import { allowanceInHeaders } from '../faults/rate-hints';
import type { ChatRequest, Piece, Received } from './chat';
import { ollamaChat } from './ollama-chat';
import { openAiChat } from './openai-chat';
import { startWatchdog, type Patience } from './watchdog';
import type { Wire } from './wire';

export interface Outcome {
  received: Received;
  /** Null when the reply came to its end. */
  failure: Failure | null;
  /** The allowance, where the headers give it. */
  tokensPerMinute: number | null;
}

/** Far past any token's length. It ends a reply from a server that ignores the length field. */
const MOST_CHARACTERS_PER_TOKEN = 100;

/** Makes one request. It never rejects, so that whatever was received can be charged. */
export async function send(
  wire: Wire,
  request: ChatRequest,
  watch: { clock: Clock; patience: Patience; onToken(received: Received): void },
): Promise<Outcome> {
  const received: Received = { text: '', reasoning: '', finish: null, usage: null, reportedUsd: null };
  const watchdog = startWatchdog(watch.clock, watch.patience);
  let response: Response | undefined;
  let error: unknown;
  const watched: Wire = {
    ...wire,
    signal: AbortSignal.any([wire.signal, watchdog.signal]),
    onResponse: (arrived) => void (response = arrived),
  };
  try {
    for await (const piece of (wire.server.speaksOllama ? ollamaChat : openAiChat)(watched, request)) {
      add(received, piece);
      if (!piece.text && !piece.reasoning) continue;
      watchdog.heard();
      watch.onToken(received);
      if (received.text.length + received.reasoning.length > request.maxTokens * MOST_CHARACTERS_PER_TOKEN) {
        received.finish = 'length';
        break;
      }
    }
  } catch (caught) {
    error = caught;
  } finally {
    watchdog.stop();
  }

  const tokensPerMinute = response ? allowanceInHeaders(response.headers) : null;
  const generation = rejectedGeneration(error);
  if (generation) return { received: { ...received, ...generation }, failure: null, tokensPerMinute };

  const failure = diagnose({ error, response, timedOut: watchdog.timedOut(), nowMs: watch.clock.now() });
  // A connection lost after the finish costs only the usage, and an error after `length` only repeats it.
  const finished =
    received.finish === 'length' ||
    (received.finish !== null && ['cut-off', 'stalled'].includes(failure.kind));
  return { received, failure: finished ? null : failure, tokensPerMinute };
}

function add(received: Received, piece: Piece): void {
  received.text += piece.text ?? '';
  received.reasoning += piece.reasoning ?? '';
  if (received.finish !== 'refused') received.finish = piece.finish ?? received.finish;
  // Usage is a running total, so the last one counts.
  received.usage = piece.usage ?? received.usage;
  received.reportedUsd = piece.reportedUsd ?? received.reportedUsd;
}
