import { MACRO_PROBES } from './macro/probes';
import { MARKET_PROBES } from './markets/probes';
import { NEWS_PROBES } from './news/probes';
import type { Probe } from './services';

export const PROBES: readonly Probe[] = [...MARKET_PROBES, ...MACRO_PROBES, ...NEWS_PROBES];
