import { createRequire } from 'node:module';
import type * as Polyfill from 'temporal-polyfill';

const load = createRequire(import.meta.url);

/** The wall clock of a zone at a time. Temporal is slow to load, so that waits for its first use. */
export function timeIn(zone: string, timeMs: number): Polyfill.Temporal.ZonedDateTime {
  const { Temporal } = load('temporal-polyfill') as typeof Polyfill;
  return Temporal.Instant.fromEpochMilliseconds(Math.floor(timeMs)).toZonedDateTimeISO(zone);
}

/** Gives how far a zone is ahead of UTC. It is asked for every bar, so it keeps each answer until the clocks change. */
export function offsetFinder(zone: string): (timeMs: number) => number {
  let known: { fromMs: number; untilMs: number; offsetMs: number } | undefined;
  return (timeMs) => {
    if (known && timeMs >= known.fromMs && timeMs < known.untilMs) return known.offsetMs;
    const time = timeIn(zone, timeMs);
    const untilMs = time.getTimeZoneTransition('next')?.epochMilliseconds ?? Infinity;
    known = { fromMs: timeMs, untilMs, offsetMs: time.offsetNanoseconds / 1e6 };
    return known.offsetMs;
  };
}
