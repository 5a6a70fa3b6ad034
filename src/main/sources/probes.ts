import { MLPERF_PROBE } from './chips/mlperf';
import { COINGECKO_PROBE } from './coins/coingecko';
import { DEFILLAMA_PROBE } from './coins/defillama';
import { COMPANY_PROBES } from './company/probes';
import { MACRO_PROBES } from './macro/probes';
import { MARKET_PROBES } from './markets/probes';
import { NEWS_PROBES } from './news/probes';
import type { Probe } from './services';
import { APEWISDOM_PROBE } from './social/apewisdom';
import { STOCKTWITS_PROBE } from './social/stocktwits';
import { X_PROBE } from './social/x';

export const PROBES: readonly Probe[] = [
  ...MARKET_PROBES,
  COINGECKO_PROBE,
  DEFILLAMA_PROBE,
  MLPERF_PROBE,
  STOCKTWITS_PROBE,
  APEWISDOM_PROBE,
  X_PROBE,
  ...MACRO_PROBES,
  ...NEWS_PROBES,
  ...COMPANY_PROBES,
];
