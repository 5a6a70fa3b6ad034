import { parentPort, workerData } from 'node:worker_threads';
import { finishCopy } from '../store/backup/integrity';

parentPort?.postMessage(finishCopy(workerData));
