import PQueue from 'p-queue';
import { badInput } from '../../../shared/errors';
import { MINUTE_MS, describeDuration } from '../../../shared/time';
import {
  JobWorker,
  isBuilt,
  runJob,
  type InputOf,
  type ResultOf,
  type WorkerKind,
} from '../../platform/worker';
import type { Foundation } from '../foundation';
import type { DocumentJobs, JobTools } from './jobs';

export interface MainThreadTools extends Pick<JobTools, 'progress'> {
  beforeLongWrite(): Promise<void>;
}

const WORKER: WorkerKind = {
  name: 'documents',
  crashed: (cause) => `Reading the document failed (${cause}); add a smaller or plainer copy of it.`,
  stopped: 'Reading the document was stopped; add it again.',
  resourceLimits: { maxOldGenerationSizeMb: 1024 },
};

const LONGEST_READ_MS = 2 * MINUTE_MS;
/** A PDF's streams are unpacked outside the heap, where the worker's own limit does not see them. */
const MOST_GROWTH_BYTES = 1536 * 2 ** 20;
const LOOK_MS = 250;
/** Long enough to serve the next file of a batch, whose parsers are then loaded already. */
const IDLE_MS = 10_000;

/** Reads, indexes and removes documents on a thread of its own, one at a time, and ends one that runs away. */
export class DocumentWorker {
  private readonly queue = new PQueue({ concurrency: 1 });
  private readonly closing = new AbortController();
  private worker: JobWorker<DocumentJobs> | undefined;
  private current: MainThreadTools | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly parts: Pick<Foundation, 'host' | 'longWrites' | 'documents'>) {
    this.queue.on('active', () => clearTimeout(this.idleTimer));
    this.queue.on('idle', () => (this.idleTimer = setTimeout(() => this.release(), IDLE_MS).unref()));
  }

  run<Name extends keyof DocumentJobs>(
    name: Name,
    input: InputOf<DocumentJobs, Name>,
    progress: JobTools['progress'] = () => {},
  ): Promise<ResultOf<DocumentJobs, Name>> {
    return this.queue.add<ResultOf<DocumentJobs, Name>>(() => {
      this.closing.signal.throwIfAborted();
      if (isBuilt(WORKER)) return this.inWorker(name, input, progress);
      const tools: JobTools = { progress, write: async (change) => change(this.parts.documents) };
      return import('./jobs').then(({ DOCUMENT_JOBS }) => runJob(DOCUMENT_JOBS, name, input, tools));
    });
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.queue.onIdle();
  }

  private inWorker<Name extends keyof DocumentJobs>(
    name: Name,
    input: InputOf<DocumentJobs, Name>,
    progress: JobTools['progress'],
  ): Promise<ResultOf<DocumentJobs, Name>> {
    const { host, longWrites } = this.parts;
    const callbacks: MainThreadTools = {
      progress: (stage, share) => this.current?.progress(stage, share),
      beforeLongWrite: async () => this.current?.beforeLongWrite(),
    };
    if (!this.worker?.isAlive)
      this.worker = new JobWorker(WORKER, {
        data: { home: host.home },
        callbacks,
        signal: this.closing.signal,
      });
    const reading = new AbortController();
    const result = this.worker.run(name, input).finally(() => reading.abort());
    this.current = {
      progress,
      beforeLongWrite() {
        reading.abort();
        return longWrites.begin(result);
      },
    };
    this.stopIfRunaway(this.worker, reading.signal).catch(() => {});
    return result;
  }

  private async stopIfRunaway(worker: JobWorker<DocumentJobs>, signal: AbortSignal): Promise<void> {
    const { clock } = this.parts.host;
    const mostBytes = process.memoryUsage.rss() + MOST_GROWTH_BYTES;
    // Counted in looks, so that a laptop's sleep takes none of the time.
    let looksLeft = LONGEST_READ_MS / LOOK_MS;
    while (looksLeft-- > 0 && process.memoryUsage.rss() < mostBytes) await clock.sleep(LOOK_MS, signal);
    const limit = looksLeft < 0 ? describeDuration(LONGEST_READ_MS) : '1.5 GB of memory';
    await worker.stop(
      badInput(`The document takes more than ${limit} to read; split it, or add only the part that matters.`),
    );
  }

  private release(): void {
    void this.worker?.stop();
    this.worker = undefined;
  }
}
