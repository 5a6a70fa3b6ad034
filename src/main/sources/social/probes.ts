import type { Probe } from '../services';
import { APEWISDOM_PROBE } from './apewisdom';
import { STOCKTWITS_PROBE } from './stocktwits';
import { X_PROBE } from './x';

export const SOCIAL_PROBES: Probe[] = [STOCKTWITS_PROBE, APEWISDOM_PROBE, X_PROBE];
