interface Waiter {
  limit: number;
  enter(): void;
}

/** Lets a limited number of calls run at once under each name, in the order that they came. */
export class Gate {
  private readonly lines = new Map<string, { running: number; waiting: Waiter[] }>();

  async run<Result>(
    name: string,
    limit: number,
    call: { signal: AbortSignal; onProgress(progress: { kind: 'queued' }): void },
    work: () => Promise<Result>,
  ): Promise<Result> {
    const { signal } = call;
    signal.throwIfAborted();
    const line = this.lines.get(name) ?? { running: 0, waiting: [] };
    this.lines.set(name, line);
    const admit = (): void => {
      while (line.waiting[0] && line.running < line.waiting[0].limit) {
        line.running++;
        line.waiting.shift()?.enter();
      }
      if (line.running === 0) this.lines.delete(name);
    };

    if (line.waiting.length > 0 || line.running >= limit) call.onProgress({ kind: 'queued' });
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        line.waiting.splice(line.waiting.indexOf(waiter), 1);
        reject(signal.reason);
        admit();
      };
      const waiter: Waiter = {
        limit,
        enter: () => {
          signal.removeEventListener('abort', leave);
          resolve();
        },
      };
      signal.addEventListener('abort', leave, { once: true });
      line.waiting.push(waiter);
      admit();
    });
    try {
      return await work();
    } finally {
      line.running--;
      admit();
    }
  }
}
