import { z } from 'zod';
import type { SeriesName } from '../../../shared/series';
import { SOURCE_KEYS } from '../../../shared/settings/sources';
import { DAY_MS, HOUR_MS, isoDate } from '../../../shared/time';
import { aside, say, type Message } from '../../../shared/message';
import { startOfMonth, type DatedValue, type Points } from '../../analysis/dated-series';
import { isMirroredElsewhere } from '../mirror';
import type { Services } from '../services';
import { isInRange } from '../series/plausibility';
import { PUBLICATIONS, published } from '../series/publication';
import { SourceFailure, TooSlow, unreadableReply } from '../web/failure';
import { withDeadline } from '../web/sender';
import { jsonOf, textOf, type Lookup, type Service, type Web } from '../web/web';

const RATE = { requests: 24, perMs: 6000 };
const FRED: Service = { name: 'FRED', rate: RATE };
const ALFRED: Service = { name: 'ALFRED', rate: RATE };
/** The API serves both FRED and ALFRED, and allows 120 requests a minute. */
const API: Service = { name: 'FRED', rate: { requests: 12, perMs: 6500 } };

const REFRESH_MS = 3 * HOUR_MS;
const VINTAGE_KEPT_MS = 30 * DAY_MS;
/** Enough for a yearly change in a figure that comes out late. */
const LOOKBACK_MONTHS = 16;
/** Shorter than a source's own deadline, so that a reply that stalls halfway gets the advice too. */
const KEYLESS_DEADLINE_MS = 12_000;

/** Dates are as FRED writes them. With no `vintage`, the figures are today's. */
interface Query {
  name: SeriesName;
  from: string;
  to?: string | undefined;
  vintage?: string;
}

/** A date and a figure, both as written. */
type Row = [date: string, figure: string];

const apiReply = z.object({
  realtime_start: z.string(),
  realtime_end: z.string(),
  observations: z.array(z.object({ date: z.string(), value: z.string() })),
});

const queryText = (fields: Record<string, string | undefined>): string =>
  String(
    new URLSearchParams(Object.entries(fields).filter((field): field is [string, string] => !!field[1])),
  );

/** The official API. Its address holds the key and its refusals may quote it, so neither is passed on. */
async function askApi(web: Web, key: string, { name, from, to, vintage }: Query): Promise<Row[] | null> {
  const query = queryText({
    series_id: name,
    observation_start: from,
    observation_end: to,
    realtime_start: vintage,
    realtime_end: vintage,
    file_type: 'json',
    api_key: key,
  });
  const address = `https://api.stlouisfed.org/fred/series/observations?${query}`;
  const response = await web.send(API, address, { redirect: 'manual' });
  if (response.status === 400) {
    const why = await response.clone().text();
    if (why.includes('api_key')) {
      const advice = aside(`; check it in Settings, or in ${SOURCE_KEYS.fred.variable}`);
      throw new SourceFailure(say`refused the key${advice}`);
    }
    if (vintage && why.includes('does not exist in ALFRED')) return null;
  }
  const { realtime_start: start, realtime_end: end, observations } = await jsonOf(response, apiReply);
  if (vintage && (start !== vintage || end !== vintage)) return null;
  return observations.map(({ date, value }) => [date, value]);
}

/** The download behind the site's graphs, which needs no key. */
async function askGraph(web: Web, { name, from, to, vintage }: Query): Promise<Row[] | null> {
  const query = queryText({ id: name, vintage_date: vintage, cosd: from, coed: to });
  const response = await (vintage
    ? web.send(ALFRED, `https://alfred.stlouisfed.org/graph/alfredgraph.csv?${query}`)
    : web.send(FRED, `https://fred.stlouisfed.org/graph/fredgraph.csv?${query}`));
  if (vintage && response.status === 404) return null;
  const [header = '', ...lines] = (await textOf(response)).trim().split(/\r?\n/);
  const column = /^(?:observation_date|DATE),(\w+)$/.exec(header)?.[1];
  if (column === undefined) throw unreadableReply();
  // Given a vintage that it does not take, ALFRED sends today's figures, and only the title shows it.
  if (column !== (vintage ? `${name}_${vintage.replaceAll('-', '')}` : name)) return null;
  return lines.map((line) => [line.slice(0, line.indexOf(',')), line.slice(line.indexOf(',') + 1)]);
}

/** Null if there is none, or if it would go to another machine. */
export async function fredKey({ key, env }: Services): Promise<string | null> {
  if (isMirroredElsewhere(env)) return null;
  // A locked keychain must not cost the stored figures too.
  return key('fred').catch((cause: unknown) => {
    throw new SourceFailure("was not asked, as the system's keychain did not give its key", { cause });
  });
}

