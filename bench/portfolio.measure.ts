import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { profileFromFlag } from '../src/shared/portfolio/tax-profile';
import { serve } from '../test/browser/support/served';
import { generatedTrades } from '../test/support/generated-trades';
import { asFile } from '../test/support/test-core';
import { report, timed } from './report';

/** Linux only. It counts the worker, which is a thread of the same process. */
function peakMegabytes(pid: number) {
  if (process.platform !== 'linux') return null;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

/** Through the built engine and its API, as the window does it. */
async function importAndMatch(count: number) {
  const { api, pid, close } = await serve();
  await api.settings.update({ taxProfile: profileFromFlag('us') });
  const files = [asFile('trades.csv', generatedTrades(count))];
  let [isOver, longestWaitMs] = [false, 0];
  const asking = (async () => {
    for (; !isOver; await delay(50)) {
      longestWaitMs = Math.max(longestWaitMs, (await timed(() => api.portfolio.progress())).ms);
    }
  })();
  const { ms, result } = await timed(async () => {
    await api.portfolio.import({ files });
    return api.portfolio.view({ live: false });
  });
  isOver = true;
  await asking;
  const megabytes = peakMegabytes(pid);
  await close();
  return { ms, positions: result.positions.length, megabytes, longestWaitMs };
}

it('imports and matches', async () => {
  const small = await importAndMatch(10_000);
  const large = await importAndMatch(100_000);
  expect(large.positions).toBe(50);
  report('Importing and matching trades, under US rules', [
    { what: '10,000 trades, seconds', value: small.ms / 1000 },
    { what: '100,000 trades, seconds', value: large.ms / 1000 },
    { what: 'times as long', value: large.ms / small.ms, atMost: 13 },
    ...(large.megabytes === null ? [] : [{ what: 'peak memory, MB', value: large.megabytes, atMost: 1000 }]),
    { what: "the window's longest wait for an answer, ms", value: large.longestWaitMs },
  ]);
});
