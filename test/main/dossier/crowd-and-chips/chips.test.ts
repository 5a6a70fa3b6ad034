import { describe, expect, test } from 'vitest';
import { makerOf } from '../../../../src/main/sources/chips/mlperf-tables';
import { MLPERF_PROBE } from '../../../../src/main/sources/chips/mlperf';
import { chipSettingsSchema } from '../../../../src/shared/settings/chips';
import { MLPERF_HOST, mlperfRow, mlperfWith } from '../../../support/market-server/mlperf';
import { socialRecordings } from '../../../support/social-recordings';
import { hasTestData } from '../../../support/test-data';
import { FAULTS, endOf, seatRig } from './rig';

const race = (amd: number) => [mlperfRow('NVIDIA B200', 1000), mlperfRow('AMD Instinct MI355X', amd)];
const rigWith = (rowsOf, start?: string) =>
  seatRig('chips', { services: { [MLPERF_HOST]: mlperfWith(rowsOf) }, start: start && Date.parse(start) });

describe('the vote', () => {
  test.each([
    // AMD's result against NVIDIA's 1000; then NVDA, AMD, a supplier of NVIDIA and a buyer from it.
    [500, ['BUY 0.3', 'SELL 0.3', 'BUY 0.21', 'HOLD 0.5']],
    [780, ['BUY 0.3', 'HOLD 0.5', 'BUY 0.21', 'HOLD 0.5']],
    [850, ['HOLD 0.5', 'HOLD 0.5', 'HOLD 0.5', 'BUY 0.21']],
    [900, ['HOLD 0.5', 'BUY 0.3', 'HOLD 0.5', 'BUY 0.21']],
    [2000, ['SELL 0.3', 'BUY 0.3', 'SELL 0.21', 'SELL 0.21']],
  ])('with AMD at %s', async (amd, votes) => {
    const { ask, server } = await rigWith(() => race(amd));
    const answers = await Promise.all(['NVDA', 'AMD', 'TSM', 'MSFT'].map((symbol) => ask(symbol)));
    expect(answers.map(({ vote }) => vote)).toEqual(votes);
    await ask();
    expect(server.requests).toHaveLength(1);
  });

  test('a maker with no result is missing, not last', async () => {
    const { abstains, value, exhibits } = await (await seatRig('chips')).ask('GOOGL');
    expect(abstains).toEqual({
      relevant: true,
      reason: 'Google has no result in a test that a rival also ran.',
    });
    expect(value('chips.google.speed')).toBeUndefined();
    expect(exhibits[0]).toMatchObject({ ownRow: 2, source: expect.stringContaining('not an official') });
    expect(exhibits[0].rows.slice(1)).toEqual([
      ['AMD', '60.0%', '2', null, '8.0%', '0.90'],
      ['Google', null, null, null, '5.0%', '0.80'],
    ]);
  });

  test('power counts where two makers published it', async () => {
    const metered = (Power_Result) => ({ Power_Result, Power_Units: 'Watts' });
    const rows = [mlperfRow('NVIDIA B200', 1000, metered(1000)), mlperfRow('TPU v7', 500, metered(250))];
    const { value, vote } = await (await rigWith(() => rows)).ask();
    expect([value('chips.nvidia.efficiency'), vote]).toEqual([50, 'HOLD 0.5']);
  });

  test('other assets are not its business, until they are listed', async () => {
    const { ask, server, configure } = await seatRig('chips');
    expect((await ask('AAPL')).abstains.relevant).toBe(false);
    expect((await ask('BTC/USDT')).abstains.relevant).toBe(false);
    expect(server.requests).toEqual([]);
    configure({ chips: { companies: [{ symbol: 'aapl', role: 'buyer', maker: 'amd' }] } });
    expect((await ask('AAPL')).vote).toBe('SELL 0.21');
  });
});

describe('assumptions', () => {
  test('alone they make no vote, and offline the cache does', async () => {
    const { ask, open } = await seatRig('chips');
    const offline = open({ offline: true });
    const cold = await offline.ask();
    expect(cold).toMatchObject({ facts: [], abstains: { relevant: true } });
    await ask();
    expect((await offline.ask()).vote).toBe('BUY 0.3');
  });

  test('the newest one dated by the as-of time counts, and is called an assumption', async () => {
    const { ask, configure } = await rigWith(() => race(900));
    const dated = (date, sharePercent) => ({ maker: 'amd', date, sharePercent, costIndex: 1 });
    const assumptions = [dated('2026-01-01', 11), dated('2026-01-21', 43.21), dated('2025-01-01', 3)];
    configure({ chips: { assumptions } });
    const { fact, draft, dossier, why } = await ask('AMD', { asOfMs: endOf('2026-01-20') });
    expect(fact('chips.amd.share')).toMatchObject({ value: 11, assumed: true });
    expect(draft.points.at(-1).text).toBe('By assumption, the AMD market share is 11.0%.');
    expect(why('NVIDIA market share and cost')).toContain('No assumption');
    expect(JSON.stringify(dossier)).not.toContain('43.21');
  });

  test('a symbol listed twice is refused', () => {
    const company = { symbol: 'MU', role: 'supplier', maker: 'amd' };
    expect(chipSettingsSchema.safeParse({ companies: [company, company] }).error.message).toContain('once');
  });
});

