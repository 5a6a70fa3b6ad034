import PQueue from 'p-queue';
import { SlidingWindow } from '../../platform/sliding-window';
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
  const tasks = [...Map.groupBy(items, sourceOf)].flatMap(([source, lane]) => {
    const queue = new PQueue({ concurrency: AT_ONCE });
    const window = source === YAHOO && !host.offline ? new SlidingWindow(1000) : null;
    const run = async (item: Item): Promise<void> => {
      const startMs = window?.record(window.earliestMs(YAHOO_PER_SECOND, clock.now())).atMs ?? 0;
      if (startMs > clock.now()) await clock.sleep(startMs - clock.now(), signal);
      signal.throwIfAborted();
      await work(item);
    };
    return lane.map((item) => queue.add(() => run(item)));
  });
  // All must have ended before the caller goes on, whatever happens to one.
  const broken = (await Promise.allSettled(tasks)).find((task) => task.status === 'rejected');
  if (broken) throw broken.reason;
}
