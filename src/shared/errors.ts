/**
 * `bad-input`: the user can mend it by asking differently (exit code 2).
 * `unavailable`: a source, a model or the data folder failed (exit code 1).
 */
export type ErrorKind = 'bad-input' | 'unavailable';

/** A failure whose message is fit to show as it is: the cause, then what to do. */
export class RostrumError extends Error {
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'RostrumError';
    this.kind = kind;
  }
}

export function badInput(message: string): RostrumError {
  return new RostrumError('bad-input', message);
}

export function unavailable(message: string, cause?: unknown): RostrumError {
  return new RostrumError('unavailable', message, { cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
