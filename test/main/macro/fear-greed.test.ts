import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { HOSTS } from '../../support/market-server';
import { stockMoodAt } from '../../support/market-server/cnn';
import { onGenerated, testCore } from '../../support/test-core';
import { hasTestData, testData } from '../../support/test-data';
import { NOW, daysTo, endOf, importRows, online } from './rig';

const GRAPH = `${HOSTS.cnn}/index/fearandgreed/graphdata`;
const moodOf = async (core, asOfMs, symbol = 'AAPL') =>
  (await core.markets.context({ symbol, name: null, assetClass: 'stock', currency: null }, null, asOfMs))
    .fearGreed;
const closeOf = (date) => ({ value: stockMoodAt(Date.parse(date)), knownAt: endOf(date) });

it("takes CNN's midnight point as that day's close, and asks once", async () => {
  const { core, server } = await online();
  expect((await moodOf(core, Date.parse('2023-05-26T15:00Z'))).value).toMatchObject(closeOf('2023-05-25'));
  server.requests.length = 0;
  expect(await moodOf(core, endOf('2023-05-26'))).toEqual({
    source: 'CNN',
    value: { ...closeOf('2023-05-26'), weekBefore: closeOf('2023-05-19') },
  });
  expect(server.requests.filter(({ host }) => host === HOSTS.cnn)).toEqual([]);
});

it.each([
  ['RELIANCE.NS', NOW, 'only US stocks'],
  ['EURUSD=X', NOW, 'only US stocks'],
  ['AAPL', '2020-06-01', 'before February 2021'],
])('does not ask CNN about %s on %s', async (symbol, date, reason) => {
  const { core, server } = await online();
  expect((await moodOf(core, Date.parse(date), symbol)).missing).toContain(reason);
  expect(server.requests.filter(({ host }) => host === HOSTS.cnn)).toEqual([]);
});

it.each([
  [{ faults: { [HOSTS.cnn]: 'throttle' } }, 'limiting requests'],
  [{ faults: { [HOSTS.cnn]: 'block' } }, 'refuses'],
  [{ faults: { [HOSTS.cnn]: 'malformed' } }, 'cannot read'],
  [{ replies: { [GRAPH]: '{"fear_and_greed_historical":{"data":[]}}' } }, 'has no reading'],
])('says why CNN gave nothing, until an import stands in: %j', async (options, reason) => {
  const { core } = await online(options);
  expect((await moodOf(core, Date.parse(NOW))).missing).toContain(reason);
  importRows(core, { 'cnn-fear-greed': { '2025-03-11': 20, '2025-03-12': 77 } });
  expect(await moodOf(core, Date.parse(NOW))).toMatchObject({
    source: 'imported cnn-fear-greed',
    value: { value: 20 },
  });
});

it.each([
  ['AAPL', [18, 11]],
  ['BTC/USDT', [88, 81]],
])('gives %s the imported index of its own market, now and a week earlier', async (symbol, values) => {
  const core = testCore({ now: NOW });
  const rising = (from) =>
    daysTo(
      '2023-06-03',
      Array.from({ length: 10 }, (_, at) => from + at),
    );
  importRows(core, { 'cnn-fear-greed': rising(10), 'crypto-fear-greed': rising(80) });
  const { dossier } = await core.debates.research({ ...onGenerated(symbol), asOf: '2023-06-02' });
  const moods = dossier.facts.filter(({ id }) => id.startsWith('fear_greed'));
  expect(moods).toMatchObject([
    { id: 'fear_greed', value: values[0] },
    { id: 'fear_greed.week', value: values[1] },
  ]);
});

it.skipIf(!hasTestData)("reads CNN's recording", async () => {
  const body = readFileSync(testData('replies', 'cnn-fear-greed', 'graphdata.json'), 'utf8');
  const { score, previous_close, timestamp } = JSON.parse(body).fear_and_greed;
  const takenAt = Date.parse(timestamp);
  const { core } = await online({ now: new Date(takenAt).toISOString(), replies: { [GRAPH]: body } });
  expect((await moodOf(core, takenAt)).value).toMatchObject({ value: score, knownAt: takenAt });
  expect((await moodOf(core, takenAt - 1)).value.value).toBe(previous_close);
});
