import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Worker, parentPort, type ResourceLimits } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { messageOf, unavailable } from '../../shared/errors';
import { channelOf } from './worker-channel';

/** Spelled out, so that the test of the package finds each name in the built code. */
export const WORKER_FILES = {
  portfolio: 'portfolio-worker.js',
  backtest: 'backtest-worker.js',
  integrity: 'integrity-worker.js',
  reader: 'reader-worker.js',
  documents: 'documents-worker.js',
};

/** birpc gives up on a call after a minute unless told not to, and a job may take hours. */
const NO_TIMEOUT = -1;

/** Work that can run on either thread: each job takes plain data and that thread's tools, and returns plain data. */
type Jobs<Tools = never> = Record<string, (input: never, tools: Tools) => unknown>;
export type InputOf<All extends Jobs, Name extends keyof All> = Parameters<All[Name]>[0];
export type ResultOf<All extends Jobs, Name extends keyof All> = Awaited<ReturnType<All[Name]>>;

interface Served {
  run(name: string, input: unknown): unknown;
}

export interface WorkerKind {
  name: keyof typeof WORKER_FILES;
  /** What the user is told when the thread crashes, and when it is ended before it has answered. */
  crashed(cause: string): string;
  stopped: string;
  resourceLimits?: ResourceLimits;
}

/** A worker's built entry, beside this code or above its chunk. */
function fileOf({ name }: WorkerKind): string | undefined {
  return ['.', '..']
    .map((folder) => join(import.meta.dirname, folder, WORKER_FILES[name]))
    .find((path) => existsSync(path));
}

/** False when the source runs unbundled, as in unit tests. The caller then uses `runJob`. */
export const isBuilt = (kind: WorkerKind): boolean => fileOf(kind) !== undefined;

/** Runs a job on the caller's own thread. */
export async function runJob<Tools, All extends Jobs<Tools>, Name extends keyof All>(
  jobs: All,
  name: Name,
  input: InputOf<All, Name>,
  tools: Tools,
): Promise<ResultOf<All, Name>> {
  return (await jobs[name]?.(input as never, tools)) as ResultOf<All, Name>;
}

export interface WorkerOptions {
  /** The thread's `workerData`. */
  data?: unknown;
  /** The functions that the worker may call on this thread. */
  callbacks?: object;
  /** Ends the thread. */
  signal?: AbortSignal | undefined;
}

/** A thread that runs jobs until it is stopped. Once it has died, every call rejects, those under way included. */
export class JobWorker<All extends Jobs> {
  private readonly thread: Worker;
  private readonly rpc: BirpcReturn<Served, object>;
  private death: unknown;

  constructor(kind: WorkerKind, { data, callbacks = {}, signal }: WorkerOptions = {}) {
    const file = fileOf(kind) ?? WORKER_FILES[kind.name];
    this.thread = new Worker(file, { workerData: data, resourceLimits: kind.resourceLimits });
    this.rpc = createBirpc<Served, object>(callbacks, { ...channelOf(this.thread), timeout: NO_TIMEOUT });
    const stop = (): void => void this.stop();
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    this.thread.on('error', (error) => (this.death ??= unavailable(kind.crashed(messageOf(error)), error)));
    // Only now has the thread let go of its files and locks.
    this.thread.on('exit', () => {
      signal?.removeEventListener('abort', stop);
      this.death ??= unavailable(kind.stopped);
      this.rpc.$close();
    });
  }

  get isAlive(): boolean {
    return !this.death;
  }

  async run<Name extends keyof All & string>(
    name: Name,
    input: InputOf<All, Name>,
  ): Promise<ResultOf<All, Name>> {
    try {
      const result = await this.rpc.run(name, input);
      if (!this.death) return result as ResultOf<All, Name>;
    } catch (error) {
      if (!this.death) throw error;
    }
    throw this.death;
  }

  /** Runs one job, and ends the thread. */
  runLast<Name extends keyof All & string>(
    name: Name,
    input: InputOf<All, Name>,
  ): Promise<ResultOf<All, Name>> {
    return this.run(name, input).finally(() => void this.stop());
  }

  /** Jobs that are under way reject, with the reason if one is given. */
  async stop(reason?: unknown): Promise<void> {
    this.death ??= reason;
    await this.thread.terminate();
  }
}

/** The worker's side. `withTools` is called for each job, to make its tools and to clear up after it. */
export function serveJobs<Tools, Callbacks extends object = object>(
  jobs: Jobs<Tools>,
  withTools: (job: (tools: Tools) => Promise<unknown>, main: BirpcReturn<Callbacks, Served>) => unknown,
): void {
  if (!parentPort) return;
  const main: BirpcReturn<Callbacks, Served> = createBirpc<Callbacks, Served>(
    { run: (name, input) => withTools((tools) => runJob(jobs, name, input as never, tools), main) },
    { ...channelOf(parentPort), timeout: NO_TIMEOUT },
  );
}
