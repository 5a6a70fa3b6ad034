import type { Hours } from '../../platform/market-calendar';
import type { MarketsHost } from './markets';
import { createRuntime } from './runtime';
import { cachedChart } from './yahoo/chart-cache';

/** A stock's regular session, known once its daily bars have been loaded. It makes no request. */
export function marketHours(host: Omit<MarketsHost, 'offline'>, symbol: string): Hours | null {
  return cachedChart(createRuntime({ ...host, offline: true }), symbol, '1d')?.value.hours ?? null;
}
