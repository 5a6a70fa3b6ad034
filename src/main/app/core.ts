import { SessionLog } from '../debate/sessions/session-log';
import { ScoreStore } from '../debate/war-room/scoring/score-store';
import { createModels } from '../models';
import type { Models } from '../models/models';
import { createMarkets } from '../sources/markets';
import type { Markets } from '../sources/markets/markets';
import { throughMirror } from '../sources/mirror';
import { ImportedSeries } from '../sources/series/imported-series';
import type { Services } from '../sources/services';
import { Web } from '../sources/web/web';
import { openDatabase } from '../store/database';
import { Leases } from '../store/leases';
import { Debates } from './debates';
import { HarvestRecords } from './harvest/harvest-records';
import { Harvests } from './harvest/harvests';
import type { Host } from './host';
import { Portfolio } from './portfolio/portfolio';
import { RunningDebates } from './running-debates';
import { Sessions } from './sessions';
import { SettingsStore } from './settings-store';
import { SourceKeys } from './source-keys';

/** The engine, with no idea of which host it runs in. */
export interface Core {
  host: Host;
  settings: SettingsStore;
  markets: Markets;
  series: ImportedSeries;
  portfolio: Portfolio;
  models: Models;
  sourceKeys: SourceKeys;
  services(): Services;
  debates: Debates;
  harvests: Harvests;
  harvestRecords: HarvestRecords;
  running: RunningDebates;
  sessions: Sessions;
  /** Stops what is running, in a state that resumes, and closes the database. */
  close(): Promise<void>;
}

export function createCore(host: Host): Core {
  const { clock, env, offline } = host;
  const database = openDatabase(host.home);
  const settings = new SettingsStore(database);
  const dataFetch = env.ROSTRUM_DATA_MIRROR ? throughMirror(host.fetch, env.ROSTRUM_DATA_MIRROR) : host.fetch;
  const markets = createMarkets({ database, clock, offline, fetch: dataFetch });
  const web = new Web({ database, clock, offline, fetch: dataFetch });
  const series = new ImportedSeries(database);
  const cached = createMarkets({ database, clock, offline: true, fetch: dataFetch });
  const portfolio = new Portfolio({ host, database, settings, markets, cached });
  const sourceKeys = new SourceKeys(host);
  const services = (): Services => ({
    web,
    markets,
    series,
    env,
    settings: settings.get().sources,
    key: (name) => sourceKeys.get(name),
  });
  const models = createModels({ ...host, database, limits: () => settings.get().limits });
  const parts = {
    clock,
    models,
    log: new SessionLog(database, clock),
    leases: new Leases(database, clock),
    scores: new ScoreStore(database),
  };
  const running = new RunningDebates(parts);
  return {
    host,
    settings,
    markets,
    series,
    portfolio,
    models,
    sourceKeys,
    services,
    running,
    debates: new Debates({ ...parts, services, settings, portfolio, running }),
    sessions: new Sessions(parts.log, running),
    harvests: new Harvests({ ...parts, services, settings, running, portfolio }),
    harvestRecords: new HarvestRecords(parts.log),
    async close() {
      web.close();
      portfolio.close();
      await running.close();
      database.close();
    },
  };
}
