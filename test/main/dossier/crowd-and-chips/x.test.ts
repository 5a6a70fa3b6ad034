import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spentThisMonth } from '../../../../src/main/sources/social/charges';
import { X_PROBE } from '../../../../src/main/sources/social/x';
import { HOUR_MS } from '../../../../src/shared/time';
import { SOCIAL_HOSTS, tweet } from '../../../support/market-server/social';
import { FAULTS, NOW, seatRig } from './rig';

const KEY = 'AAAA%2Fsecret-token';

async function xRig({ x = undefined, key = KEY, ...options } = {}) {
  const services = x && { [SOCIAL_HOSTS.x]: x };
  const rig = await seatRig('sentiment', { env: { X_BEARER_TOKEN: key }, services, ...options });
  return {
    ...rig,
    searches: () => rig.server.requests.filter(({ host }) => host === SOCIAL_HOSTS.x),
    spent: () => spentThisMonth(rig.core.services().web, 'x').toFixed(),
  };
}

test('posts are scored, paid for once, and neither they nor the key are kept', async () => {
  const headers = [];
  const data = Array.from({ length: 12 }, (_, user) => tweet(user, NOW, '$GAIN plunges on fraud zebra'));
  data.push(tweet(90, NOW, 'earnings on Tuesday'), tweet(91, NOW + HOUR_MS, 'shares surge'));
  const x = (_world, _path, _query, sent) => {
    headers.push(sent.headers.authorization);
    return { body: { data, meta: { result_count: 14 } } };
  };
  const { ask, searches, spent, home } = await xRig({ x });
  await ask();
  const { value, draft, dossier } = await ask();
  expect(value('mood.x.authors')).toBe(12);
  expect(draft.points.find(({ text }) => text.startsWith('X mood')).contribution).toBe(-0.15);
  expect(searches()).toMatchObject([{ query: { query: '$NVDA -is:retweet lang:en', max_results: '50' } }]);
  expect([headers, spent()]).toEqual([[`Bearer ${KEY}`], '0.07']);
  const files = readdirSync(home, { withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ name }) => readFileSync(join(home, name), 'latin1')).join();
  expect(stored).toContain('x:NVDA');
  expect(stored + JSON.stringify(dossier)).not.toMatch(/secret-token|zebra/);
});

test('a preview, a past date, the probe and an offline run spend nothing', async () => {
  const { ask, open, core, searches, spent } = await xRig();
  expect((await ask('NVDA', { maySpend: false })).why('X mood')).toContain('only a debate');
  await ask('NVDA', { asOfMs: NOW - HOUR_MS });
  await open({ offline: true }).ask();
  expect((await X_PROBE.run(core.services())).detail).toContain('was not tried');
  expect([searches(), spent()]).toEqual([[], '0']);
  await ask();
  expect((await ask('NVDA', { maySpend: false })).facts).toContain('mood.x');
});

test('debates side by side on two connections cannot pass the cap, which renews each month', async () => {
  const { ask, open, configure, core, searches, spent, time } = await xRig({ delayMs: 20 });
  configure({ x: { monthlyCapUsd: '0.30', postsPerSearch: 20 } });
  const other = open();
  const answers = await Promise.all(
    ['A', 'B', 'C', 'D'].flatMap((name) => [ask(name), other.ask(`${name}X`)]),
  );
  expect([searches().length, spent()]).toEqual([3, '0.3']);
  expect(answers.filter(({ why }) => why('X mood')?.includes('monthly cap of $0.30'))).toHaveLength(5);
  expect((await X_PROBE.run(core.services())).status).toBe('off');
  time.now = Date.parse('2026-03-01T00:00:00Z');
  await ask();
  expect([searches().length, spent()]).toEqual([4, '0.1']);
});

test.each(FAULTS)('on %s it is missing, and charged only if X may have billed', async (fault, reason) => {
  const { ask, spent } = await xRig({ faults: { [SOCIAL_HOSTS.x]: fault } });
  expect((await ask()).why('X mood')).toBe(`X ${reason}.`);
  expect(spent()).toBe(['throttle', 'block'].includes(fault) ? '0' : '0.25');
});

test.each([
  [{ body: { meta: { result_count: 0 } } }, '0 authors'],
  [{ status: 401, body: { detail: KEY } }, 'refused the key'],
  [{ status: 402, body: {} }, 'no credit left'],
  [{ status: 302, body: '', headers: { location: '/elsewhere.example/' } }, 'HTTP 302'],
])('%j costs nothing and leads nowhere else', async (reply, reason) => {
  const { ask, spent, server } = await xRig({ x: () => reply });
  const { why, dossier } = await ask();
  expect([why('X mood'), spent()]).toEqual([expect.stringContaining(reason), '0']);
  expect(JSON.stringify([dossier, server.requests])).not.toMatch(/secret-token|elsewhere/);
});

test.each(['', 'secret\ntoken'])('the key %j is neither sent nor quoted', async (key) => {
  const { ask, searches } = await xRig({ key });
  const { why, dossier } = await ask();
  expect([why('X mood'), searches()]).toEqual([expect.stringContaining('X_BEARER_TOKEN'), []]);
  expect(JSON.stringify(dossier)).not.toContain('secret');
});

test('the key is not for a mirror on another machine', async () => {
  const { core } = await xRig();
  const services = { ...core.services(), env: { ROSTRUM_DATA_MIRROR: 'https://mirror.example' } };
  expect(await X_PROBE.run(services)).toMatchObject({
    status: 'off',
    detail: expect.stringContaining('mirror'),
  });
});
