import { DAY_MS, startOfDay } from '../../../src/shared/time';
import type { Service } from './world';

const FIRST_DAY = Date.UTC(2018, 1, 1);
const MOODS = ['Extreme Fear', 'Fear', 'Neutral', 'Greed', 'Extreme Greed'];

export const fearGreedAt = (timeMs: number) =>
  Math.round(50 + 40 * Math.sin(startOfDay(timeMs) / DAY_MS / 9));

export const alternativeMe: Service = (world, path, query) => {
  if (path !== '/fng/') return undefined;
  const limit = Number(query.limit ?? 1) || Infinity;
  const data = [];
  for (let day = startOfDay(world.now()); day >= FIRST_DAY && data.length < limit; day -= DAY_MS) {
    const value = fearGreedAt(day);
    const value_classification = MOODS[Math.floor(value / 20)];
    data.push({ value: String(value), value_classification, timestamp: String(day / 1000) });
  }
  return { body: { name: 'Fear and Greed Index', data, metadata: { error: null } } };
};
