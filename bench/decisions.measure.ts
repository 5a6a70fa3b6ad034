import { readFileSync, readdirSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { importSeries } from '../src/main/features/prices/series';
import { symbolFromFileName } from '../src/main/sources/files/price-file';
import { startMarketServer } from '../test/support/market-server';
import { replayOn } from '../test/support/replays';
import { asFile, onGenerated, testCore } from '../test/support/test-core';
import { hasTestData, testData } from '../test/support/test-data';
import { report } from './report';

const FORMATS = ['bull-bear', 'war-room'];
/** 200,000 decisions in a minute on two cores. */
const TARGET_MS = 0.6;

/** The processor time of a dossier and a rule debate, in all, over the last `count` bars. */
async function cost(replay, count: number) {
  const { length } = replay.candles;
  const from = Math.max(replay.firstIndex, length - count);
  // The first date reads the file once more.
  await replay.open(from);
  const start = process.cpuUsage();
  let verdicts = 0;
  for (let index = from; index < length; index++) {
    if (replay.decide((await replay.open(index, { factsOnly: true })).session).verdict) verdicts++;
  }
  const { user, system } = process.cpuUsage(start);
  return { ms: (user + system) / 1000, verdicts };
}

const perDecision = ({ ms, verdicts }) => ms / verdicts;

it.each(FORMATS)('%s, as the history grows', async (format) => {
  const core = testCore();
  const over = (count: number) =>
    replayOn(core, { ...onGenerated('ACME', { count, start: '1940-01-01' }), format });
  const [short, long] = [await over(2000), await over(20_000)];
  await cost(long, 4000);
  const costs = [await cost(short, 1000), await cost(long, 1000)];
  expect(costs.map(({ verdicts }) => verdicts)).toEqual([1000, 1000]);
  const [few, many] = costs.map(perDecision);
  report(`One ${format} decision by rules, generated prices`, [
    { what: 'After 2,000 bars (ms of CPU)', value: few, atMost: TARGET_MS },
    { what: 'At ten times the bars (ratio)', value: many / few, atMost: 1.3 },
  ]);
});

it.skipIf(!hasTestData).each(FORMATS)('%s, on real prices and series', async (format) => {
  const core = testCore();
  const filesIn = (folder: string) =>
    readdirSync(testData(folder))
      .filter((name) => /^[^.]+(\.NS)?\.csv$/.test(name))
      .map((name) => asFile(name, readFileSync(testData(folder, name))));
  importSeries(core.series, { files: [...filesIn('macro'), ...filesIn('sentiment')] }, core.clock.now());
  const total = { ms: 0, verdicts: 0 };
  for (const file of filesIn('prices')) {
    const replay = await replayOn(core, { symbol: symbolFromFileName(file.name), file, format });
    const { ms, verdicts } = await cost(replay, 300);
    expect(verdicts).toBe(300);
    total.ms += ms;
    total.verdicts += verdicts;
  }
  report(`One ${format} decision by rules, real prices and imported series`, [
    { what: 'Decisions', value: total.verdicts },
    { what: 'Each (ms of CPU)', value: perDecision(total), atMost: TARGET_MS },
  ]);
});

it.each(FORMATS)('%s, on a symbol with its benchmark in the cache', async (format) => {
  const server = await startMarketServer();
  onTestFinished(server.close);
  const core = testCore({ mirror: server.url });
  const request = { symbol: 'AAPL', format } as never;
  await core.debates.research(request);
  const spent = await cost(await replayOn(core, request), 300);
  expect(spent.verdicts).toBe(300);
  report(`One ${format} decision by rules, on a cached symbol`, [
    { what: 'Each (ms of CPU)', value: perDecision(spent) },
  ]);
});
