import { availableParallelism } from 'node:os';
import {
  JobWorker,
  isBuilt,
  runJob,
  type InputOf,
  type ResultOf,
  type WorkerKind,
} from '../../platform/worker';
import type { Foundation } from '../foundation';
import { BACKTEST_JOBS, type JobTools } from './jobs';

type Jobs = typeof BACKTEST_JOBS;

/** Each worker holds a whole engine, so more than this costs much memory for little speed. */
const MOST_BY_DEFAULT = 4;

const WORKER: WorkerKind = {
  name: 'backtest',
  crashed: (cause) => `A worker failed (${cause}); try fewer assets or a shorter period.`,
  stopped: 'The backtest was stopped.',
  // Under a limit V8 collects sooner, which keeps the peak low.
  resourceLimits: { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 2048 },
};

/** Worker threads for one stretch of work. They live until the signal aborts, so the caller must abort it. */
export class Pool {
  private readonly workers: JobWorker<Jobs>[] = [];
  private readonly size: number;
  private save: JobTools['save'] = () => {};

  constructor(
    private readonly foundation: Foundation,
    private readonly signal: AbortSignal,
    size?: number,
  ) {
    this.size = size ?? Math.min(MOST_BY_DEFAULT, availableParallelism());
    signal.addEventListener('abort', () => this.release());
  }

  /** Takes the inputs in their order, each on the first free worker. */
  async map<Name extends keyof Jobs>(
    name: Name,
    inputs: readonly InputOf<Jobs, Name>[],
    save: JobTools['save'] = () => {},
  ): Promise<ResultOf<Jobs, Name>[]> {
    const { foundation, signal } = this;
    this.save = save;
    const results: ResultOf<Jobs, Name>[] = [];
    const waiting = inputs.entries();
    const lane = async (_: unknown, number: number): Promise<void> => {
      for (const [index, input] of waiting) {
        signal.throwIfAborted();
        results[index] = isBuilt(WORKER)
          ? await (this.workers[number] ??= this.startWorker()).run(name, input)
          : await runJob(BACKTEST_JOBS, name, input, { foundation, save, signal });
      }
    };
    await Promise.all(Array.from({ length: Math.min(this.size, inputs.length) }, lane));
    return results;
  }

  /** Frees the workers' memory. Later work starts new ones. */
  release(keep = 0): void {
    for (const worker of this.workers.splice(keep)) void worker.stop();
  }

  private startWorker(): JobWorker<Jobs> {
    const { home, env } = this.foundation.host;
    const save: JobTools['save'] = (batch) => {
      try {
        this.save(batch);
      } catch (error) {
        // The worker does not wait for a batch to be saved. A later one would leave a gap in the decisions.
        this.save = () => {};
        for (const worker of this.workers) void worker.stop(error);
      }
    };
    return new JobWorker(WORKER, { data: { home, env: { ...env } }, callbacks: { save } });
  }
}
