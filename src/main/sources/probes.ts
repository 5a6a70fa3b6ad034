import { MARKET_PROBES } from './markets/probes';
import type { Probe } from './services';

export const PROBES: readonly Probe[] = [...MARKET_PROBES];
