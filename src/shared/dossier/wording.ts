import type { Dossier } from './dossier';
import { plural } from '../figures';
import { DAY_MS, describeDuration, isoDate, startOfDay } from '../time';

export function describeOrigin({ origin, bars, timeframe }: Dossier): string {
  return `${origin.label}; ${plural(bars.count, `${timeframe} bar`)}, ${bars.first} to ${bars.last}`;
}

/** The as-of date of a debate on the past: on a day that is over, or held more than a day ago. Otherwise null. */
export function pastDateOf({ asOf }: Pick<Dossier, 'asOf'>, nowMs: number): string | null {
  const asOfMs = Date.parse(asOf);
  const isEndOfDay = startOfDay(asOfMs + 1) === asOfMs + 1;
  return isEndOfDay || nowMs - asOfMs > DAY_MS ? isoDate(asOfMs) : null;
}

/** Null when the prices came straight from their source. */
export function describeCacheAge({ origin: { cachedAt, label }, asOf }: Dossier): string | null {
  if (cachedAt === null) return null;
  const ageMs = Date.parse(asOf) - Date.parse(cachedAt);
  const age = ageMs > 0 ? `, ${describeDuration(ageMs)} before the as-of time` : '';
  return `These prices are from the cache: ${label} was last reached on ${cachedAt.slice(0, 16).replace('T', ' at ')} UTC${age}.`;
}
