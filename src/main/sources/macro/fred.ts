import type { SeriesName } from '../../../shared/series';
import { DAY_MS, HOUR_MS, isoDate } from '../../../shared/time';
import { startOfMonth, type DatedValue, type Points } from '../../analysis/dated-series';
import { isInRange } from '../series/plausibility';
import { PUBLICATIONS, published } from '../series/publication';
import { unreadableReply } from '../web/failure';
import { textOf, type Lookup, type Service, type Web } from '../web/web';

const RATE = { requests: 24, perMs: 6000 };
const FRED: Service = { name: 'FRED', rate: RATE };
const ALFRED: Service = { name: 'ALFRED', rate: RATE };

const REFRESH_MS = 3 * HOUR_MS;
const VINTAGE_KEPT_MS = 30 * DAY_MS;
/** Enough for a yearly change in a figure that comes out late. */
const LOOKBACK_MONTHS = 16;

/** The dated values under a header of one column, or null if that column has another title. */
function readCsv(text: string, name: SeriesName, title: string): DatedValue[] | null {
  const [header = '', ...lines] = text.trim().split(/\r?\n/);
  const column = /^(?:observation_date|DATE),(\w+)$/.exec(header)?.[1];
  if (column === undefined) throw unreadableReply();
  if (column !== title) return null;
  const rows = lines.flatMap((line): DatedValue[] => {
    const [, date = '', cell] = /^(\d{4}-\d\d-\d\d),(-?\d+(?:\.\d+)?|\.?)$/.exec(line) ?? [];
    if (cell === '' || cell === '.') return [];
    const [day, value] = [Date.parse(date), Number(cell)];
    if (Number.isNaN(day) || !isInRange(name, value)) throw unreadableReply();
    return [[day, value]];
  });
  return rows.sort(([a], [b]) => a - b);
}

export async function fetchCurrent(
  web: Web,
  name: SeriesName,
  fromMs: number,
  toMs?: number,
): Promise<DatedValue[]> {
  const span = `cosd=${isoDate(fromMs)}${toMs === undefined ? '' : `&coed=${isoDate(toMs)}`}`;
  const response = await web.send(FRED, `https://fred.stlouisfed.org/graph/fredgraph.csv?id=${name}&${span}`);
  const rows = readCsv(await textOf(response), name, name);
  if (!rows) throw unreadableReply();
  return rows;
}

/** The series as it stood on the eve of that day, since a vintage has no time of day. Null if ALFRED lacks it. */
export async function fetchVintage(web: Web, name: SeriesName, asOfMs: number): Promise<DatedValue[] | null> {
  const vintage = isoDate(asOfMs - DAY_MS);
  const query = `id=${name}&vintage_date=${vintage}&cosd=${isoDate(startOfMonth(asOfMs, -LOOKBACK_MONTHS))}`;
  const response = await web.send(ALFRED, `https://alfred.stlouisfed.org/graph/alfredgraph.csv?${query}`);
  if (response.status === 404) return null;
  // Given a vintage that it does not take, ALFRED sends today's figures, and only the title shows it.
  return readCsv(await textOf(response), name, `${name}_${vintage.replaceAll('-', '')}`);
}

function lookupFor(web: Web, name: SeriesName, asOfMs: number): Lookup<DatedValue[] | null> {
  if (PUBLICATIONS[name].revised && !web.isPresent(asOfMs)) {
    const key = `alfred:${name}:${isoDate(asOfMs)}`;
    return {
      service: ALFRED,
      key,
      freshForMs: VINTAGE_KEPT_MS,
      fetch: () => fetchVintage(web, name, asOfMs),
    };
  }
  const nowMs = web.clock.now();
  // Any copy that was fetched well after the as-of time is complete.
  const freshForMs = Math.max(REFRESH_MS, nowMs - asOfMs - DAY_MS);
  const year = new Date(asOfMs).getUTCFullYear();
  const isRecent = asOfMs >= startOfMonth(nowMs, -6);
  const fromMs = isRecent ? startOfMonth(nowMs, -6) : Date.UTC(year);
  const toMs = isRecent ? undefined : Date.UTC(year, 11, 31);
  return {
    service: FRED,
    key: `fred:${name}:${isRecent ? 'recent' : year}`,
    freshForMs,
    fetch: () => fetchCurrent(web, name, startOfMonth(fromMs, -LOOKBACK_MONTHS), toMs),
  };
}

export type Served = { points: Points; source: string; stale: string | null } | { missing: string };

/** A series for one as-of time. One that gets revised comes, for a past date, only from that date's vintage. */
export async function loadFred(web: Web, name: SeriesName, asOfMs: number): Promise<Served> {
  const isPresent = web.isPresent(asOfMs);
  const lookup = lookupFor(web, name, asOfMs);
  const found = await web.load(lookup);
  if ('missing' in found) return found;
  if (!found.value) return { missing: 'ALFRED did not give the figures as they stood on that date.' };
  const seenAt = isPresent ? Math.min(found.fetchedAt, asOfMs) : Infinity;
  const source =
    lookup.service === ALFRED ? `ALFRED ${name}, vintage of ${isoDate(asOfMs - DAY_MS)}` : `FRED ${name}`;
  return { points: published(name, found.value, seenAt), source, stale: found.stale };
}
