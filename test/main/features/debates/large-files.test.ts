import { expect, it } from 'vitest';
import { readLocal } from '../../../../src/main/features/prices/local-prices';
import { packAhead, saveCandles } from '../../../../src/main/debate/sessions/candle-sets';
import { served } from '../../../faults/support/served';
import { commandLine } from '../../../support/cli';
import { generatedCandles } from '../../../support/generated-candles';
import { debateToEnd, onGenerated, testCore } from '../../../support/test-core';

const HOURLY = { timeframe: '1h', start: '2021-01-01', noise: 0.002 } as const;

it('parses a large file once, unless another cutoff could give other bars', async () => {
  const request = onGenerated('BTC/USDT', { ...HOURLY, count: 6000 });
  const read = (now: string, asOf?: string) =>
    readLocal(request, { nowMs: Date.parse(now), asOfMs: asOf && Date.parse(asOf) });
  const whole = await read('2024-01-01');
  expect(await read('2024-01-02')).toBe(whole);
  const part = await read('2024-01-02', '2021-01-02');
  expect(part.candles).toEqual(whole.candles.slice(0, 24));
  expect(await read('2024-01-03', '2021-01-02')).toBe(part);
  expect((await read('2021-01-03')).candles).toHaveLength(48);
  expect(await read('2024-01-03')).toEqual(whole);
});

it.each([10_000, 10_001])(
  'packs %i bars in pieces under the hash that they would have had',
  async (count) => {
    const [{ database }, candles] = [testCore(), generatedCandles({ ...HOURLY, count })];
    await packAhead(candles);
    expect(saveCandles(database, candles)).toBe(saveCandles(database, [...candles]));
  },
);

it('debates, charts, scores and exports a large file in the worker as the terminal does', async () => {
  const request = { ...onGenerated('BTC/USDT', { ...HOURLY, count: 26_000 }), asOf: '2023-11-01' };
  const core = testCore();
  const here = await debateToEnd(core, request);

  const cli = commandLine();
  const { api } = await served(cli);
  const { id } = await api.debates.start(request);
  await Array.fromAsync(await api.sessions.watch({ id }));
  const there = testCore({ home: cli.home });
  expect(there.reader.hasManyCandles(id)).toBe(true);
  expect(there.log.read(id).verdict).toEqual(here.verdict);
  expect(there.log.candles(id)).toEqual(core.log.candles(here.id));
  expect(await api.sessions.chart({ id })).toEqual(there.sessions.chart(id));
  expect(await api.review.chart({ id })).toEqual(there.review.chart(id));
  const { outcome } = (await core.record.about(here.id)).call;
  expect(outcome).toMatchObject({ change: expect.any(Number) });
  expect((await api.record.about({ id })).call.outcome).toEqual(outcome);
  expect(await api.review.aftermath({ id })).toEqual(await there.review.aftermath(id));
  expect(await api.exports.session({ id, to: 'md' })).toEqual(there.exports.session(id, 'md'));
  await expect(api.market.preview({ ...request, asOf: '2020-01-01' })).rejects.toMatchObject({
    code: 'BAD_REQUEST',
    message: expect.stringContaining('has no bar that had closed'),
  });
});
