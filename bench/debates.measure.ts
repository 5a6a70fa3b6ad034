import { expect, it, onTestFinished } from 'vitest';
import { estimateTokens } from '../src/main/models';
import { startMarketServer } from '../test/support/market-server';
import { panelReply, roleOf, roundOf, startPanel } from '../test/support/scripted-panel';
import { debateToEnd, testCore, untilEnded } from '../test/support/test-core';
import { depthOf, report, timed } from './report';

const DELAY_MS = 1000;

/** As long as a talkative model's: four points of two full sentences each. */
function wordyReply(body) {
  const reply = JSON.parse(panelReply(body));
  const why = (index) =>
    `Point ${'abcd'[index]} of the ${roleOf(body)} in round ${roundOf(body)}: ${'this reading has tended to lead the price, '.repeat(3)}and nothing offsets it.`;
  const points = reply.points && [0, 1, 2, 3].map((index) => ({ ...reply.points[0], why: why(index) }));
  return JSON.stringify({ ...reply, points });
}

function repeatedShare(prompts: string[]) {
  const bytes = prompts.map((prompt) => Buffer.from(prompt));
  const shared = (a: Buffer, b: Buffer) => {
    const differs = a.findIndex((byte, index) => byte !== b[index]);
    return differs < 0 ? a.length : differs;
  };
  const repeated = bytes.map((prompt, index) =>
    Math.max(0, ...bytes.slice(0, index).map((earlier) => shared(prompt, earlier))),
  );
  return (100 * repeated.reduce((a, b) => a + b)) / Buffer.concat(bytes).length;
}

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
      atMost: 3000,
    },
  };
}

it.each([1, 4])('bull against bear, %d rounds', async (rounds) => {
  const { calls, depth, wall, reuse, longest } = await measure({ symbol: 'ETH/USDT', rounds });
  expect(calls.value).toBe(rounds * 2 + 3);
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
    reuse,
    longest,
  ]);
});
