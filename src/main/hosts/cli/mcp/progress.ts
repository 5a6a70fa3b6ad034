import type { SessionEvent } from '../../../../shared/debate/events';
import { seatName } from '../../../../shared/debate/seats';
import { describeUsage } from '../../../../shared/model-wording';
import type { Core } from '../../../app/core';
import type { ToolCall } from './tool';

/** Well within the minute after which clients give up on a silent call. */
const HEARTBEAT_MS = 10_000;

/** Rostrum's own words only: nothing that an agent or a headline said. */
function messageOf(event: SessionEvent): string | null {
  if (event.type === 'statement') {
    return `Round ${event.round}: ${seatName(event.statement.agent)} ${event.statement.status}.`;
  }
  if (event.type === 'ballot') return `${seatName(event.ballot.agent)} ${event.ballot.status}.`;
  return event.type === 'usage' ? `So far: ${describeUsage(event.usage)}.` : null;
}

/** Reports a running debate until it ends, or waits for the caller. A cancelled call stops it. */
export async function followWithProgress(
  core: Core,
  id: string,
  opening: string | null,
  call: ToolCall,
  isCallersTurn = (): boolean => false,
): Promise<void> {
  const { signal, sendNotification, _meta: { progressToken } = {} } = call;
  let progress = 0;
  const tell = (message: string | null): void => {
    if (progressToken === undefined || message === null) return;
    const params = { progressToken, progress: ++progress, message };
    sendNotification({ method: 'notifications/progress', params }).catch(() => {});
  };
  const ended = new AbortController();
  const keepAlive = async (): Promise<void> => {
    for (;;) {
      await core.host.clock.sleep(HEARTBEAT_MS, ended.signal);
      tell('Waiting for the models.');
    }
  };

  signal.addEventListener('abort', () => void core.debates.stop(id).catch(() => {}), {
    signal: ended.signal,
  });
  tell(opening);
  keepAlive().catch(() => {});
  // With no opening, earlier calls have told what is in the log so far.
  let isTold = opening === null;
  try {
    for await (const { events } of core.running.watch(id, signal)) {
      const sinceResume = events.slice(events.findLastIndex(({ type }) => type === 'resumed') + 1);
      if (!isTold) for (const event of sinceResume) tell(messageOf(event));
      isTold = false;
      if (isCallersTurn()) return;
    }
  } finally {
    ended.abort();
  }
}
