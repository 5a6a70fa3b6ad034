import { YAHOO } from '../../sources/markets/spelling';
import type { WatchParts } from './parts';

const AT_ONCE = 4;
/** ccxt paces the exchanges by itself. Yahoo's charts have only this. */
const YAHOO_PER_SECOND = 10;

/** Works through each source's items in a lane of its own, so that a slow source holds up no other. */
export async function inLanes<Item>(
  { clock, host }: WatchParts,
  signal: AbortSignal,
  items: readonly Item[],
  sourceOf: (item: Item) => string,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const workers = [...Map.groupBy(items, sourceOf)].flatMap(([source, lane]) => {
    const queue = lane.values();
    const starts: number[] = [];
    return Array.from({ length: AT_ONCE }, async () => {
      for (const item of queue) {
        if (source === YAHOO && !host.offline) {
          const startMs = Math.max(clock.now(), (starts.at(-YAHOO_PER_SECOND) ?? -Infinity) + 1000);
          starts.push(startMs);
          if (startMs > clock.now()) await clock.sleep(startMs - clock.now(), signal);
        }
        signal.throwIfAborted();
        await work(item);
      }
    });
  });
  // All must have ended before the caller goes on, whatever happens to one.
  const broken = (await Promise.allSettled(workers)).find((worker) => worker.status === 'rejected');
  if (broken) throw broken.reason;
}
