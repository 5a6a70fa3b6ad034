import { oc, type, type ContractRouterClient } from '@orpc/contract';
import { z } from 'zod';
import { backtestContract } from './backtest/api';
import { backupContract } from './backup/api';
import { deliveryContract } from './watch/delivery/api';
import { documentsContract } from './documents/api';
import { exportContract } from './export/api';
import { followupContract } from './followup/api';
import { libraryContract } from './library/api';
import { paperContract } from './paper/api';
import { recordContract } from './record/api';
import { reviewContract } from './review/api';
import { watchContract } from './watch/api';
import type { Checkup } from './checkup';
import { debateRequestSchema, resumeRequestSchema } from './debate/request';
import { harvestContract } from './harvest/api';
import { instrumentSchema, type Quote, type SymbolMatch } from './market';
import {
  endpointSchema,
  modelChoiceSchema,
  type ConnectionTest,
  type Endpoint,
  type Estimate,
  type KeySource,
  type PriceRow,
  type Provider,
  type Spending,
  type Usage,
} from './models';
import type { KeyStorage } from './key-storage';
import { portfolioContract } from './portfolio/api';
import { jumpAnswerSchema } from './price-jumps';
import { dataRequestSchema, userFileSchema, type DataRequest } from './requests';
import type { Library } from './roles/library';
import { seriesImportSchema, type SeriesImported, type SeriesSummary } from './series';
import type { Chart, Preview, SessionSummary, SessionUpdate, Stability } from './debate/session-views';
import { settingsPatchSchema, type Settings } from './settings/settings';
import { sourceKeyNameSchema } from './settings/sources';

export interface AppInfo {
  version: string;
  host: 'desktop' | 'browser' | 'terminal';
  offline: boolean;
  dataFolder: string;
}

const byId = oc.input(z.object({ id: z.string().max(100) }));
const bySymbol = oc.input(z.object({ symbol: z.string().max(60) }));
const exchange = z.string().max(40);
/** Null forgets it. */
const key = z.string().trim().min(1).max(1000).nullable();

/** Every operation that a page may ask of the engine, over IPC or a WebSocket. Inputs are validated here. */
export const contract = {
  app: { info: oc.output(type<AppInfo>()), doctor: oc.output(type<Checkup[]>()) },
  settings: {
    get: oc.output(type<Settings>()),
    update: oc.input(settingsPatchSchema).output(type<Settings>()),
    /** Reads a roles file, and stores nothing. */
    readRoles: oc.input(userFileSchema).output(type<Library>()),
  },
  keys: {
    source: oc.input(endpointSchema).output(type<KeySource>()),
    set: oc.input(z.object({ endpoint: endpointSchema, key })).output(type<KeySource>()),
  },
  keyStorage: {
    get: oc.output(type<KeyStorage>()),
    saveObscured: oc.input(z.object({ isChosen: z.boolean() })).output(type<void>()),
  },
  sourceKeys: {
    source: oc.input(z.object({ name: sourceKeyNameSchema })).output(type<KeySource>()),
    set: oc.input(z.object({ name: sourceKeyNameSchema, key })).output(type<KeySource>()),
  },
  sources: {
    /** `xSpentUsd` is a decimal, for this UTC month. */
    status: oc.output(type<{ xSpentUsd: string; secContactInEnvironment: boolean }>()),
  },
  models: {
    providers: oc.output(type<Provider[]>()),
    list: oc.input(endpointSchema).output(type<string[]>()),
    test: oc.input(modelChoiceSchema).output(type<ConnectionTest>()),
    localServers: oc.output(type<(Endpoint & { models: string[] })[]>()),
    /** Of these models, and of those that were used or priced before. */
    prices: oc.input(z.array(modelChoiceSchema).max(500)).output(type<PriceRow[]>()),
    spending: oc.output(type<Spending>()),
  },
  market: {
    search: oc
      .input(z.object({ query: z.string().max(60), exchange: exchange.optional() }))
      .output(type<{ matches: SymbolMatch[]; problems: string[] }>()),
    exchanges: oc.output(type<{ id: string; name: string }[]>()),
    /** The exchange and timeframe of the symbol's last debate. */
    remembered: bySymbol.output(type<Pick<DataRequest, 'exchange' | 'timeframe'>>()),
    symbolOfFile: oc.input(z.object({ name: z.string().max(300) })).output(type<string>()),
    preview: oc.input(dataRequestSchema).output(type<Preview>()),
    answerJump: oc.input(jumpAnswerSchema).output(type<void>()),
    quote: oc
      .input(z.object({ instrument: instrumentSchema, exchange: exchange.nullable() }))
      .output(type<Quote | null>()),
  },
  series: {
    import: oc.input(seriesImportSchema).output(type<SeriesImported[]>()),
    list: oc.output(type<SeriesSummary[]>()),
    remove: oc.input(z.object({ name: z.string().max(60) })).output(type<SeriesSummary>()),
  },
  portfolio: portfolioContract,
  debates: {
    /** Null when no model would speak. */
    estimate: oc.input(debateRequestSchema).output(type<Estimate | null>()),
    start: oc.input(debateRequestSchema).output(type<{ id: string }>()),
    stop: byId.output(type<void>()),
    resume: oc.input(resumeRequestSchema).output(type<void>()),
  },
  documents: documentsContract,
  harvest: harvestContract,
  record: recordContract,
  paper: paperContract,
  backtests: backtestContract,
  watch: watchContract,
  delivery: deliveryContract,
  library: libraryContract,
  backups: backupContract,
  review: reviewContract,
  followUps: followupContract,
  exports: exportContract,
  sessions: {
    list: oc.output(type<SessionSummary[]>()),
    running: oc.output(type<SessionSummary[]>()),
    /** Ends when the session is no longer running. */
    watch: byId.output(type<AsyncIteratorObject<SessionUpdate>>()),
    chart: byId.output(type<Chart>()),
    /** One for each run of the session's debate; empty unless it has several. */
    usageOfRuns: byId.output(type<Usage[]>()),
    stability: byId.output(type<Stability | null>()),
  },
};

export type Api = ContractRouterClient<typeof contract>;
