import { expect, it, onTestFinished } from 'vitest';
import { estimateTokens } from '../src/main/models';
import { repeatedShare, wordyReply } from '../test/support/deep-debate';
import { startMarketServer } from '../test/support/market-server';
import { startPanel } from '../test/support/scripted-panel';
import { debateToEnd, testCore, untilEnded } from '../test/support/test-core';
import { depthOf, report, timed } from './report';

const DELAY_MS = 1000;

async function measure(request) {
  const arrivals: number[] = [];
  const reply = (body) => {
    arrivals.push(performance.now());
    return wordyReply(body);
  };
  const [markets, model] = [await startMarketServer(), await startPanel({ reply, delayMs: DELAY_MS })];
  onTestFinished(markets.close);
  const core = testCore({ mirror: markets.url });
  // Loads the client library and the figure check, which a running app has done before.
  await core.models.test(model.choice);
  await debateToEnd(core, request);
  const prepared = await core.debates.prepare({ ...request, ...model.seated });
  const { result: session, ms } = await timed(() => untilEnded(core, core.debates.start(prepared)));
  expect(session.status).toBe('done');
  const [depth, prompts] = [depthOf(arrivals.slice(1), DELAY_MS), model.prompts().slice(1)];
  return {
    calls: { what: 'Model calls', value: prompts.length },
    depth: { what: 'Calls in a row', value: depth },
    wall: { what: 'Wall time / (calls in a row x delay)', value: ms / (depth * DELAY_MS), atMost: 1.15 },
    reuse: { what: 'Prompt bytes that repeat an earlier prefix (%)', value: repeatedShare(prompts) },
    longest: {
      what: 'Longest prompt (estimated tokens)',
      value: Math.max(...prompts.map(estimateTokens)),
    },
  };
}

it.each([1, 4])('bull against bear, %d rounds', async (rounds) => {
  const { calls, depth, wall, reuse, longest } = await measure({ symbol: 'ETH/USDT', rounds });
  expect(calls.value).toBe(rounds * 2 + 4);
  report(`Bull against bear, rounds: ${rounds}, 1 s a call`, [
    calls,
    { ...depth, atMost: rounds + 2 },
    wall,
    { ...reuse, atLeast: 60 },
    longest,
  ]);
});

it('the war room', async () => {
  const { calls, depth, wall, reuse, longest } = await measure({ symbol: 'NVDA' });
  expect(calls.value).toBeGreaterThan(2);
  report('War room, 1 s a call', [
    calls,
    { ...depth, what: 'Calls in a row, one of them scoring headlines', atMost: 4 },
    wall,
    { ...reuse, atLeast: 60 },
    longest,
  ]);
});
