import { describe, expect, it, onTestFinished } from 'vitest';
import { SourceFailure } from '../../../../src/main/sources/web/failure';
import { Web } from '../../../../src/main/sources/web/web';
import { openDatabase } from '../../../../src/main/store/database';
import { DAY_MS, HOUR_MS } from '../../../../src/shared/time';
import { manualClock } from '../../../support/manual-clock';
import { tempFolder } from '../../../support/temp-folder';

const service = { name: 'Acme', rate: { requests: 2, perMs: 1000 } };

function setUp() {
  const [database, clock, sentAt] = [openDatabase(tempFolder()), manualClock(10 * DAY_MS), []];
  onTestFinished(() => void database.close());
  const fetch = async () => new Response(String(sentAt.push(clock.now())));
  const lookup = (answer) => ({ service, key: 'k', freshForMs: HOUR_MS, fetch: async () => answer() });
  return { web: new Web({ database, clock, fetch, offline: false }), clock, sentAt, lookup };
}

const down = () => Promise.reject(new SourceFailure('is down'));

it("keeps to a host's rate, and gives up on a queue that is too long", async () => {
  const { web, clock, sentAt } = setUp();
  const sent = Array.from({ length: 19 }, () =>
    web.send(service, 'https://acme.test/').catch((error) => error.message),
  );
  expect(await sent[18]).toBe('is limiting requests');
  await sent[1];
  expect(sentAt).toHaveLength(2);
  clock.advance(1000);
  await sent[3];
  expect(sentAt).toHaveLength(4);
});

describe('load', () => {
  it('uses a fresh copy, then a new one, and an old one only with the reason', async () => {
    const { web, clock, lookup } = setUp();
    expect(await web.load(lookup(down))).toEqual({ missing: 'Acme is down.' });
    await web.load(lookup(() => 1));
    expect(await web.load(lookup(() => 2))).toMatchObject({ value: 1, stale: null });
    clock.advance(HOUR_MS);
    expect(await web.load(lookup(down))).toMatchObject({ value: 1, stale: 'Acme is down.' });
    expect(await web.load(lookup(() => 2))).toMatchObject({ value: 2, stale: null });
  });

  it('gives up at its deadline', async () => {
    const { web, clock, lookup } = setUp();
    const loading = web.load(lookup(() => new Promise(() => {})));
    clock.advance(15_000);
    expect(await loading).toEqual({ missing: 'Acme did not answer in time.' });
  });
});

it('gives a past date only a snapshot that was taken by then, and not long before', async () => {
  const { web, clock, lookup } = setUp();
  const takenAt = clock.now();
  await web.snapshot(
    lookup(() => 'then'),
    takenAt,
    DAY_MS,
  );
  clock.advance(5 * DAY_MS);
  const at = (asOfMs) =>
    web.snapshot(
      lookup(() => 'now'),
      asOfMs,
      DAY_MS,
    );
  expect(await at(takenAt - 1)).toEqual({ missing: expect.stringContaining('only the present') });
  expect(await at(takenAt + HOUR_MS)).toMatchObject({ value: 'then' });
  expect(await at(takenAt + 2 * DAY_MS)).toEqual({ missing: expect.stringContaining('too old') });
});
