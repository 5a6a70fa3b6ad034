import { DAY_MS, HOUR_MS, isoDate } from '../../../src/shared/time';
import { usCompanies } from './companies';
import type { Service, World } from './world';
import { sessionVolume } from './yahoo';

/** The day of a daily file, from its path. */
export const dayOfFile = (path: string) => Date.parse(path.slice(-12, -4).replace(/(....)(..)/, '$1-$2-'));

/** Two fifths of each stock's volume, in the shares of that day. */
const dailyFile: Service = (world, path) => {
  const day = dayOfFile(path);
  const isPosted = day + 22 * HOUR_MS <= world.now() && ![0, 6].includes(new Date(day).getUTCDay());
  if (!isPosted) return { status: 403, body: '<Error><Code>AccessDenied</Code></Error>' };
  const rows = usCompanies(world).map(({ symbol, sharesAt }) => {
    const total = (sessionVolume(world, symbol, day) * 0.4 * sharesAt(day)) / sharesAt(0);
    return [path.slice(-12, -4), symbol.replace('-', '/'), total / 2, 0, total.toFixed(6), 'B,Q,N'].join('|');
  });
  const header = 'Date|Symbol|ShortVolume|ShortExemptVolume|TotalVolume|Market';
  return { body: [header, ...rows, rows.length, ''].join('\r\n') };
};

/** The middle and the end of each month since 2018, a week after they have passed. */
function settlements(world: World) {
  const days = [];
  for (let month = 0; Date.UTC(2018, month) <= world.now(); month++)
    days.push(Date.UTC(2018, month, 15), Date.UTC(2018, month + 1, 0));
  return days.filter((day) => day + 7 * DAY_MS <= world.now());
}

const shortInterest: Service = (world, _path, _query, { body }) => {
  const symbolCode = JSON.parse(body).compareFilters[0].fieldValue;
  const company = usCompanies(world).find(({ symbol }) => symbol.replace('-', '') === symbolCode);
  if (!company) return { status: 204, body: '' };
  return {
    body: settlements(world).map((day) => ({
      symbolCode,
      settlementDate: isoDate(day),
      currentShortPositionQuantity: Math.round(company.sharesAt(day) * 0.9 * company.shortOfFloat),
      daysToCoverQuantity: 1 + company.shortOfFloat * 25,
    })),
  };
};

export const FINRA_SERVICES = { 'cdn.finra.org': dailyFile, 'api.finra.org': shortInterest };
