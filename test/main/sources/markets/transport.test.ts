import { expect, it, vi } from 'vitest';
import { createTransport } from '../../../../src/main/sources/markets/runtime';
import { MINUTE_MS } from '../../../../src/shared/time';
import { manualClock } from '../../../support/manual-clock';

function transportOver(answer: () => Response) {
  const clock = manualClock('2025-01-01');
  const sleep = vi.spyOn(clock, 'sleep');
  const fetch = vi.fn(async (_url, _init) => answer());
  return { clock, sleep, fetch, send: createTransport({ clock, fetch, offline: false, database: null }) };
}

it('cancels its deadlines once the reply is in', async () => {
  const { send, sleep } = transportOver(() => Response.json([1]));
  expect(await (await send('https://exchange.test/')).json()).toEqual([1]);
  expect(sleep.mock.calls.map(([, signal]) => signal.aborted)).toEqual([true, true]);
});

it('closes the connection when a body stalls', async () => {
  const { send, sleep, clock, fetch } = transportOver(() => new Response(new ReadableStream()));
  const outcome = send('https://exchange.test/').catch((error) => error.message);
  await expect.poll(() => sleep.mock.calls).toHaveLength(2);
  clock.advance(MINUTE_MS);
  expect(await outcome).toBe('did not answer in time');
  expect(fetch.mock.calls[0][1].signal.aborted).toBe(true);
});
