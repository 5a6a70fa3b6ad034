import { DAY_MS, HOUR_MS, isoDate } from '../../../src/shared/time';
import type { Service } from './world';

const years = (day: number) => (day - Date.UTC(2000, 0)) / DAY_MS / 365.25;
const wave = (day: number, period: number) => Math.sin((2 * Math.PI * years(day)) / period);
const spread = (day: number) => 0.8 + 1.2 * wave(day, 7);
const yieldAt = (share: number) => (day: number) => 3 + wave(day, 5) + share * spread(day);

/** `lagDays` marks a monthly series. */
const SERIES: Record<string, { at: (day: number) => number; lagDays?: number }> = {
  DGS3MO: { at: yieldAt(-0.3) },
  DGS2: { at: yieldAt(0) },
  DGS5: { at: yieldAt(0.5) },
  DGS10: { at: yieldAt(1) },
  DGS30: { at: yieldAt(1.3) },
  T10Y2Y: { at: spread },
  DCOILWTICO: { at: (day) => 75 + 25 * wave(day, 3) },
  VIXCLS: { at: (day) => 19 + 6 * wave(day, 0.4) },
  FEDFUNDS: { at: yieldAt(-0.4), lagDays: 32 },
  CPIAUCSL: { at: (day) => 170 * 1.025 ** years(day), lagDays: 42 },
  UNRATE: { at: (day) => 5 + 1.5 * wave(day, 9), lagDays: 35 },
  GACDFSA066MSFRBPHI: { at: (day) => 5 + 20 * wave(day, 2.5), lagDays: 18 },
};

export const fredValue = (id: string, date: string) => Number(SERIES[id].at(Date.parse(date)).toFixed(2));

/** What had been published by `knownBy`. */
function csv({ id, cosd = '2020-01-01', coed }: Record<string, string>, title: string, knownBy: number) {
  if (!SERIES[id]) return { status: 404, body: '<html><body>No such series</body></html>' };
  const { lagDays } = SERIES[id];
  const lastMs = Math.min(coed ? Date.parse(coed) : Infinity, knownBy - (lagDays ?? 1) * DAY_MS);
  const lines = [`observation_date,${title}`];
  for (let day = Date.parse(cosd); day <= lastMs; day += DAY_MS) {
    const date = new Date(day);
    if (lagDays ? date.getUTCDate() !== 1 : [0, 6].includes(date.getUTCDay())) continue;
    lines.push(`${isoDate(day)},${SERIES[id].at(day).toFixed(2)}`);
  }
  return { body: `${lines.join('\n')}\n`, headers: { 'content-type': 'application/csv' } };
}

export const fred: Service = (world, path, query) =>
  path === '/graph/fredgraph.csv' ? csv(query, query.id, world.now()) : undefined;

export const alfred: Service = (world, path, query) => {
  if (path !== '/graph/alfredgraph.csv') return undefined;
  const vintage = query.vintage_date ?? isoDate(world.now());
  return csv(query, `${query.id}_${vintage.replaceAll('-', '')}`, Date.parse(vintage));
};

export const FRED_KEY = '0123456789abcdef0123456789abcdef';
/** It has no vintage from before this day. */
const FIRST_VINTAGE = '2015-01-01';

const badRequest = (why: string) => ({
  status: 400,
  body: { error_code: 400, error_message: `Bad Request.  ${why}` },
});

/** The official API, whose today is that of St. Louis. */
export const fredApi: Service = (world, path, query) => {
  if (path !== '/fred/series/observations') return undefined;
  const today = isoDate(world.now() - 6 * HOUR_MS);
  const { series_id: id, api_key, realtime_start = today, realtime_end = today } = query;
  if (api_key !== FRED_KEY) return badRequest(`The value ${api_key} for variable api_key is not registered.`);
  if (query.file_type !== 'json') return { body: '<?xml version="1.0"?><observations/>' };
  if (!SERIES[id]) return badRequest('The series does not exist.');
  if (realtime_start > today) return badRequest("Variable realtime_start can not be after today's date.");
  if (realtime_end < FIRST_VINTAGE)
    return badRequest('The series does not exist in ALFRED but may exist in FRED.');
  const knownBy = query.realtime_end ? Date.parse(realtime_end) : world.now();
  const { body } = csv({ id, cosd: query.observation_start, coed: query.observation_end }, id, knownBy);
  const observations = body
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => {
      const [date, value] = line.split(',');
      return { realtime_start, realtime_end, date, value };
    });
  return { body: { realtime_start, realtime_end, count: observations.length, observations } };
};
