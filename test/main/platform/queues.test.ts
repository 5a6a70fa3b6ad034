import { expect, it } from 'vitest';
import { KeyedQueue } from '../../../src/main/platform/queues';
import { SlidingWindow } from '../../../src/main/platform/sliding-window';

it('drops a waiting task at an abort, and lets a running one end by itself', async () => {
  const [queue, stop, ending] = [new KeyedQueue(), new AbortController(), Promise.withResolvers()];
  const events: string[] = [];
  const options = { concurrency: 1, signal: stop.signal, onQueued: () => events.push('queued') };
  const running = queue.add('a', options, () => ending.promise);
  const waiting = queue.add('a', options, async () => events.push('started'));
  expect(await queue.add('b', options, async () => 'beside')).toBe('beside');
  stop.abort(new Error('stopped'));
  await expect(waiting).rejects.toThrow('stopped');
  const next = queue.add('a', { ...options, signal: new AbortController().signal }, async () => 'next');
  ending.resolve('settled');
  expect([await running, await next, events]).toEqual(['settled', 'next', ['queued', 'queued']]);
});

it('never lets any stretch of a window hold more than the limit', () => {
  const window = new SlidingWindow(1000);
  const turns = [0, 900, 950, 950, 950].map((nowMs) => window.record(window.earliestMs(2, nowMs)).atMs);
  expect(turns).toEqual([0, 900, 1000, 1900, 2000]);
});

it('weighs uses, and gives one that is over the limit an empty window', () => {
  const window = new SlidingWindow(1000);
  window.record(0, 60);
  window.record(100, 30);
  expect([10, 11, 500].map((weight) => window.earliestMs(100, 200, weight))).toEqual([200, 1000, 1100]);
});

it('stops counting uses once the clock is set back past them', () => {
  const window = new SlidingWindow(1000);
  window.record(5000);
  expect([window.count(5999), window.count(0)]).toEqual([1, 0]);
});
