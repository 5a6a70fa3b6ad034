import { SessionLog } from '../debate/sessions/session-log';
import { ScoreStore } from '../debate/war-room/scoring/score-store';
import { createModels } from '../models';
import type { Models } from '../models/models';
import { LongWrites } from '../platform/long-writes';
import { createMarkets } from '../sources/markets';
import type { Markets } from '../sources/markets/markets';
import { throughMirror } from '../sources/mirror';
import { ImportedSeries } from '../sources/series/imported-series';
import type { Services } from '../sources/services';
import { Web } from '../sources/web/web';
import { openDatabase, type Database } from '../store/database';
import { Leases } from '../store/leases';
import type { RunParts } from './debate/debate-run';
import type { Host } from './host';
import { Portfolio } from './portfolio/portfolio';
import { Reader } from './reader';
import { SettingsStore } from './settings/settings-store';
import { SourceKeys } from './settings/source-keys';

/** The stores and outside services that every feature builds on. */
export interface Foundation extends RunParts {
  host: Host;
  database: Database;
  longWrites: LongWrites;
  reader: Reader;
  settings: SettingsStore;
  web: Web;
  markets: Markets;
  /** The same markets, answering only from what is stored. */
  cached: Markets;
  series: ImportedSeries;
  portfolio: Portfolio;
  models: Models;
  sourceKeys: SourceKeys;
  /** Made afresh for each debate, with the settings of that moment. */
  services(): Services;
}

export function createFoundation(host: Host): Foundation {
  const { clock, env, offline } = host;
  const database = openDatabase(host.home);
  const longWrites = new LongWrites();
  const settings = new SettingsStore(database);
  const dataFetch = env.ROSTRUM_DATA_MIRROR ? throughMirror(host.fetch, env.ROSTRUM_DATA_MIRROR) : host.fetch;
  const markets = createMarkets({ database, clock, offline, fetch: dataFetch });
  const cached = createMarkets({ database, clock, offline: true, fetch: dataFetch });
  const web = new Web({ database, clock, offline, fetch: dataFetch });
  const series = new ImportedSeries(database);
  const sourceKeys = new SourceKeys(host);
  return {
    host,
    clock,
    database,
    longWrites,
    reader: new Reader(host, database),
    settings,
    web,
    markets,
    cached,
    series,
    sourceKeys,
    portfolio: new Portfolio({ host, database, longWrites, settings, markets, cached }),
    models: createModels({ ...host, database, limits: () => settings.get().limits }),
    log: new SessionLog(database, clock),
    leases: new Leases(database, clock),
    scores: new ScoreStore(database),
    services: () => ({
      web,
      markets,
      series,
      env,
      settings: settings.get().sources,
      key: (name) => sourceKeys.get(name),
    }),
  };
}
