import { DAY_MS } from '../../../../src/shared/time';

export const FREE = { feeBps: 0, slippageBps: 0 };

/** Daily bars. A row is open, high, low and close, or one price for all four. */
export function barsOf(rows: (number | number[])[], start = '2024-01-01') {
  return rows.map((row, index) => {
    const [open, high = open, low = open, close = open] = [row].flat();
    const time = Date.parse(start) + index * DAY_MS;
    return { time, closedAt: time + DAY_MS - 1, open, high, low, close, volume: 1000 };
  });
}

export function verdictOn({ closedAt }, action, position, stop = null, target = null, sellShare?) {
  return { time: closedAt, action, position, sellShare, stop, target, regime: null };
}
