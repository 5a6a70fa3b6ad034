import { MAX_DATA_REPLY_BYTES, limitOf } from '../../../shared/limits';
import { say, textOf, type Message } from '../../../shared/message';
import { RostrumError } from '../../../shared/errors';

/** `refused`: the service answered, and would not do it. `delisted`: it refused because it has dropped the symbol. */
type FailureCode = 'throttled' | 'refused' | 'delisted';

/** Why an outside service gave nothing. The message completes a sentence that starts with the service's name. */
export class SourceFailure extends Error {
  override readonly name = 'SourceFailure';
  readonly code: FailureCode | undefined;

  constructor(
    readonly reason: Message,
    options?: ErrorOptions & { code?: FailureCode },
  ) {
    super(textOf(reason), options);
    this.code = options?.code;
  }
}

export const codeOf = (error: unknown): FailureCode | undefined =>
  error instanceof SourceFailure ? error.code : undefined;

/** No prices could be had, because their source has dropped the symbol. */
export class Delisted extends RostrumError {
  constructor(message: Message) {
    super('unavailable', message);
  }
}

/** Made once: a backtest meets it many times for each decision, and a stack trace is slow to take. */
const OFFLINE = new SourceFailure('was not asked, as Rostrum is offline');

export const offlineFailure = (): SourceFailure => OFFLINE;

export const throttled = (): SourceFailure =>
  new SourceFailure('is limiting requests', { code: 'throttled' });

export class TooSlow extends SourceFailure {}

export const tooSlow = (): SourceFailure => new TooSlow('did not answer in time');

export const tooLarge = (mostBytes: number = MAX_DATA_REPLY_BYTES): SourceFailure =>
  new SourceFailure(`sent a reply larger than ${limitOf(mostBytes)}`);

export const unreadableReply = (cause?: unknown): SourceFailure =>
  new SourceFailure('sent a reply that Rostrum cannot read', { cause });

/** Rethrows anything else, so that a full disk is not blamed on an exchange. */
export function reasonOf(error: unknown): string {
  if (error instanceof SourceFailure) return error.message;
  throw error;
}

/** The same as a whole sentence, which keeps the failure's advice apart. */
export function sentenceOf(service: string, error: unknown): Message {
  if (!(error instanceof SourceFailure)) throw error;
  return say`${service} ${error.reason}.`;
}

const listFormat = new Intl.ListFormat('en');

/** `a`, `a and b`, `a, b, and c` */
export function listOf(items: readonly string[]): string {
  return listFormat.format(items);
}
