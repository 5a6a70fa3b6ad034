import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../../src/main/models';
import { DAY_MS } from '../../../src/shared/time';
import { FAULTS } from '../../support/model-server';
import { VOTE, VOTE_JSON, deferred, inTurn, setUp } from './harness';

const priced = (provider, input, output, model = 'gpt-4o-mini') => [
  { provider, model, input, output, asOf: '2026-01-01' },
];
const using = (prompt_tokens, completion_tokens, more = {}) => ({
  text: VOTE_JSON,
  usage: { prompt_tokens, completion_tokens, ...more },
});
/** A call of 200 output tokens, its most, costs $0.006. */
const prices = priced('openai', '0', '30');

describe('the cost of a call', () => {
  it.each([
    ['a built-in price', {}, 0.00021],
    ['a dated snapshot', { model: 'gpt-4o-mini-2024-07-18' }, 0.00021],
    ["the user's price", { limits: { prices: priced('openai', '0.1', '2') } }, 0.0003],
    ['a model that is not listed', { model: 'gpt-4o-mini-plus' }, null],
    ['a local preset', { provider: 'llamacpp' }, 0],
    ["Ollama's cloud", { provider: 'ollama', model: 'big:cloud' }, null],
    ['a custom loopback address', { provider: 'custom' }, null],
    [
      'a custom address that the user priced',
      { provider: 'custom', limits: { prices: priced('custom', '1', '0') } },
      0.001,
    ],
    [
      "OpenRouter's report",
      { provider: 'openrouter', limits: { prices: priced('openrouter', '9', '9') } },
      0.0042,
    ],
  ])('follows %s', async (_case, setup, costUsd) => {
    const { ask, models } = await setUp({ ...setup, reply: () => using(1000, 100, { cost: 0.0042 }) });
    await ask();
    expect(models.usage('one')).toMatchObject({ calls: 1, costUsd });
  });

  it('includes reasoning that shows only in the total', async () => {
    const { ask, models } = await setUp({ reply: () => using(10, 20, { total_tokens: 130 }) });
    await ask();
    expect(models.usage('one').completionTokens).toBe(120);
  });

  it('is estimated when no usage comes, or the stream is cut', async () => {
    const { ask, models } = await setUp({
      limits: { prices },
      reply: inTurn({ text: VOTE_JSON, breaks: 'drop' }, { text: VOTE_JSON, usage: null }),
    });
    await ask();
    const completionTokens = 2 * estimateTokens(VOTE_JSON);
    expect(models.usage('one')).toMatchObject({
      calls: 1,
      completionTokens,
      costUsd: (completionTokens * 30) / 1e6,
    });
  });

  it('adds up exactly by day and model', async () => {
    const { askAbout, models, clock, choice } = await setUp({
      limits: { prices: priced('openai', '0', '1000') },
      reply: () => using(1, 100),
    });
    await askAbout('last month');
    clock.advance(30 * DAY_MS);
    await askAbout('yesterday');
    clock.advance(DAY_MS);
    for (const topic of ['a', 'b']) await askAbout(topic);
    await askAbout('c', { choice: { ...choice, model: 'unlisted' } });
    expect(models.spending()).toMatchObject({
      todayUsd: '0.2',
      monthUsd: '0.3',
      rows: [
        { day: '2026-04-10', model: 'gpt-4o-mini', calls: 2, completionTokens: 200, costUsd: '0.2' },
        { day: '2026-04-10', model: 'unlisted', costUsd: null },
        { day: '2026-04-09', costUsd: '0.1' },
        { day: '2026-03-10', costUsd: '0.1' },
      ],
    });
  });
});

