import { implement, type Router } from '@orpc/server';
import { version } from '../../../package.json';
import { contract } from '../../shared/api';
import type { HarvestEvent, ImportedEvent } from '../../shared/harvest/events';
import { inWindow } from '../../shared/message';
import { backtestRouter } from '../features/backtest/router';
import { backupRouter } from '../features/backup/router';
import { debatesRouter, sessionsRouter } from '../features/debates/router';
import { documentsRouter } from '../features/documents/router';
import { exportRouter } from '../features/export/router';
import { followupRouter } from '../features/followup/router';
import { harvestRouter } from '../features/harvest/router';
import { libraryRouter } from '../features/library/router';
import { paperRouter } from '../features/paper/router';
import { portfolioRouter } from '../features/portfolio/router';
import { pricesRouter } from '../features/prices/router';
import { recordRouter } from '../features/record/router';
import { reviewRouter } from '../features/review/router';
import { runDoctor } from '../features/settings/doctor';
import { settingsRouter } from '../features/settings/router';
import { deliveryRouter } from '../features/watch/delivery/router';
import { watchRouter } from '../features/watch/router';
import type { Core } from './core';
import { explaining, forThePage } from './page-errors';

export type ApiRouter = Router<typeof contract, Record<never, never>>;

export function createRouter(core: Core): ApiRouter {
  const { host, settings, running } = core;
  const api = implement(contract);
  const explained = api.use(async ({ next, path }) => {
    // The page asks for the progress of an import or a document all the while, and that never touches the database.
    if (!['portfolio.progress', 'documents.progress'].includes(path.join('.'))) await core.longWrites.over();
    try {
      return await next();
    } catch (error) {
      core.backups.upkeep.notice(error);
      throw forThePage(error);
    }
  });

  return explained.router({
    app: {
      info: api.app.info.handler(() => ({
        version,
        host: host.kind,
        offline: host.offline,
        dataFolder: host.home,
      })),
      doctor: api.app.doctor.handler(() => runDoctor(core, settings.get().panel, inWindow)),
    },
    ...settingsRouter(core, core.delivery),
    ...pricesRouter(core),
    portfolio: portfolioRouter(core.portfolio),
    documents: documentsRouter(core),
    record: recordRouter(core),
    paper: paperRouter(core.paper),
    backtests: backtestRouter(core.backtests, core),
    watch: watchRouter(core.watch),
    delivery: deliveryRouter(core.delivery, core),
    library: libraryRouter(core.library),
    backups: backupRouter(core.backups),
    review: reviewRouter(core.review, core),
    exports: exportRouter(core.exports, core.library, core),
    followUps: followupRouter(core.followUps),
    debates: debatesRouter(core),
    harvest: {
      ...harvestRouter(core),
      watch: api.harvest.watch.handler(({ input, signal }) =>
        explaining(running.watch<HarvestEvent | ImportedEvent>(input.id, signal)),
      ),
    },
    sessions: {
      ...sessionsRouter(core),
      watch: api.sessions.watch.handler(({ input, signal }) => explaining(running.watch(input.id, signal))),
    },
  });
}
