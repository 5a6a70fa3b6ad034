import { expect, it } from 'vitest';
import { estimateTokens } from '../src/main/models';
import { harvestEnded, harvestReply, harvestToEnd, manyLosers, onList } from '../test/support/harvest';
import { startPanel } from '../test/support/scripted-panel';
import { testCore } from '../test/support/test-core';
import { depthOf, report, timed } from './report';

const DELAY_MS = 1000;

it.each([
  [15, 8],
  [150, 32],
])('a harvest debate on %d positions', async (count, concurrency) => {
  const arrivals: number[] = [];
  // One seat holds out, so that every position stays for three rounds.
  const reply = (body) => {
    arrivals.push(performance.now());
    return harvestReply(body, (seat) => (seat === 'GROWTH' ? { vote: 'KEEP' } : {}));
  };
  const [core, model] = [testCore(), await startPanel({ reply, delayMs: DELAY_MS })];
  // Loads the client library, which a running app has done before.
  await core.models.test(model.choice);
  const prepared = await core.harvests.prepare({
    ...onList(manyLosers(count)),
    ...model.seated,
    concurrency,
    tokenCap: 1_000_000,
  });
  const { result: session, ms } = await timed(() => harvestEnded(core, core.harvests.start(prepared)));
  expect(session.outcome.warnings).toEqual([]);
  expect(session.outcome.rulings).toHaveLength(count);
  const { length: rounds } = session.rounds;
  report(`Harvest, ${count} positions, ${rounds} rounds, 1 s a call, ${concurrency} at once`, [
    { what: 'Model calls', value: arrivals.length - 1 },
    { what: 'Calls in a row, per round', value: depthOf(arrivals.slice(1), DELAY_MS) / rounds, atMost: 2 },
    { what: 'Tokens', value: session.usage.promptTokens + session.usage.completionTokens },
    { what: 'Wall time (s)', value: ms / 1000 },
    {
      what: 'Longest prompt (estimated tokens)',
      value: Math.max(...model.prompts().map(estimateTokens)),
    },
  ]);
});

it('rule agents on 150 positions', async () => {
  const { result: session, ms } = await timed(() => harvestToEnd(testCore(), onList(manyLosers(150), 'us')));
  expect(session.outcome.rulings).toHaveLength(150);
  report(`Harvest, 150 positions, rule agents, ${session.rounds.length} rounds`, [
    { what: 'File to plan (s)', value: ms / 1000 },
  ]);
});
