import { describe, expect, it, onTestFinished, vi } from 'vitest';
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
    ["Gemini's name with its prefix", { provider: 'gemini', model: 'models/gemini-2.5-flash' }, 0.00055],
    ["DeepSeek's dearest hours, outside them", { provider: 'deepseek', model: 'deepseek-flash' }, 0.00042],
    ['the lowest tier of a tiered price', { model: 'gpt-5.5' }, 0.008],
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

  it("is unknown at a public address that speaks a local provider's protocol", async () => {
    const { models } = await setUp();
    const at = (baseUrl) => models.price({ provider: 'llamacpp', baseUrl, model: 'big' });
    expect(at('https://models.example/v1')).toBeNull();
    expect(at('http://192.168.1.20:8080')).toMatchObject({ source: 'free' });
  });

  it('is looked up with no request', async () => {
    const fetching = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('No request is allowed.'));
    onTestFinished(() => fetching.mockRestore());
    const { models, choice } = await setUp();
    expect(models.price(choice)).toEqual({ input: '0.15', output: '0.6', source: 'built-in' });
    expect(models.price({ ...choice, model: 'unlisted' })).toBeNull();
    expect(fetching).not.toHaveBeenCalled();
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

  it("is estimated when Ollama's cloud sends no counts", async () => {
    const body = `${JSON.stringify({ message: { content: VOTE_JSON }, done: true })}\n`;
    const { ask, models } = await setUp({
      provider: 'ollama',
      model: 'big:cloud',
      reply: () => ({ status: 200, body }),
    });
    await ask();
    expect(models.usage('one').completionTokens).toBe(estimateTokens(VOTE_JSON));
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

  it.each([
    ['day', 'dayTokens', 1],
    ['month', 'monthTokens', 22],
  ])('stops an unknown price in every debate until the next %s', async (period, cap, days) => {
    const { askAbout, clock, choice } = await setUp({
      model: 'unlisted',
      limits: { [cap]: 1000 },
      reply: () => using(400, 200),
    });
    await askAbout('a');
    clock.advance((days - 1) * DAY_MS);
    const other = { sessionId: 'two', overrides: { debateTokens: 1e6 } };
    await expect(askAbout('b', other)).rejects.toMatchObject({
      fault: 'over-budget',
      message: expect.stringContaining(`The cap of 1,000 tokens a ${period} is reached`),
    });
    expect(await askAbout('b', { ...other, choice: { ...choice, model: 'gpt-4o-mini' } })).toEqual(VOTE);
    clock.advance(DAY_MS);
    expect(await askAbout('b', other)).toEqual(VOTE);
  });

  it('holds the tokens of a day with two connections calling at once', async () => {
    const setup = { model: 'unlisted', limits: { dayTokens: 3000 }, reply: () => using(250, 200) };
    const first = await setUp(setup);
    const second = await setUp({ ...setup, home: first.home, clock: first.clock });
    const ticking = setInterval(() => first.clock.advance(500), 5);
    onTestFinished(() => clearInterval(ticking));
    await Promise.allSettled(
      Array.from({ length: 12 }, (_, n) => [first, second][n % 2].askAbout(n, { sessionId: `s${n}` })),
    );
    expect(first.server.requests.length + second.server.requests.length).toBe(6);
    expect(first.models.spending()).toMatchObject({ todayTokens: 2700, monthTokens: 2700, todayUsd: '0' });
  });

  it('makes no call of unknown price under a budget', async () => {
    const { ask, server } = await setUp({ model: 'unlisted' });
    await expect(ask({ overrides: { debateUsd: '1' } })).rejects.toThrow("can't be kept with unlisted");
    expect(server.requests).toEqual([]);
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

  it('asks OpenRouter for a price, and refuses a budget where it has none', async () => {
    const { models, choice, server } = await setUp({
      provider: 'openrouter',
      model: 'maker/new',
      env: {},
      models: [{ id: 'maker/new', pricing: { prompt: '0.000001', completion: '0.00001' } }, 'maker/auto'],
    });
    const budget = { debateUsd: '1' };
    expect(await models.estimate(steps(choice), budget)).toMatchObject({ costUsd: 0.012, stoppedBy: null });
    await expect(models.estimate(steps({ ...choice, model: 'maker/auto' }), budget)).rejects.toMatchObject({
      kind: 'bad-input',
    });
    expect([server.requests.length, server.otherRequests.length]).toEqual([0, 1]);
  });

  // A planned call costs $0.003, and needs room for $0.0075. Of unknown price, it takes 1,100 tokens of 4,250.
  it.each([
    ['gpt-4o-mini', { debateUsd: '0.0225' }, null],
    ['gpt-4o-mini', { debateUsd: '0.015' }, { period: 'debate', unit: 'usd', afterCalls: 3 }],
    ['gpt-4o-mini', { dayUsd: '0.015' }, { period: 'day', unit: 'usd', afterCalls: 1 }],
    ['gpt-4o-mini', { monthUsd: '0.013' }, { period: 'month', unit: 'usd', afterCalls: 0 }],
    ['unlisted', { debateTokens: 7000 }, { period: 'debate', unit: 'tokens', afterCalls: 3 }],
    ['unlisted', { dayTokens: 6500 }, { period: 'day', unit: 'tokens', afterCalls: 2 }],
  ])('names the cap that would stop %s under %o, after what is spent', async (model, caps, stoppedBy) => {
    const { ask, models, choice } = await setUp({
      model,
      limits: { prices, ...caps },
      reply: () => using(10, 200),
    });
    await ask();
    expect(await models.estimate(steps(choice), {})).toMatchObject({ stoppedBy });
  });

  it("gives each sample and each debate of a run its own cap, and all of them the day's", async () => {
    const { models, choice } = await setUp({ limits: { prices, debateUsd: '0.03', dayUsd: '0.05' } });
    const stoppedBy = { period: 'day', afterCalls: 15 };
    expect(await models.estimate(steps(choice), {}, 3)).toMatchObject({ calls: 18, stoppedBy });
    const run = [{ steps: steps(choice), times: 3 }];
    expect(await models.estimateRun(run, {})).toMatchObject({ costUsd: 0.054, stoppedBy });
    expect(await models.estimateRun(run, { debateUsd: '0.04' })).toMatchObject({
      stoppedBy: { period: 'backtest', amount: '0.04', afterCalls: 11 },
    });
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