export function howToGiveKey({ env }: Services): string {
  const advice = `get a free key at fred.stlouisfed.org, and save it in Settings or set ${SOURCE_KEYS.fred.variable}`;
  return isMirroredElsewhere(env)
    ? `${advice}, then unset ROSTRUM_DATA_MIRROR, as no key is sent to a mirror on another machine`
    : advice;
}

/** By the API if there is a key. Null if the reply is not the series or the vintage that was asked for. */
async function fetchSeries(services: Services, query: Query): Promise<DatedValue[] | null> {
  const { web } = services;
  const key = web.offline ? null : await fredKey(services);
  const rows = key
    ? await askApi(web, key, query)
    : await withDeadline(web.clock, KEYLESS_DEADLINE_MS, askGraph(web, query)).catch((error: unknown) => {
        if (!(error instanceof TooSlow)) throw error;
        const advice = aside(`; ${howToGiveKey(services)}`);
        throw new TooSlow(say`${error.reason}, which is common without a key${advice}`);
      });
  const values = rows?.flatMap(([date, figure]): DatedValue[] => {
    const day = /^\d{4}-\d\d-\d\d$/.test(date) ? Date.parse(date) : Number.NaN;
    if (Number.isNaN(day)) throw unreadableReply();
    if (figure === '' || figure === '.') return [];
    if (!/^-?\d+(\.\d+)?$/.test(figure) || !isInRange(query.name, Number(figure))) throw unreadableReply();
    return [[day, Number(figure)]];
  });
  return values?.sort(([a], [b]) => a - b) ?? null;
}

export async function fetchCurrent(
  services: Services,
  name: SeriesName,
  fromMs: number,
  toMs?: number,
): Promise<DatedValue[]> {
  const to = toMs === undefined ? undefined : isoDate(toMs);
  const rows = await fetchSeries(services, { name, from: isoDate(fromMs), to });
  if (!rows) throw unreadableReply();
  return rows;
}

/** The series as it stood on the eve of that day, since a vintage has no time of day. Null if ALFRED lacks it. */
export function fetchVintage(
  services: Services,
  name: SeriesName,
  asOfMs: number,
): Promise<DatedValue[] | null> {
  const from = isoDate(startOfMonth(asOfMs, -LOOKBACK_MONTHS));
  return fetchSeries(services, { name, from, vintage: isoDate(asOfMs - DAY_MS) });
}

function lookupFor(services: Services, name: SeriesName, asOfMs: number): Lookup<DatedValue[] | null> {
  const { web } = services;
  if (PUBLICATIONS[name].revised && !web.isPresent(asOfMs)) {
    const key = `alfred:${name}:${isoDate(asOfMs)}`;
    return {
      service: ALFRED,
      key,
      freshForMs: VINTAGE_KEPT_MS,
      fetch: () => fetchVintage(services, name, asOfMs),
    };
  }
  const nowMs = web.clock.now();
  const year = new Date(asOfMs).getUTCFullYear();
  const isRecent = asOfMs >= startOfMonth(nowMs, -6);
  const fromMs = isRecent ? startOfMonth(nowMs, -6) : Date.UTC(year);
  const toMs = isRecent ? undefined : Date.UTC(year, 11, 31);
  return {
    service: FRED,
    key: `fred:${name}:${isRecent ? 'recent' : year}`,
    freshForMs: web.freshFor(asOfMs, REFRESH_MS),
    fetch: () => fetchCurrent(services, name, startOfMonth(fromMs, -LOOKBACK_MONTHS), toMs),
  };
}

export type Served = { points: Points; source: string; stale: Message | null } | { missing: Message };

/** A series for one as-of time. One that gets revised comes, for a past date, only from that date's vintage. */
export async function loadFred(services: Services, name: SeriesName, asOfMs: number): Promise<Served> {
  const { web } = services;
  const isPresent = web.isPresent(asOfMs);
  const lookup = lookupFor(services, name, asOfMs);
  const found = await web.load(lookup);
  if ('missing' in found) return found;
  if (!found.value) return { missing: 'ALFRED did not give the figures as they stood on that date.' };
  const seenAt = isPresent ? Math.min(found.fetchedAt, asOfMs) : Infinity;
  const source =
    lookup.service === ALFRED ? `ALFRED ${name}, vintage of ${isoDate(asOfMs - DAY_MS)}` : `FRED ${name}`;
  return { points: published(name, found.value, seenAt), source, stale: found.stale };
}
