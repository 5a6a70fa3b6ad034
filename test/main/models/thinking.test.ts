import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../../src/shared/time';
import { panelReply, startPanel } from '../../support/scripted-panel';
import { testCore, untilEnded } from '../../support/test-core';
import { afterThinking } from '../../support/thinking-model';
import { VOTE, VOTE_JSON, setUp } from './harness';

async function debateBy(provider, model: string, thinkingTokens: number) {
  const panel = await startPanel({ reply: (body) => afterThinking(body, panelReply(body), thinkingTokens) });
  const core = testCore();
  const prepare = () =>
    core.debates.prepare({
      symbol: 'AAPL',
      sample: true,
      format: 'bull-bear',
      fresh: true,
      concurrency: 8,
      panel: { model: { provider, model, baseUrl: panel.url }, seats: {} },
    });
  const run = async () => {
    const prepared = await prepare();
    const { status, usage } = await untilEnded(core, core.debates.start(prepared));
    return { status, usage, estimate: prepared.estimate };
  };
  return { prepare, run };
}

describe('a model that thinks unseen', () => {
  it.each([
    ['anthropic', 'claude-sonnet-5-5'],
    ['anthropic', 'claude-opus-5-5'],
    ['deepseek', 'deepseek-v4-pro'],
  ])(
    'at %s, %s is paid once for each turn, within the estimate and the default caps',
    async (provider, model) => {
      const { status, usage, estimate } = await (await debateBy(provider, model, 2000)).run();
      expect([status, usage.calls, estimate.stoppedBy]).toEqual(['done', estimate.calls, null]);
      expect(usage.costUsd / estimate.costUsd).toBeGreaterThan(0.7);
      expect(usage.costUsd / estimate.costUsd).toBeLessThan(1);
    },
  );

  it('is found out by its first replies, and estimated by them from then on', async () => {
    const { run } = await debateBy('custom', 'unheard-of', 4000);
    const first = await run();
    expect([first.status, first.usage.calls]).toEqual(['done', first.estimate.calls + 2]);
    const { usage, estimate } = await run();
    expect(usage.calls).toBe(estimate.calls);
    expect(usage.completionTokens / estimate.completionTokens).toBeGreaterThan(0.85);
    expect(usage.completionTokens / estimate.completionTokens).toBeLessThan(1);
  });

  it('is given room once its bill far exceeds its text, and keeps it past the week', async () => {
    const { askAbout, bodies, clock } = await setUp({
      provider: 'custom',
      reply: (body) => afterThinking(body, VOTE_JSON, 300),
    });
    const roomy = { maxOutputTokens: 500 };
    await askAbout('a', roomy);
    await askAbout('b', roomy);
    clock.advance(30 * DAY_MS);
    await askAbout('c', roomy);
    expect(bodies().map((body) => body.max_tokens)).toEqual([500, 8692, 8692]);
  });

  it('is not suspected for a tokenizer that counts high', async () => {
    const { askAbout, bodies } = await setUp({
      provider: 'custom',
      reply: () => ({ text: VOTE_JSON, usage: { completion_tokens: VOTE_JSON.length } }),
    });
    await askAbout('a');
    await askAbout('b');
    expect(bodies().map((body) => body.max_tokens)).toEqual([200, 200]);
  });
});

describe('gpt-oss on Ollama', () => {
  it.each([
    ['gpt-oss:20b', ['low', 'low']],
    ['my-own-copy', [false, 'low', 'low']],
  ])('is given a level to think at, as %s', async (model, levels) => {
    const { askAbout, bodies } = await setUp({
      provider: 'ollama',
      model,
      reply: ({ think }) => (think === false ? { text: '' } : { reasoning: 'Briefly.', text: VOTE_JSON }),
    });
    expect([await askAbout('a'), await askAbout('b')]).toEqual([VOTE, VOTE]);
    expect(bodies().map(({ think }) => think)).toEqual(levels);
  });
});

it('joins the text blocks of streamed content, and leaves its thinking out', async () => {
  const deltas = [
    [{ type: 'thinking', thinking: [{ type: 'text', text: '{"action":"BUY","reason":"A draft."}' }] }],
    [{ type: 'text', text: VOTE_JSON.slice(0, 9) }],
    VOTE_JSON.slice(9),
  ];
  const choices = [
    ...deltas.map((content) => ({ delta: { content } })),
    { delta: {}, finish_reason: 'stop' },
  ];
  const body = choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join('');
  const { ask, server } = await setUp({
    provider: 'custom',
    reply: () => ({ status: 200, body, headers: { 'content-type': 'text/event-stream' } }),
  });
  expect(await ask()).toEqual(VOTE);
  expect(server.requests).toHaveLength(1);
});
