// The functions of Temporal are bundled one by one, as the whole of it is slow to load.
import { fromEpochMilliseconds, toZonedDateTimeISO } from 'temporal-polyfill/fns/Instant';
import { getTimeZoneTransition, offsetNanoseconds } from 'temporal-polyfill/fns/ZonedDateTime';

/** Gives how far a zone is ahead of UTC. It is asked for every bar, so it keeps each answer until the clocks change. */
export function offsetFinder(zone: string): (timeMs: number) => number {
  let known: { fromMs: number; untilMs: number; offsetMs: number } | undefined;
  return (timeMs) => {
    if (known && timeMs >= known.fromMs && timeMs < known.untilMs) return known.offsetMs;
    const time = toZonedDateTimeISO(fromEpochMilliseconds(Math.floor(timeMs)), zone);
    const untilMs = getTimeZoneTransition(time, 'next')?.epochMilliseconds ?? Infinity;
    known = { fromMs: timeMs, untilMs, offsetMs: offsetNanoseconds(time) / 1e6 };
    return known.offsetMs;
  };
}
