import { ORPCError, ValidationError } from '@orpc/server';
import { RostrumError, messageOf } from '../../shared/errors';
import { inWindow } from '../../shared/message';
import { storageFailure } from '../store/failure';

/** Gives the page the sentence to show. oRPC would otherwise hide every message as an internal error. */
export function forThePage(thrown: unknown): ORPCError<string, unknown> {
  const error = storageFailure(thrown) ?? thrown;
  const invalid =
    error instanceof ORPCError && error.cause instanceof ValidationError ? error.cause.issues[0] : null;
  if (invalid) return new ORPCError('BAD_REQUEST', { message: `${invalid.message}.` });
  if (!(error instanceof RostrumError)) {
    return new ORPCError('INTERNAL_SERVER_ERROR', {
      message: `Rostrum met an unexpected error: ${messageOf(error)}`,
    });
  }
  return new ORPCError(error.kind === 'bad-input' ? 'BAD_REQUEST' : 'SERVICE_UNAVAILABLE', {
    message: inWindow(error.parts),
    data: { parts: error.parts },
  });
}

/** The same for a stream, whose errors pass by the middleware. */
export async function* explaining<Update>(updates: AsyncGenerator<Update>): AsyncGenerator<Update> {
  try {
    yield* updates;
  } catch (error) {
    throw forThePage(error);
  }
}
