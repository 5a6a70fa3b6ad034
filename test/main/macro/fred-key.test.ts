import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { fetchCurrent, loadFred } from '../../../src/main/sources/macro/fred';
import { MACRO_PROBES } from '../../../src/main/sources/macro/probes';
import { DAY_MS } from '../../../src/shared/time';
import { HOSTS } from '../../support/market-server';
import { FRED_KEY } from '../../support/market-server/fred';
import { debateToEnd } from '../../support/test-core';
import { rig } from '../sources/company/rig';
import { NOW, endOf, macroSeat, online } from './rig';
import { asText } from '../../support/as-text';

const KEYED = { FRED_API_KEY: FRED_KEY };
const API = `${HOSTS.fredApi}/fred/series/observations`;
const now = Date.parse(NOW);
const fredHosts = ({ requests }) => [
  ...new Set(requests.map(({ host }) => host).filter((host) => host.endsWith('stlouisfed.org'))),
];

describe('with a key', () => {
  it.each([
    ['the present', now],
    ['a past date', endOf('2023-05-26')],
  ])('the API alone gives the same facts for %s', async (_when, asOfMs) => {
    const [keyless, keyed] = [await online(), await online({}, KEYED)];
    const { facts } = await macroSeat(keyed.core, asOfMs);
    expect(facts.map(({ id }) => id)).toEqual(expect.arrayContaining(['unemployment', 'curve.spread']));
    expect(facts).toEqual((await macroSeat(keyless.core, asOfMs)).facts);
    expect(fredHosts(keyed.server)).toEqual([HOSTS.fredApi]);
  });

  it('a saved one comes before the environment', async () => {
    const { core } = await online({}, { FRED_API_KEY: 'outdated' });
    await core.sourceKeys.set('fred', FRED_KEY);
    expect(await MACRO_PROBES[1].run(core.services())).toEqual({
      status: 'works',
      detail: expect.stringMatching(/^Asked with your key, the unemployment rate/),
    });
  });

  const today = { realtime_start: '2025-03-12', realtime_end: '2025-03-12' };
  const revised = JSON.stringify({ ...today, observations: [{ date: '2023-04-01', value: '7.77' }] });
  it.each([
    ['the API has no vintage of', {}, '2014-05-26'],
    ["it answers with today's figures", { replies: { [API]: revised } }, '2023-05-26'],
  ])('a revised series is missing on a date that %s', async (_case, options, date) => {
    const { core } = await online(options, KEYED);
    expect(await loadFred(core.services(), 'UNRATE', endOf(date))).toEqual({
      missing: expect.stringContaining('as they stood'),
    });
  });

  it('a day with no figure is left out, and is not zero', async () => {
    const observations = [
      { date: '2025-03-07', value: '.' },
      { date: '2025-03-10', value: '4.22' },
    ];
    const { core } = await online({ replies: { [API]: JSON.stringify({ ...today, observations }) } }, KEYED);
    expect(await fetchCurrent(core.services(), 'DGS10', 0)).toEqual([[Date.parse('2025-03-10'), 4.22]]);
  });

  it('the stored figures serve while the keychain is locked', async () => {
    const { services, clock } = await rig();
    await loadFred(services, 'DGS10', clock.now());
    clock.advance(DAY_MS);
    const locked = { ...services, key: () => Promise.reject(new Error('locked')) };
    expect(await loadFred(locked, 'DGS10', clock.now())).toMatchObject({
      points: expect.arrayContaining([expect.anything()]),
      stale: expect.stringContaining('keychain'),
    });
  });
});

describe('the key', () => {
  const quoting = (status: number, headers = {}) => ({
    services: {
      [HOSTS.fredApi]: (_world, _path, query) => ({ status, headers, body: `<p>${query.api_key}` }),
    },
  });

  it.each([
    ['accepted', FRED_KEY, {}, 'FRED DGS10'],
    ['refused', 'f'.repeat(32), {}, 'FRED refused the key; check it in Settings, or in FRED_API_KEY.'],
    ['quoted in a page', FRED_KEY, quoting(200), 'cannot read'],
    ['redirected', FRED_KEY, quoting(302, { location: `/${HOSTS.fred}/?key=${FRED_KEY}` }), 'HTTP 302'],
  ])(
    'is in no session, file or message when %s',
    async (_case, key, options, said) => {
      const { core, home, server } = await online(options, { FRED_API_KEY: key });
      const session = JSON.stringify(await debateToEnd(core, { symbol: 'AAPL' }));
      expect(session).toContain(said);
      // Another core, since this one has used up its turns.
      const doctor = (await online(options, { FRED_API_KEY: key })).core.services();
      const checkups = JSON.stringify(await Promise.all(MACRO_PROBES.map((probe) => probe.run(doctor))));
      const files = readdirSync(home, { withFileTypes: true, recursive: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
      expect(files.some((text) => text.includes('AAPL'))).toBe(true);
      expect([session, checkups, ...files].some((text) => text.includes(key))).toBe(false);
      expect(fredHosts(server)).toEqual([HOSTS.fredApi]);
    },
    60_000,
  );

  it('is not sent to a mirror on another machine', async () => {
    const { core, server } = await online({}, KEYED);
    // Only the name is judged. The requests still go to the stand-in.
    const services = { ...core.services(), env: { ROSTRUM_DATA_MIRROR: 'https://proxy.example' } };
    await fetchCurrent(services, 'DGS10', now - 9 * DAY_MS);
    expect(fredHosts(server)).toEqual([HOSTS.fred]);
  });
});

describe('with no key', () => {
  it('a timeout says how to get one, in a debate and in the doctor', async () => {
    const { services, clock, server } = await rig({ faults: { [HOSTS.fred]: 'hang' } });
    const asking = Promise.all([
      loadFred(services, 'DGS10', clock.now()),
      MACRO_PROBES[0].run(services),
    ]).then(asText);
    await vi.waitUntil(() => server.requests.length === 2, { timeout: 20_000 });
    clock.advance(8000);
    const why = expect.stringMatching(
      /^FRED did not answer in time.*free key.*Settings or set FRED_API_KEY\.$/,
    );
    expect(await asking).toMatchObject([{ missing: why }, { status: 'fails', detail: why }]);
  });

  it('the doctor offers one for a block too', async () => {
    const { core } = await online({ faults: { [HOSTS.fred]: 'block' } });
    expect(await MACRO_PROBES[0].run(core.services()).then(asText)).toMatchObject({
      detail: 'FRED has blocked the request.',
      mend: expect.stringContaining('FRED_API_KEY'),
    });
  });
});