describe('MLPerf', () => {
  test('a round counts from the end of the day it was published, in either layout', async () => {
    const amd = { 'v5.1': 510, 'v6.0': 600, 'v6.1': 610 };
    const { ask, server } = await rigWith((round) => race(amd[round]), '2026-12-01');
    const on = (date) => ask('AMD', { asOfMs: endOf(date) });
    const before = await on('2026-03-31');
    expect(before.value('chips.amd.speed')).toBeCloseTo(51);
    expect(JSON.stringify(before.dossier)).not.toContain('v6');
    expect((await on('2026-04-01')).fact('chips.amd.speed').knownAt).toBe('2026-04-01T23:59:59.999Z');
    expect((await on('2026-11-01')).value('chips.amd.speed')).toBeCloseTo(61);
    expect(server.requests.at(-1).path).toBe('/mlcommons/inference_results_v6.1/main/summary.csv');
    expect((await on('2023-05-26')).abstains.reason).toContain('2024-08-28');
  });

  test('a later round is looked for, and counts only from when it was seen', async () => {
    const amd = { 'v6.1': 610 };
    const { ask, time, server } = await rigWith((round) => amd[round] && race(amd[round]), '2027-04-02');
    expect((await ask()).dossier.notes[0]).toContain('no summary of round v7.0');
    await ask();
    expect(server.requests).toHaveLength(3);
    amd['v7.0'] = 700;
    time.now = Date.parse('2027-04-20');
    expect((await ask()).value('chips.amd.speed')).toBeCloseTo(70);
    expect((await ask('NVDA', { asOfMs: endOf('2027-04-15') })).value('chips.amd.speed')).toBeCloseTo(61);
  });

  test.each(['2026-02-01', '2026-12-01'])('only comparable rows count on %s', async (start) => {
    const odd = [
      { Category: 'open' },
      { Availability: 'preview' },
      { Suite: 'edge' },
      { 'a#': '' },
      { errors: 2 },
    ];
    const rows = [
      ...race(500),
      ...odd.map((more) => mlperfRow('AMD Instinct MI355X', 9000, more)),
      mlperfRow('AMD Instinct MI355X', 1200, { Nodes: 2, Suite: 'datacenter,edge' }),
    ];
    expect((await (await rigWith(() => rows, start)).ask()).value('chips.amd.speed')).toBeCloseTo(60);
  });

  test.each([
    ['Virtualized NVIDIA H200-SXM-141GB', 'nvidia'],
    ['NVIDIA GB300', 'nvidia'],
    ['NVIDIA Vera Rubin VR200', 'nvidia'],
    ['AMD Instinct MI355X 288GB HBM3e (x87)', 'amd'],
    ['tpu-v5e', 'google'],
    ['NVIDIA A100-SXM-80GB', null],
    ['AMD Instinct MI250', null],
    ['AMD Instinct MI300X (x16) AMD Instinct MI325X (x8)', null],
    ['NVIDIA H200, NVIDIA L40S', null],
  ])('%s is by %s', (name, maker) => expect(makerOf(name)).toBe(maker));

  test.each(FAULTS)('on %s it abstains', async (fault, reason) => {
    const { ask } = await seatRig('chips', { faults: { [MLPERF_HOST]: fault } });
    expect((await ask()).why('MLPerf results')).toBe(`MLCommons ${reason}.`);
  });

  test('an empty file is not a result', async () => {
    expect((await (await rigWith(() => [])).ask()).abstains.reason).toContain('cannot read');
  });

  test('the probe reads the newest round', async () => {
    const { core } = await seatRig('chips');
    expect((await MLPERF_PROBE.run(core.services())).detail).toBe('Round v5.1 has 4 usable results.');
  });

  test.skipIf(!hasTestData)('the recording of round v5.1', async () => {
    const { ask } = await seatRig('chips', { services: socialRecordings() });
    const { value, vote, why } = await ask('AMD');
    // The best of each, read off the file: Interactive, Offline (a GB200 of four) and Server.
    const product = (18_846.1 / 62_851.2) * (34_555 / 8 / (52_061.6 / 4)) * (32_139.4 / 101_611);
    expect(value('chips.amd.speed')).toBeCloseTo(100 * Math.cbrt(product), 6);
    expect([vote, value('chips.amd.tests')]).toEqual(['SELL 0.3', 3]);
    expect(why('Work per watt')).toContain('No two makers');
  });
});
