import type { Clock } from '../../../shared/time';
import { diagnose, rejectedGeneration, type Failure } from '../faults/diagnose';
import { allowanceInHeaders } from '../faults/rate-hints';
import type { ChatRequest, Piece, Received } from './chat';
import { ollamaChat } from './ollama-chat';
import { openAiChat } from './openai-chat';
import type { Wire } from './wire';

export interface SendResult {
  received: Received;
  /** Null when the reply came to its end. */
  failure: Failure | null;
  /** The allowance, where the headers give it. */
  tokensPerMinute: number | null;
}

/** Far past any token's length. It ends a reply from a server that ignores the length field. */
const MOST_CHARACTERS_PER_TOKEN = 100;

export interface Timeouts {
  firstTokenMs: number;
  nextTokenMs: number;
}

/** Makes one request. It never rejects, so that whatever was received can be charged. */
export async function send(
  wire: Wire,
  request: ChatRequest,
  watch: { clock: Clock; timeouts: Timeouts; onToken(received: Received): void },
): Promise<SendResult> {
  const received: Received = { text: '', reasoning: '', finish: null, usage: null, reportedUsd: null };
  const watchdog = startWatchdog(wire, watch.clock, watch.timeouts);
  let error: unknown;
  try {
    for await (const piece of (wire.server.speaksOllama ? ollamaChat : openAiChat)(watchdog.wire, request)) {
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

  const response = watchdog.response();
  const tokensPerMinute = response ? allowanceInHeaders(response.headers) : null;
  const generation = rejectedGeneration(error);
  if (generation) return { received: { ...received, ...generation }, failure: null, tokensPerMinute };

  const failure = watchdog.diagnose(error);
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

interface Watchdog {
  /** The same wire, whose signal also aborts when the silence has lasted too long, and on `stop`. */
  wire: Wire;
  /** Undefined until the headers have come. */
  response(): Response | undefined;
  heard(): void;
  stop(): void;
  diagnose(error: unknown): Failure;
}

export function startWatchdog(wire: Wire, clock: Clock, timeouts: Timeouts): Watchdog {
  const controller = new AbortController();
  let deadline = clock.now() + timeouts.firstTokenMs;
  let timedOut = false;
  let response: Response | undefined;

  async function watch(): Promise<void> {
    // In steps, because the first token brings the deadline forward.
    while (clock.now() < deadline) {
      await clock.sleep(Math.min(deadline - clock.now(), timeouts.nextTokenMs), controller.signal);
    }
    timedOut = !controller.signal.aborted;
    controller.abort();
  }
  // It rejects only when stopped.
  watch().catch(() => undefined);

  return {
    wire: {
      ...wire,
      signal: AbortSignal.any([wire.signal, controller.signal]),
      onResponse: (arrived) => void (response = arrived),
    },
    response: () => response,
    heard: () => void (deadline = clock.now() + timeouts.nextTokenMs),
    stop: () => controller.abort(),
    diagnose: (error) => diagnose({ error, response, timedOut, nowMs: clock.now() }),
  };
}
