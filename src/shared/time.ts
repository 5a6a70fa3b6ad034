export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** The engine's only source of time, so that tests and replays can supply their own. */
export interface Clock {
  now(): number;
  /** Rejects as soon as the signal aborts. */
  sleep(durationMs: number, signal?: AbortSignal): Promise<void>;
}

const MOST_TEXTS = 500;
/** The same few times recur within a dossier, and from one day of a backtest to the next. */
const timeTexts = new Map<number, string>();

/** `2024-11-12T23:59:59.999Z` */
export function isoTime(timeMs: number): string {
  const known = timeTexts.get(timeMs);
  if (known !== undefined) return known;
  if (timeTexts.size >= MOST_TEXTS) timeTexts.clear();
  const text = new Date(timeMs).toISOString();
  timeTexts.set(timeMs, text);
  return text;
}

/** `2024-11-12`, in UTC. */
export function isoDate(timeMs: number): string {
  return isoTime(timeMs).slice(0, 10);
}

/** `2024-11-12 14:05 UTC` */
export function utcMinute(timeMs: number): string {
  return `${isoTime(timeMs).slice(0, 16).replace('T', ' ')} UTC`;
}

/** `2024-11-12`, in this machine's time zone. */
export function localDate(timeMs: number): string {
  return isoDate(timeMs - new Date(timeMs).getTimezoneOffset() * MINUTE_MS);
}

export function startOfDay(timeMs: number): number {
  return Math.floor(timeMs / DAY_MS) * DAY_MS;
}

/** `3 days`, `1 hour`, `under a minute`: the largest whole unit. */
export function describeDuration(durationMs: number): string {
  const units = [
    ['day', DAY_MS],
    ['hour', HOUR_MS],
    ['minute', MINUTE_MS],
  ] as const;
  for (const [unit, unitMs] of units) {
    const count = Math.floor(durationMs / unitMs);
    if (count >= 1) return `${count.toLocaleString('en-US')} ${unit}${count === 1 ? '' : 's'}`;
  }
  return 'under a minute';
}
