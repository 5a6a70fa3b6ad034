import { workerData } from 'node:worker_threads';
import type { MainThreadTools } from '../../features/documents/document-worker';
import { DOCUMENT_JOBS, type JobTools } from '../../features/documents/jobs';
import { serveJobs } from '../../platform/worker';
import { DocumentStore } from '../../sources/documents/store';
import { openDatabase } from '../../store/database';

const { home }: { home: string } = workerData;

// The database is open only for the write, because a connection that stayed open would bar a restore.
serveJobs<JobTools, MainThreadTools>(DOCUMENT_JOBS, (job, main) =>
  job({
    progress: main.progress.asEvent,
    async write(change) {
      await main.beforeLongWrite();
      const database = openDatabase(home);
      try {
        return change(new DocumentStore(database));
      } finally {
        database.close();
      }
    },
  }),
);
