import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fetchCurrent } from '../../../src/main/sources/macro/fred';
import { PROBES } from '../../../src/main/sources/probes';
import { HOSTS } from '../../support/market-server';
import { fredValue } from '../../support/market-server/fred';
import { debateToEnd, testCore } from '../../support/test-core';
import { hasTestData, testData } from '../../support/test-data';
import { NOW, csv, endOf, importRows, macroSeat, online } from './rig';

const FRED_CSV = `${HOSTS.fred}/graph/fredgraph.csv`;
const SPREAD = 'Yield curve spread, 10-year minus 2-year';
const now = Date.parse(NOW);

it('votes in a war room, asks nothing the second time, and works offline', async () => {
  const { core, server, home } = await online();
  const { rounds, dossier } = await debateToEnd(core, { symbol: 'AAPL' });
  expect(rounds[0].statements.find(({ agent }) => agent === 'macro').status).toBe('spoke');
  expect(dossier.desks.macro.exhibits[0]).toMatchObject({ labels: ['3M', '2Y', '5Y', '10Y', '30Y'] });

  server.requests.length = 0;
  const warm = await macroSeat(core, now);
  expect(server.requests).toEqual([]);
  // At present, what FRED has already sent counts, even ahead of the usual lag.
  expect(warm.values).toMatchObject({ oil: fredValue('DCOILWTICO', '2025-03-11'), dxy: expect.any(Number) });
  expect((await macroSeat(testCore({ home, now: NOW }), now)).values).toEqual(warm.values);
}, 30_000);

describe('for a past date', () => {
  it("asks ALFRED for the eve's vintage of each revised series, once", async () => {
    const { core, server } = await online();
    const { facts } = await macroSeat(core, endOf('2023-05-26'));
    const asked = server.requests.splice(0).filter(({ host }) => host === HOSTS.alfred);
    expect(asked.map(({ query }) => `${query.id} ${query.vintage_date}`).sort()).toEqual(
      ['CPIAUCSL', 'GACDFSA066MSFRBPHI', 'UNRATE'].map((id) => `${id} 2023-05-25`),
    );
    expect(facts.find(({ id }) => id === 'unemployment')).toMatchObject({
      value: fredValue('UNRATE', '2023-04-01'),
      source: 'ALFRED UNRATE, vintage of 2023-05-25',
    });
    await macroSeat(core, endOf('2023-05-26'));
    expect(server.requests).toEqual([]);
  });

  it('refuses another vintage, and falls back on an import', async () => {
    const replies = {
      [`${HOSTS.alfred}/graph/alfredgraph.csv`]: 'observation_date,UNRATE_20250312\n2023-04-01,7.77',
    };
    const { core } = await online({ replies });
    expect((await macroSeat(core, endOf('2023-05-26'))).missing['US unemployment']).toContain(
      'as they stood',
    );
    importRows(core, { UNRATE: { '2023-04-01': 3.5 }, T10Y2Y: { '2023-05-25': 3.33 } });
    const { facts, values } = await macroSeat(core, endOf('2023-05-26'));
    expect(facts.find(({ id }) => id === 'unemployment')).toMatchObject({
      value: 3.5,
      source: expect.stringMatching(/^imported.*not the first prints/),
    });
    expect(values['curve.spread']).toBe(fredValue('T10Y2Y', '2023-05-25'));
  });

  /** The second row of each is dated before the as-of time, and published after it. */
  const MARKED = {
    T10Y2Y: { '2023-06-01': 1, '2023-06-02': 3.77 },
    DGS10: { '2023-06-01': 4, '2023-06-02': 3.77 },
    DGS2: { '2023-06-01': 3, '2023-06-02': 3.77 },
    VIXCLS: { '2023-06-01': 20, '2023-06-02': 13.77 },
    DCOILWTICO: { '2023-05-26': 70, '2023-05-27': 13.77 },
    UNRATE: { '2023-04-01': 4, '2023-05-01': 3.77 },
    CPIAUCSL: { '2023-04-01': 300, '2023-05-01': 303.77 },
    FEDFUNDS: { '2023-05-01': 5, '2023-06-01': 3.77 },
    GACDFSA066MSFRBPHI: { '2023-05-01': 5, '2023-06-01': 3.77 },
  };

  it.each(['fetched', 'imported'])('lets in no %s figure before its publication', async (how) => {
    const serve = (_world, _path, { id, vintage_date }) =>
      MARKED[id] && { body: csv(MARKED[id], `DATE,${id}${vintage_date ? '_20230603' : ''}`) };
    const services = { [HOSTS.fred]: serve, [HOSTS.alfred]: serve };
    const core = how === 'fetched' ? (await online({ services })).core : testCore({ now: NOW });
    if (how === 'imported') importRows(core, { ...MARKED, DXY: { '2023-06-02': 100, '2023-06-05': 103.77 } });
    const found = await macroSeat(core, endOf('2023-06-04'));
    expect(found.values).toMatchObject({
      'curve.spread': 1,
      oil: 70,
      unemployment: 4,
      fed_funds: 5,
      fed_survey: 5,
      vix: 20,
    });
    expect(JSON.stringify(found)).not.toMatch(/3\.77\b/);
  });
});

