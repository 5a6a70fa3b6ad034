import type { DebateRequest } from '../../../shared/debate/request';
import type { Session } from '../../../shared/debate/session';
import { userFile } from '../../sources/files/user-file';
import type { Engine } from '../engine';
import type { Delivery } from './delivery/delivery';
import type { Entry } from './entry';

export interface WatchParts extends Engine {
  delivery: Delivery;
  /** Told of each alert as it goes into the inbox or changes there, before that is committed. */
  published(alertId: number): void;
}

/** Reads a watched file afresh. */
export async function requestOf({ instrument, exchange, timeframe, file }: Entry): Promise<DebateRequest> {
  const { symbol } = instrument;
  if (!file) return { symbol, timeframe, exchange: exchange ?? undefined };
  return { symbol, timeframe, file: { ...(await userFile(file.path, file)), currency: file.currency } };
}

/** Waits for a running debate to end. Rejects when the signal aborts. */
export async function untilEnded(
  { running, log }: WatchParts,
  id: string,
  signal: AbortSignal,
): Promise<Session> {
  const updates = running.watch(id, signal);
  while (!(await updates.next()).done) signal.throwIfAborted();
  signal.throwIfAborted();
  return log.read(id);
}
