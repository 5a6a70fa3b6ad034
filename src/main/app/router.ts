import { implement, type Router } from '@orpc/server';
import { version } from '../../../package.json';
import { contract } from '../../shared/api';
import type { HarvestEvent, ImportedEvent } from '../../shared/harvest/events';
import { inWindow } from '../../shared/message';
import { requirePlainAddresses } from '../debate/seating';
import { symbolFromFileName } from '../sources/files/price-file';
import { readRolesFile } from '../sources/files/roles-file';
import { saveJumpAnswer } from '../sources/jump-answers';
import { spentThisMonth } from '../sources/social/charges';
import type { Core } from './core';
import { runDoctor } from './doctor';
import { portfolioRouter } from './portfolio/router';
import { harvestRouter } from './harvest/router';
import { backtestRouter } from './backtest/router';
import { backupRouter } from './backup/router';
import { deliveryRouter } from './delivery/router';
import { exportRouter } from './export/router';
import { followupRouter } from './followup/router';
import { libraryRouter } from './library/router';
import { paperRouter } from './paper/router';
import { recordRouter } from './record/router';
import { reviewRouter } from './review/router';
import { watchRouter } from './watch/router';
import { explaining, forThePage } from './page-errors';
import { isLargeFile } from './prices/local-prices';
import { importSeries, listSeries, removeSeries } from './series';

export type ApiRouter = Router<typeof contract, Record<never, never>>;

export function createRouter(core: Core): ApiRouter {
  const { host, settings, markets, series, models, sourceKeys, debates, running, sessions } = core;
  const { reader } = core;
  const api = implement(contract);
  const explained = api.use(async ({ next, path }) => {
    // The page asks for an import's progress all the while, and that never touches the database.
    if (path.join('.') !== 'portfolio.progress') await core.longWrites.over();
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
    settings: {
      get: api.settings.get.handler(() => settings.get()),
      update: api.settings.update.handler(({ input }) => {
        requirePlainAddresses(input.panel);
        return settings.update(input);
      }),
      readRoles: api.settings.readRoles.handler(({ input: { name, base64 } }) =>
        readRolesFile(name, Buffer.from(base64, 'base64')),
      ),
    },
    keys: {
      source: api.keys.source.handler(({ input }) => models.keySource(input)),
      set: api.keys.set.handler(async ({ input: { endpoint, key } }) => {
        await models.setKey(endpoint, key);
        return models.keySource(endpoint);
      }),
    },
    keyStorage: {
      get: api.keyStorage.get.handler(() => host.secrets.storage()),
      saveObscured: api.keyStorage.saveObscured.handler(async ({ input }) => {
        await host.secrets.saveObscured(input.isChosen);
        await core.delivery.secretsMoved();
      }),
    },
    sourceKeys: {
      source: api.sourceKeys.source.handler(({ input }) => sourceKeys.source(input.name)),
      set: api.sourceKeys.set.handler(async ({ input: { name, key } }) => {
        await sourceKeys.set(name, key);
        return sourceKeys.source(name);
      }),
    },
    sources: {
      status: api.sources.status.handler(() => ({
        xSpentUsd: spentThisMonth(core.services().web, 'x').toFixed(),
        secContactInEnvironment: Boolean(host.env.ROSTRUM_SEC_CONTACT),
      })),
    },
    models: {
      providers: api.models.providers.handler(() => models.providers()),
      list: api.models.list.handler(({ input }) => models.list(input)),
      test: api.models.test.handler(({ input }) => models.test(input)),
      localServers: api.models.localServers.handler(() => models.localServers()),
      prices: api.models.prices.handler(({ input }) => models.prices(input)),
      spending: api.models.spending.handler(() => models.spending()),
    },
    market: {
      search: api.market.search.handler(({ input }) => markets.search(input.query, input.exchange)),
      exchanges: api.market.exchanges.handler(() => markets.exchanges()),
      remembered: api.market.remembered.handler(({ input }) => sessions.lastMarket(input.symbol)),
      symbolOfFile: api.market.symbolOfFile.handler(({ input }) => symbolFromFileName(input.name)),
      preview: api.market.preview.handler(async ({ input }) =>
        sessions.preview(await debates.research({ ...input, format: 'bull-bear' })),
      ),
      answerJump: api.market.answerJump.handler(({ input }) => saveJumpAnswer(core.database, input)),
      quote: api.market.quote.handler(({ input }) => markets.quote(input.instrument, input.exchange)),
    },
    series: {
      import: api.series.import.handler(({ input }) => {
        const inWorker = reader.runIf(input.files.some(isLargeFile), 'importSeries', input);
        return (
          inWorker?.finally(() => series.forgetLoaded()) ?? importSeries(series, input, host.clock.now())
        );
      }),
      list: api.series.list.handler(() => listSeries(series)),
      remove: api.series.remove.handler(({ input }) => removeSeries(series, input.name)),
    },
    portfolio: portfolioRouter(core.portfolio),
    record: recordRouter(core),
    paper: paperRouter(core),
    backtests: backtestRouter(core),
    watch: watchRouter(core),
    delivery: deliveryRouter(core),
    library: libraryRouter(core),
    backups: backupRouter(core),
    review: reviewRouter(core),
    exports: exportRouter(core),
    followUps: followupRouter(core),
    debates: {
      estimate: api.debates.estimate.handler(
        async ({ input }) => (await debates.prepare(input, 'estimate')).estimate,
      ),
      start: api.debates.start.handler(async ({ input }) => ({
        id: debates.start(await debates.prepare(input)),
      })),
      stop: api.debates.stop.handler(({ input }) => debates.stop(input.id)),
      resume: api.debates.resume.handler(({ input }) => debates.resume(input)),
    },
    harvest: {
      ...harvestRouter(core),
      watch: api.harvest.watch.handler(({ input, signal }) =>
        explaining(running.watch<HarvestEvent | ImportedEvent>(input.id, signal)),
      ),
    },
    sessions: {
      list: api.sessions.list.handler(() => sessions.list()),
      running: api.sessions.running.handler(() => sessions.stillRunning()),
      watch: api.sessions.watch.handler(({ input, signal }) => explaining(running.watch(input.id, signal))),
      chart: api.sessions.chart.handler(
        ({ input }) =>
          reader.runIf(reader.hasManyCandles(input.id), 'chart', input.id) ?? sessions.chart(input.id),
      ),
      usageOfRuns: api.sessions.usageOfRuns.handler(
        ({ input }) => sessions.stability(input.id)?.runs.map(({ id }) => models.usage(id)) ?? [],
      ),
      stability: api.sessions.stability.handler(({ input }) => sessions.stability(input.id)),
    },
  });
}
