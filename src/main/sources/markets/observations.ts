import type { Observation } from '../../../shared/market';
import { MINUTE_MS, describeDuration, startOfDay } from '../../../shared/time';
import { gapsIn, newestCovered, readObservations, writeObservations, type Span } from './cache/series';
import { readDocument, writeDocument } from '../web/documents';
import { reasonOf } from '../web/failure';
import type { Runtime } from './runtime';

/** A feed that is read up to the present is asked at most this often. */
const REFRESH_MS = 5 * MINUTE_MS;

export interface Feed {
  series: string;
  /** The service's name, to start a sentence. */
  service: string;
  lookbackMs: number;
  /** An older reading is missing, not current. */
  maxAgeMs: number;
  /** Returns all that is known within the window, and may run on beyond it. */
  fetch(window: Span): Promise<Observation[]>;
}

async function refresh(runtime: Runtime, feed: Feed, window: Span): Promise<void> {
  const { database, clock } = runtime;
  const fetchedAt = clock.now();
  if (gapsIn(database, feed.series, window).every((gap) => gap.fromMs > fetchedAt - REFRESH_MS)) return;
  // An empty reply may be a passing fault, so it only puts off the next request and covers nothing.
  const emptyKey = `empty:${feed.series}:${startOfDay(window.toMs)}`;
  if (fetchedAt - (readDocument(database, emptyKey)?.fetchedAt ?? -Infinity) < REFRESH_MS) return;
  const fetched = await feed.fetch(window);
  const known = fetched.filter(({ value, knownAt }) => Number.isFinite(value) && knownAt <= fetchedAt);
  if (known.length === 0) return writeDocument(database, emptyKey, { value: null, fetchedAt });
  const toMs = known.reduce((latest, { knownAt }) => Math.max(latest, knownAt + 1), window.toMs);
  writeObservations(database, feed.series, known, { fromMs: window.fromMs, toMs, fetchedAt });
}

/** The feed's last reading at the as-of time, and those just before it, through the cache. */
export async function observe(
  runtime: Runtime,
  feed: Feed,
  asOfMs: number,
): Promise<{ latest: Observation; earlier: Observation[] } | { missing: string }> {
  const toMs = Math.min(asOfMs, runtime.clock.now()) + 1;
  const window = { fromMs: toMs - feed.lookbackMs, toMs };
  const failure = await runtime.inTurn(feed.series, () => refresh(runtime, feed, window)).catch(reasonOf);

  const span = newestCovered(runtime.database, feed.series, window);
  const earlier = span ? readObservations(runtime.database, feed.series, span) : [];
  const latest = earlier.pop();
  if (latest && toMs - latest.knownAt <= feed.maxAgeMs) return { latest, earlier };
  const lack = `has no reading from the ${describeDuration(feed.maxAgeMs)} before the as-of time`;
  return { missing: `${feed.service} ${failure ?? lack}.` };
}
