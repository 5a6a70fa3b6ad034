import { MINUTE_MS } from '../../../shared/time';
import { textOf } from '../../../shared/message';
import type { Server } from '../providers/server';
import type { Patience } from '../transport/watchdog';
import type { Failure, FailureKind } from './diagnose';

/** Asked to wait longer than this, the user is better served by a choice of what to do. */
const LONGEST_WAIT_MS = 2 * MINUTE_MS;
const SLOW_MS_PER_TOKEN = 25;

/** The pause before each retry, unless the server names one. Waiting mends no other kind of failure. */
const RETRIES: Partial<Record<FailureKind, { pausesMs: number[]; why: string }>> = {
  throttled: {
    pausesMs: [2000, 5000, 15_000, 30_000, 60_000, 60_000, 60_000, 60_000],
    why: 'is limiting calls',
  },
  busy: { pausesMs: [1000, 2000, ...Array<number>(120).fill(5000)], why: 'is busy or loading the model' },
  overloaded: { pausesMs: [2000, 5000, 15_000, 30_000, 60_000, 60_000], why: 'is overloaded' },
  'server-error': { pausesMs: [1000, 2000, 4000], why: 'had an error' },
  'cut-off': { pausesMs: [1000, 2000], why: 'closed the connection' },
  stalled: { pausesMs: [1000], why: 'went silent' },
  unreachable: { pausesMs: [1000, 4000], why: 'did not answer' },
};

/** `earlier` counts this call's earlier failures of the same kind. Null means give up. */
export function retryAfter(
  failure: Failure,
  earlier: number,
  server: Server,
): { waitMs: number; why: string } | null {
  // A local server that is not running won't start by itself.
  if (failure.kind === 'unreachable' && server.local) return null;
  const policy = RETRIES[failure.kind];
  const pauseMs = policy?.pausesMs[earlier];
  if (!policy || pauseMs === undefined) return null;
  // An overloaded server can't know when it will recover, so a short wait that it names must not use up the retries.
  const waitMs = Math.max(failure.waitMs || pauseMs, failure.kind === 'overloaded' ? pauseMs : 0);
  return waitMs > LONGEST_WAIT_MS ? null : { waitMs, why: `${textOf(server.name)} ${policy.why}` };
}

/**
 * Before its first token a local server may queue the call, load the model and read the prompt on a CPU, and a
 * hosted model may reason out of sight.
 */
export function patienceFor(server: Server, reasoningTokens: number): Patience {
  return server.local
    ? { firstTokenMs: 30 * MINUTE_MS, nextTokenMs: 2 * MINUTE_MS }
    : { firstTokenMs: 3 * MINUTE_MS + reasoningTokens * SLOW_MS_PER_TOKEN, nextTokenMs: MINUTE_MS };
}
