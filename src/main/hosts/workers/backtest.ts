import { workerData } from 'node:worker_threads';
import { createFoundation } from '../../app/foundation';
import { BACKTEST_JOBS, type JobTools } from '../../features/backtest/jobs';
import { systemHost } from '../../platform/system-host';
import { serveJobs } from '../../platform/worker';

// Each decision meets several missing sources, and the stacks of those errors are never shown.
Error.stackTraceLimit = 0;

// It reads the database for itself and makes no request.
const foundation = createFoundation({ ...systemHost('terminal', true), ...workerData });

serveJobs<JobTools, Pick<JobTools, 'save'>>(BACKTEST_JOBS, (job, main) =>
  job({ foundation, save: main.save.asEvent }),
);
