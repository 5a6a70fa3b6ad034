import { MAX_DATA_REPLY_BYTES, limitOf } from '../../../shared/limits';

/** Why an outside service gave nothing. The message completes a sentence that starts with the service's name. */
export class SourceFailure extends Error {
  override readonly name = 'SourceFailure';
}

/** Made once: a backtest meets it many times for each decision, and a stack trace is slow to take. */
const OFFLINE = new SourceFailure('was not asked, as Rostrum is offline');

export const offlineFailure = (): SourceFailure => OFFLINE;

export const throttled = (): SourceFailure => new SourceFailure('is limiting requests');

export class TooSlow extends SourceFailure {}

export const tooSlow = (): SourceFailure => new TooSlow('did not answer in time');

export const tooLarge = (): SourceFailure =>
  new SourceFailure(`sent a reply larger than ${limitOf(MAX_DATA_REPLY_BYTES)}`);

export const unreadableReply = (cause?: unknown): SourceFailure =>
  new SourceFailure('sent a reply that Rostrum cannot read', { cause });

/** Rethrows anything else, so that a full disk is not blamed on an exchange. */
export function reasonOf(error: unknown): string {
  if (error instanceof SourceFailure) return error.message;
  throw error;
}

const listFormat = new Intl.ListFormat('en');

/** `a`, `a and b`, `a, b, and c` */
export function listOf(items: readonly string[]): string {
  return listFormat.format(items);
}
