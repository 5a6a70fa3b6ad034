import PQueue from 'p-queue';

/**
 * The workers of this process that hold the database's write lock for long, one at a time. SQLite waits for a lock by
 * sleeping, which would freeze the window, so the main thread awaits `over()` before it takes up anything that may write.
 */
export class LongWrites {
  private readonly queue = new PQueue({ concurrency: 1 });

  run<Result>(write: () => Promise<Result>): Promise<Result> {
    return this.queue.add(write);
  }

  /** For a write that begins within a job. Resolves at its turn, which lasts until `ended` settles. */
  begin(ended: Promise<unknown>): Promise<void> {
    return new Promise((resolve) => {
      void this.run(() => {
        resolve();
        return Promise.allSettled([ended]);
      });
    });
  }

  over(): Promise<void> {
    return this.queue.onIdle();
  }
}
