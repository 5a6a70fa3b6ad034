import { DAY_MS, isoTime, startOfDay } from '../../../src/shared/time';
import type { Service } from './world';

/** The reading at that day's close. */
export const stockMoodAt = (timeMs: number) => 50 + 40 * Math.cos(startOfDay(timeMs) / DAY_MS / 11);

export const cnn: Service = (world, path, _query, { headers }) => {
  const [matched, since] = /^\/index\/fearandgreed\/graphdata(?:\/([\d-]+))?$/.exec(path) ?? [];
  if (!matched) return undefined;
  if (!headers['user-agent']?.startsWith('Mozilla/')) return { status: 418, body: 'No robots' };
  const data = [];
  for (
    let x = since ? Date.parse(since) : startOfDay(world.now()) - 365 * DAY_MS;
    x <= world.now();
    x += DAY_MS
  ) {
    if (![0, 6].includes(new Date(x).getUTCDay())) data.push({ x, y: stockMoodAt(x) });
  }
  // The newest day comes twice, the second time with the moment when it was taken.
  const newest = { ...data.at(-1), x: Math.min(world.now() - 60_000, data.at(-1).x + DAY_MS - 1000) };
  const fear_and_greed = { score: newest.y, timestamp: isoTime(newest.x) };
  return { body: { fear_and_greed, fear_and_greed_historical: { data: [...data, newest] } } };
};
