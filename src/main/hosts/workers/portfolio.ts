import { workerData } from 'node:worker_threads';
import type { JobTools, MainThreadTools } from '../../features/portfolio/job';
import { PORTFOLIO_JOBS } from '../../features/portfolio/jobs';
import { serveJobs } from '../../platform/worker';
import { openDatabase } from '../../store/database';

const { home, today }: { home: string; today: string } = workerData;

// It opens the database for itself, and asks the main thread for what needs the network.
serveJobs<JobTools, MainThreadTools>(PORTFOLIO_JOBS, async (job, main) => {
  const { listings, rates, progress, beforeLongWrite } = main;
  const database = openDatabase(home);
  try {
    return await job({
      database,
      today,
      market: { listings, rates },
      progress: progress.asEvent,
      beforeLongWrite,
    });
  } finally {
    database.close();
  }
});
