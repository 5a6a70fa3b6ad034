import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { finishCopy } from '../../store/backup/integrity';
import { workerFile } from '../worker-file';

/** Reads a whole copy in another thread, so that the window does not wait. */
export async function finishInWorker(path: string): Promise<string | null> {
  const file = workerFile('integrity');
  if (!file) return finishCopy(path);
  const [finding] = await once(new Worker(file, { workerData: path }), 'message');
  return finding;
}