describe('caps', () => {
  it('holds $0.05 with 8 calls in flight and one retrying', async () => {
    const release = deferred();
    const { askAbout, server, models, waits } = await setUp({
      limits: { prices },
      reply: async (_body, index) => {
        await release.promise;
        return index === 0 ? { text: 'word '.repeat(200), breaks: 'drop' } : using(10, 200);
      },
    });
    const overrides = { debateUsd: '0.05', concurrency: 12 };
    const calls = Promise.allSettled(Array.from({ length: 12 }, (_, seat) => askAbout(seat, { overrides })));
    await expect.poll(() => server.load.now).toBe(8);
    release.resolve();
    const faults = (await calls).flatMap((call) => (call.status === 'rejected' ? [call.reason.fault] : []));
    expect(faults).toEqual(Array(5).fill('over-budget'));
    expect(waits()).toHaveLength(1);
    expect(server.requests).toHaveLength(8);
    expect(models.usage('one').costUsd).toBe(0.048);
  });

  it('lets a call wait for others to settle rather than fail', async () => {
    const { askAbout, server, clock } = await setUp({
      limits: { prices, debateUsd: '0.01' },
      reply: () => using(10, 10),
    });
    expect(await Promise.all(['a', 'b', 'c'].map((topic) => askAbout(topic)))).toEqual([VOTE, VOTE, VOTE]);
    expect(server.load.most).toBe(1);
    expect(clock.pending).toBe(0);
  });

  it('frees the reservation of a call that was turned away', async () => {
    const { ask } = await setUp({
      limits: { prices, debateUsd: '0.006' },
      reply: inTurn(FAULTS.serverError(), VOTE_JSON),
    });
    expect(await ask()).toEqual(VOTE);
  });

  it.each([
    ['day', { dayUsd: '0.01' }, 1],
    ['month', { monthUsd: '0.01' }, 22],
  ])('stops every debate until the next %s', async (period, cap, days) => {
    const { askAbout, clock } = await setUp({ limits: { prices, ...cap }, reply: () => using(10, 200) });
    await askAbout('a');
    clock.advance((days - 1) * DAY_MS);
    await expect(askAbout('b', { sessionId: 'two' })).rejects.toThrow(
      `The cap of $0.01 a ${period} is reached`,
    );
    clock.advance(DAY_MS);
    expect(await askAbout('b', { sessionId: 'two' })).toEqual(VOTE);
  });

  it('caps tokens where the price is unknown, and nothing where it is zero', async () => {
    const limits = { debateTokens: 1000 };
    const { askAbout, choice } = await setUp({ provider: 'custom', limits, reply: () => using(700, 200) });
    await askAbout('a');
    await expect(askAbout('b')).rejects.toThrow(/1,000 tokens/);
    const free = { choice: { ...choice, provider: 'llamacpp' }, overrides: { debateUsd: '0' } };
    expect(await askAbout('b', free)).toEqual(VOTE);
  });

  it("holds from OpenRouter's first call, by its published price", async () => {
    const { askAbout, server } = await setUp({
      provider: 'openrouter',
      model: 'maker/dear',
      models: [{ id: 'maker/dear', pricing: { prompt: '0', completion: '0.01' } }, 'maker/other'],
    });
    const calls = await Promise.all(
      ['a', 'b'].map((topic) => askAbout(topic).catch((error) => error.message)),
    );
    expect(calls).toEqual(Array(2).fill(expect.stringContaining('may cost $2')));
    expect([server.requests.length, server.otherRequests.length]).toEqual([0, 1]);
  });

  it('counts what another connection has reserved', async () => {
    const release = deferred<ReturnType<typeof using>>();
    const limits = { prices, dayUsd: '0.01' };
    const first = await setUp({ limits, reply: () => release.promise });
    const second = await setUp({ limits, home: first.home, clock: first.clock, reply: () => VOTE_JSON });
    const held = first.askAbout('a');
    await expect.poll(() => first.server.requests).toHaveLength(1);
    const waiting = second.askAbout('b', { sessionId: 'two' });
    await expect.poll(() => second.progress).toEqual([{ kind: 'queued' }]);
    release.resolve(using(10, 10));
    await held;
    first.clock.advance(1000);
    expect(await waiting).toEqual(VOTE);
  });
});

describe('an estimate', () => {
  const steps = (choice) =>
    [4, 2].map((calls) => Array(calls).fill({ choice, promptTokens: 1000, completionTokens: 100 }));

  it('prices the planned calls, or says that it cannot', async () => {
    const { models, choice } = await setUp();
    expect(await models.estimate(steps(choice), {})).toMatchObject({
      calls: 6,
      promptTokens: 6000,
      completionTokens: 600,
      costUsd: 0.00126,
      speedMeasured: false,
    });
    expect((await models.estimate(steps({ ...choice, model: 'unlisted' }), {})).costUsd).toBeNull();
    expect(await models.estimate([], {})).toMatchObject({ calls: 0, costUsd: 0, minutes: 0 });
  });

  it("gives minutes from the model's measured speed and the calls at once", async () => {
    const { ask, models, choice, clock } = await setUp({
      provider: 'llamacpp',
      reply: () => {
        clock.advance(90_000);
        return using(1000, 100);
      },
    });
    await ask();
    expect(await models.estimate(steps(choice), {})).toMatchObject({
      minutes: 9,
      speedMeasured: true,
      costUsd: 0,
    });
    expect((await models.estimate(steps(choice), { concurrency: 4 })).minutes).toBe(3);
  });
});
