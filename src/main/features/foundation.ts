import type { Models } from '../models/models';
import type { Host } from '../platform/host';
import type { LongWrites } from '../platform/long-writes';
import type { DocumentStore } from '../sources/documents/store';
import type { Markets } from '../sources/markets/markets';
import type { ImportedSeries } from '../sources/series/imported-series';
import type { Services } from '../sources/services';
import type { Web } from '../sources/web/web';
import type { Database } from '../store/database';
import type { RunParts } from './debates/debate-run';
import type { Portfolio } from './portfolio/portfolio';
import type { Reader } from './reader';
import type { SettingsStore } from './settings/settings-store';
import type { SourceKeys } from './settings/source-keys';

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
  documents: DocumentStore;
  portfolio: Portfolio;
  models: Models;
  sourceKeys: SourceKeys;
  /** Made afresh for each debate, with the settings of that moment. */
  services(): Services;
}