describe('a failing FRED costs only its own figures', () => {
  it.each([
    [{ faults: { [HOSTS.fred]: 'throttle' } }, 'limiting requests'],
    [{ faults: { [HOSTS.fred]: 'block' } }, 'blocked'],
    [{ faults: { [HOSTS.fred]: 'malformed' } }, 'cannot read'],
    [{ replies: { [FRED_CSV]: 'observation_date,T10Y2Y\n2025-03-10,.\n2025-03-11,\n' } }, 'no recent figure'],
    [{ replies: { [FRED_CSV]: 'observation_date,T10Y2Y\n2025-01-10,0.4\n' } }, 'no recent figure'],
    [{ replies: { [FRED_CSV]: 'observation_date,T10Y2Y\n2025-03-10,40\n' } }, 'cannot read'],
  ])('%j', async (options, reason) => {
    const { values, missing } = await macroSeat((await online(options)).core, now);
    expect(Object.keys(values)).toEqual(['dxy', 'dxy.change']);
    expect(missing[SPREAD]).toContain(reason);
  });
});

it('does without a failing Yahoo', async () => {
  const { missing, abstains } = await macroSeat(
    (await online({ faults: { [HOSTS.yahoo]: '500' } })).core,
    now,
  );
  expect([missing['Dollar index (DXY)'], abstains]).toEqual([expect.stringContaining('Yahoo'), undefined]);
});

it('has a probe for each service', async () => {
  const probes = PROBES.filter(({ name }) => ['FRED', 'ALFRED', 'CNN', 'alternative.me'].includes(name));
  const statuses = async (options) => {
    const services = (await online(options)).core.services();
    return Promise.all(
      probes.map((probe) =>
        probe.run(services).then(
          ({ status }) => status,
          () => 'fails',
        ),
      ),
    );
  };
  expect(await statuses({})).toEqual(Array(4).fill('works'));
  expect(await statuses({ faults: { '*': 'malformed' } })).toEqual(Array(4).fill('fails'));
});

it.skipIf(!hasTestData)("reads FRED's recordings, and refuses the keyed service's XML", async () => {
  const { core, server } = await online();
  const read = (name, file) => {
    server.replies[FRED_CSV] = readFileSync(testData('replies', 'fred', file), 'utf8');
    return fetchCurrent(core.services(), name, 0);
  };
  const days = new Map(await read('DGS10', 'fredgraph-DGS10.csv'));
  expect([days.size, days.has(Date.parse('2026-09-07'))]).toEqual([33, false]);
  expect((await read('T10Y2Y', 'fredgraph-T10Y2Y-quarterly.csv')).at(-1)).toEqual([
    Date.parse('2025-04-01'),
    0.5,
  ]);
  await expect(read('DGS10', 'api-observations-DGS10.xml')).rejects.toThrow('cannot read');
});
