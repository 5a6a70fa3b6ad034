import PQueue from 'p-queue';
import type { Clock } from '../../shared/time';

export interface QueueOptions {
  /** How many tasks of the key may run at once. The newest task's figure holds for the whole queue. */
  concurrency: number;
  signal: AbortSignal;
  /** Called if the task has to wait. */
  onQueued?(): void;
}

/** A queue for each key, whose tasks start in the order that they came. */
export class KeyedQueue {
  private readonly queues = new Map<string, PQueue>();

  /** The signal takes a waiting task out of its queue. A task that has started must watch the signal itself. */
  async add<Result>(key: string, options: QueueOptions, task: () => Promise<Result>): Promise<Result> {
    const { concurrency, signal, onQueued } = options;
    signal.throwIfAborted();
    const queue = this.queues.get(key) ?? new PQueue().on('idle', () => this.queues.delete(key));
    if (queue.size > 0 || queue.pending >= concurrency) onQueued?.();
    signal.throwIfAborted();
    queue.concurrency = concurrency;
    this.queues.set(key, queue);

    // Given the signal itself, p-queue would reject while a running task was still cleaning up.
    const waiting = new AbortController();
    const leave = (): void => waiting.abort(signal.reason);
    signal.addEventListener('abort', leave, { once: true });
    const start = (): Promise<Result> => {
      signal.removeEventListener('abort', leave);
      return task();
    };
    return queue.add(start, { signal: waiting.signal });
  }
}

export type Keyed = <T>(key: string, task: () => Promise<T>) => Promise<T>;

/** A caller whose key is already running gets that run's result. */
export function sharing(): Keyed {
  const running = new Map<string, Promise<unknown>>();
  return <T>(key: string, task: () => Promise<T>) => {
    const run = running.get(key) ?? task().finally(() => running.delete(key));
    running.set(key, run);
    return run as Promise<T>;
  };
}

/**
 * Tasks with one key run one after another, so each finds what the last one cached.
 * A failure is passed to those waiting, who would only meet the same dead source.
 */
export function takingTurns(): Keyed {
  const last = new Map<string, Promise<unknown>>();
  return (key, task) => {
    const run = (last.get(key) ?? Promise.resolve()).then(task).finally(() => {
      if (last.get(key) === run) last.delete(key);
    });
    last.set(key, run);
    return run;
  };
}

/** Does the work now, and again after each pause, until the signal aborts. */
export async function repeat(
  work: () => Promise<unknown>,
  pauseMs: number,
  clock: Clock,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    await work();
    await clock.sleep(pauseMs, signal).catch(() => {});
  }
}
