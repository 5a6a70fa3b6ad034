import { DAY_MS, isoDate } from '../../../shared/time';
import type { Message } from '../../../shared/message';
import type { Database } from '../../store/database';
import type { Lookup, Web } from '../web/web';

/** A crowd changes its mind quickly, so an older reading is missing. */
const CURRENT_MS = DAY_MS;
const HISTORY_MS = 90 * DAY_MS;

export interface Dated<T> {
  value: T;
  knownAtMs: number;
}

/** The reading at the as-of time, and the last one of each day that was kept by then, oldest first. */
export interface Observed<T> {
  current: (Dated<T> & { stale: Message | null }) | { missing: Message };
  history: Dated<T>[];
}

interface CrowdSource<Fetched, T> {
  /** Names the history: `stocktwits:NVDA`. */
  series: string;
  lookup: Lookup<Fetched>;
  /** The reading in a reply, from nothing later than `untilMs`. */
  read(fetched: Fetched, untilMs: number): { value: T } | { missing: Message };
}

function keep<T>(database: Database, series: string, { value, knownAtMs }: Dated<T>): void {
  database
    .prepare(
      `INSERT INTO crowd_readings (series, day, known_at, json) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET known_at = excluded.known_at, json = excluded.json
       WHERE excluded.known_at > known_at`,
    )
    .run(series, isoDate(knownAtMs), knownAtMs, JSON.stringify(value));
}

function keptBy<T>(database: Database, series: string, asOfMs: number): Dated<T>[] {
  // Most dates of a backtest are older than the first reading, and this question is much the cheaper.
  const oldest = database
    .prepare<[string], { ms: number | null }>(
      'SELECT MIN(known_at) AS ms FROM crowd_readings WHERE series = ?',
    )
    .get(series);
  if (asOfMs < (oldest?.ms ?? Infinity)) return [];
  return database
    .prepare<[string, number, number], { knownAtMs: number; json: string }>(
      `SELECT known_at AS knownAtMs, json FROM crowd_readings
       WHERE series = ? AND known_at BETWEEN ? AND ? ORDER BY day`,
    )
    .all(series, asOfMs - HISTORY_MS, asOfMs)
    .map(({ knownAtMs, json }) => ({ knownAtMs, value: JSON.parse(json) as T }));
}

/** What was kept by the as-of time, with no request. `whyNone` is the reason if none of it is current. */
export function recall<T>(web: Web, series: string, asOfMs: number, whyNone: Message): Observed<T> {
  const history = keptBy<T>(web.database, series, asOfMs);
  const last = history.at(-1);
  const isCurrent = last && asOfMs - last.knownAtMs <= CURRENT_MS;
  return { history, current: isCurrent ? { ...last, stale: null } : { missing: whyNone } };
}

/** Fetches the present and keeps it. A past date gets only what had been seen by then. */
export async function observe<Fetched, T>(
  web: Web,
  { series, lookup, read }: CrowdSource<Fetched, T>,
  asOfMs: number,
): Promise<Observed<T>> {
  if (!web.isPresent(asOfMs)) {
    const why = `${lookup.service.name} shows only the present, and no reading was kept near that date.`;
    return recall(web, series, asOfMs, why);
  }
  const found = await web.load(lookup);
  const history = keptBy<T>(web.database, series, asOfMs);
  if ('missing' in found) return { history, current: found };
  if (found.stale && asOfMs - found.fetchedAt > CURRENT_MS)
    return { history, current: { missing: found.stale } };

  const knownAtMs = Math.min(found.fetchedAt, asOfMs);
  const reading = read(found.value, knownAtMs);
  if ('missing' in reading) return { history, current: reading };
  keep(web.database, series, { ...reading, knownAtMs: found.fetchedAt });
  const current = { ...reading, knownAtMs, stale: found.stale };
  const earlier = history.filter((kept) => isoDate(kept.knownAtMs) < isoDate(knownAtMs));
  return { history: [...earlier, current], current };
}
