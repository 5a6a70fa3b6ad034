import { setImmediate as nextTurn } from 'node:timers/promises';
import { SessionLog } from '../debate/sessions/session-log';
import { ScoreStore } from '../debate/war-room/scoring/score-store';
import type { Foundation } from '../features/foundation';
import { Portfolio } from '../features/portfolio/portfolio';
import { Reader } from '../features/reader';
import { SettingsStore } from '../features/settings/settings-store';
import { SourceKeys } from '../features/settings/source-keys';
import { createModels } from '../models';
import type { Host } from '../platform/host';
import { LongWrites } from '../platform/long-writes';
import { DocumentStore } from '../sources/documents/store';
import { createMarkets } from '../sources/markets';
import { throughMirror } from '../sources/mirror';
import { ImportedSeries } from '../sources/series/imported-series';
import { Web } from '../sources/web/web';
import { openDatabase } from '../store/database';
import { Leases } from '../store/leases';

async function pause(longWrites: LongWrites): Promise<void> {
  // The first turn can end within the same round of the event loop, and only the second lets other work in.
  await nextTurn();
  await nextTurn();
  await longWrites.over();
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
  const documents = new DocumentStore(database);
  const sourceKeys = new SourceKeys(host);
  return {
    host,
    clock,
    database,
    longWrites,
    pause: host.kind === 'terminal' ? undefined : () => pause(longWrites),
    reader: new Reader(host, database, longWrites),
    settings,
    web,
    markets,
    cached,
    series,
    documents,
    sourceKeys,
    portfolio: new Portfolio({ host, database, longWrites, settings, markets, cached }),
    models: createModels({ ...host, database, longWrites, limits: () => settings.get().limits }),
    log: new SessionLog(database, clock),
    leases: new Leases(database, clock, host.processId),
    scores: new ScoreStore(database),
    services: () => ({
      web,
      markets,
      series,
      documents,
      env,
      settings: settings.get().sources,
      key: (name) => sourceKeys.get(name),
    }),
  };
}
