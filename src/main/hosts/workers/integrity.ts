import { BACKUP_JOBS } from '../../features/backup/jobs';
import { serveJobs } from '../../platform/worker';

// It needs no signal, because it is stopped by being ended.
serveJobs(BACKUP_JOBS, (job) => job(undefined));
