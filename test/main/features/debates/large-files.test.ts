import { expect, it } from 'vitest';
import { readLocal } from '../../../../src/main/features/prices/local-prices';
import { packAhead, saveCandles } from '../../../../src/main/debate/sessions/candle-sets';
import { served } from '../../../faults/support/served';
import { commandLine } from '../../../support/cli';
import { generatedCandles } from '../../../support/generated-candles';
import { storeAgain } from '../../../support/stored-sessions';
import { asFile, debateToEnd, onGenerated, testCore } from '../../../support/test-core';
import { makeItABuy } from '../paper/make-it-a-buy';
import { storeEarlierCalls } from '../record/earlier-calls';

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
  const whatIf = await api.followUps.whatIf({ id, move: -5 });
  await Array.fromAsync(await api.sessions.watch(whatIf));
  const supposed = await there.followUps.whatIfs.prepare({ id, move: -5 });
  expect(there.log.read(whatIf.id).dossier).toEqual(supposed.session.dossier);
  expect(there.log.candles(whatIf.id)).toEqual(supposed.candles.bars);
  await expect(api.market.preview({ ...request, asOf: '2020-01-01' })).rejects.toMatchObject({
    code: 'BAD_REQUEST',
    message: expect.stringContaining('has no bar that had closed'),
  });
});

it('imports a large session file once, and refuses a broken one, in the worker', async () => {
  const core = testCore();
  const { id } = await debateToEnd(core, onGenerated('BTC/USDT', { ...HOURLY, count: 6000 }));
  const { name, text } = core.exports.session(id, 'json');
  const { api } = await served(commandLine());
  const both = await Promise.all([1, 2].map(() => api.exports.import(asFile(name, text))));
  expect(both.map(({ result }) => result)).toEqual(['added', 'known']);
  expect(await api.sessions.chart({ id })).toEqual(core.sessions.chart(id));
  await expect(api.exports.import(asFile(name, text.slice(0, -9)))).rejects.toMatchObject({
    code: 'BAD_REQUEST',
  });
});

it('follows a large file on paper, and finds its later bars, in the worker', async () => {
  const [count, hourMs] = [26_000, 3_600_000];
  const start = new Date((Math.floor(Date.now() / hourMs) - count) * hourMs).toISOString();
  const request = onGenerated('BTC/USDT', { ...HOURLY, start, count });
  const cli = commandLine();
  const { api } = await served(cli);
  const { id } = await api.debates.start(request);
  await Array.fromAsync(await api.sessions.watch({ id }));
  makeItABuy(cli.home, id);
  await api.paper.start({ capital: '10000', currency: 'USDT' });
  const { closedAt, close } = generatedCandles({ ...HOURLY, start, count }).at(-2);
  expect((await api.paper.follow({ sessionId: id })).basis).toEqual({ closedAt, close });

  await api.record.addPrices(request);
  expect(testCore({ home: cli.home }).reader.hasManyLaterBars({ ...request, timeframe: '1h' })).toBe(true);
  const { pending, problems } = await api.paper.view({ catchUp: true });
  expect(pending).toHaveLength(1);
  expect(problems.join()).toContain('It is traded on your price files');
});

it('learns from a long record, and erases what has expired from the bin, in the worker', async () => {
  const request = { ...onGenerated('BTC/USDT'), format: 'war-room' };
  const cli = commandLine();
  const core = testCore({ home: cli.home });
  const first = await debateToEnd(core, request);
  await storeEarlierCalls(core, first.id, 1100);
  const here = await debateToEnd(core, request);
  const binned = Array.from({ length: 25 }, () => storeAgain(core, first));

  const { api } = await served(cli);
  const { id } = await api.debates.start(request);
  await Array.fromAsync(await api.sessions.watch({ id }));
  expect(here.dossier.lessons).toHaveLength(3);
  expect(core.log.read(id).terms).toEqual(here.terms);
  expect(core.log.read(id).dossier.lessons).toEqual(here.dossier.lessons);
  const frozen = await api.record.changeWeights({ change: 'freeze' });
  expect(frozen.frozenAtMs).toEqual(expect.any(Number));
  expect(core.settings.get().record.frozenAtMs).toBe(frozen.frozenAtMs);

  await api.library.delete({ ids: [...binned, id] });
  core.database.prepare('UPDATE sessions SET deleted_at = 1 WHERE deleted_at NOT NULL AND id != ?').run(id);
  expect((await api.library.page({ bin: true })).items.map((item) => item.id)).toEqual([id]);
});

it('does not close the database under a restore', async () => {
  const core = testCore();
  const { id } = await core.backups.create();
  await core.backups.check(id, 'The file');
  const restoring = core.backups.restore(id);
  await core.close();
  expect(await restoring).toMatchObject({ replacedKeptAt: expect.stringContaining('before-restore') });
});
