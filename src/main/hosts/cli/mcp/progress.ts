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

/** A call's progress must rise through all of its stages. */
const toldSoFar = new WeakMap<ToolCall, number>();

function tell(call: ToolCall, message: string | null): void {
  const { sendNotification, _meta: { progressToken } = {} } = call;
  if (progressToken === undefined || message === null) return;
  const progress = (toldSoFar.get(call) ?? 0) + 1;
  toldSoFar.set(call, progress);
  const params = { progressToken, progress, message };
  sendNotification({ method: 'notifications/progress', params }).catch(() => {});
}

/** Repeats the message for as long as the work lasts. */
export async function withHeartbeat<Result>(
  { clock }: Core,
  call: ToolCall,
  message: string,
  work: (ended: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const ended = new AbortController();
  const beat = async (): Promise<void> => {
    for (;;) {
      await clock.sleep(HEARTBEAT_MS, ended.signal);
      tell(call, message);
    }
  };
  beat().catch(() => {});
  try {
    return await work(ended.signal);
  } finally {
    ended.abort();
  }
}

/** Reports a running debate until it ends, or waits for the caller. A cancelled call stops it. */
export function followWithProgress(
  core: Core,
  id: string,
  opening: string | null,
  call: ToolCall,
  isCallersTurn = (): boolean => false,
): Promise<void> {
  return withHeartbeat(core, call, 'Waiting for the models.', async (ended) => {
    call.signal.addEventListener('abort', () => void core.debates.stop(id).catch(() => {}), {
      signal: ended,
    });
    tell(call, opening);
    // With no opening, earlier calls have told what is in the log so far.
    let isTold = opening === null;
    for await (const { events } of core.running.watch(id, call.signal)) {
      const sinceResume = events.slice(events.findLastIndex(({ type }) => type === 'resumed') + 1);
      if (!isTold) for (const event of sinceResume) tell(call, messageOf(event));
      isTold = false;
      if (isCallersTurn()) return;
    }
  });
}
