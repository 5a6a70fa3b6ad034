import { asidesOf, partsOf, textOf, type Message } from './message';
import type { Parts } from './message-parts';

/**
 * `bad-input`: the user can mend it by asking differently (exit code 2).
 * `unavailable`: a source, a model or the data folder failed (exit code 1).
 */
export type ErrorKind = 'bad-input' | 'unavailable';

/** A failure whose message is fit to show as it is: the cause, then what to do. */
export class RostrumError extends Error {
  readonly parts: Parts;

  constructor(
    readonly kind: ErrorKind,
    message: Message,
    options?: ErrorOptions,
  ) {
    super(textOf(message), options);
    this.name = 'RostrumError';
    this.parts = partsOf(message);
  }
}

export function badInput(message: Message): RostrumError {
  return new RostrumError('bad-input', message);
}

export function unavailable(message: Message, cause?: unknown): RostrumError {
  return new RostrumError('unavailable', message, { cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The message with its asides, whether the error was thrown here or sent to the page. */
export function partsOfError(error: unknown): Message {
  const { parts, data } = Object(error) as { parts?: Parts; data?: { parts?: Parts } };
  const found = parts ?? data?.parts ?? [];
  return asidesOf(found).length > 0 ? found : messageOf(error);
}
