import { MLPERF_PROBE } from './chips/mlperf';
import { MACRO_PROBES } from './macro/probes';
import { COMPANY_PROBES } from './company/probes';
import { MARKET_PROBES } from './markets/probes';
import { NEWS_PROBES } from './news/probes';
import type { Probe } from './services';
import { SOCIAL_PROBES } from './social/probes';

export const PROBES: readonly Probe[] = [
  ...MARKET_PROBES,
  MLPERF_PROBE,
  ...SOCIAL_PROBES,
  ...MACRO_PROBES,
  ...NEWS_PROBES,
  ...COMPANY_PROBES,
];
