import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MINUTE_MS } from '../../../src/shared/time';
import { FAULTS, httpError, promptTokensOf } from '../../support/model-server';
import { START, VOTE, VOTE_JSON, countingClock, deferred, inTurn, setUp } from './harness';

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const promptOf = (words, seat = 0) => ({ system: 'Rules.', user: `${'the '.repeat(words)}${seat}` });

/** A provider that allows 8,000 tokens in any minute, counting the output budget. */
async function freeTier(setup = {}) {
  const clock = countingClock();
  const accepted = [];
  const refused = [];
  const reply = (body) => {
    const tokens = promptTokensOf(body) + body.max_tokens;
    const recent = accepted.filter(({ at }) => at > clock.now() - MINUTE_MS);
    if (recent.reduce((sum, earlier) => sum + earlier.tokens, tokens) <= 8000) {
      accepted.push({ at: clock.now(), tokens });
      return VOTE_JSON;
    }
    refused.push(tokens);
    const limit = 'on tokens per minute (TPM): Limit 8000';
    if (tokens > 8000) return httpError(413, `Request too large ${limit}, Requested ${tokens}.`);
    return httpError(429, `Rate limit reached ${limit}.`, {}, { 'retry-after': '60' });
  };
  const harness = await setUp({ provider: 'groq', clock, reply, skipWaits: false, ...setup });

  /** Time moves only while every unfinished call is counting down, so no request sees it jump. */
  async function openings() {
    const latest = new Map();
    const runDown = () => {
      const steps = [...latest.values()];
      if (steps.length === 0 || !steps.every(({ untilMs }) => untilMs > clock.now())) return;
      clock.advance(Math.min(...steps.map(({ untilMs }) => untilMs)) - clock.now());
    };
    const calls = EIGHT.map(async (seat) => {
      latest.set(seat, {});
      const onProgress = (step) => latest.set(seat, step) && setImmediate(runDown);
      const vote = await harness.ask({ prompts: [promptOf(2000, seat)], maxOutputTokens: 500, onProgress });
      latest.delete(seat);
      setImmediate(runDown);
      return vote;
    });
    return Promise.all(calls);
  }
  const minutes = () => Math.floor((clock.now() - START) / MINUTE_MS);
  return { ...harness, refused, openings, minutes };
}

describe('8,000 tokens a minute', () => {
  it('is never passed when the user has set it, and takes as long as estimated', async () => {
    const { openings, refused, minutes, models, choice } = await freeTier({
      limits: { tokensPerMinute: 8000 },
    });
    const estimate = await models.estimate(
      [EIGHT.map(() => ({ choice, promptTokens: 2000, completionTokens: 500 }))],
      {},
    );
    expect(await openings()).toEqual(EIGHT.map(() => VOTE));
    expect(refused).toEqual([]);
    expect([minutes(), Math.floor(estimate.minutes)]).toEqual([2, 2]);
  });

  it('is learned from headers', async () => {
    const { ask, openings, refused } = await freeTier({ headers: { 'x-ratelimit-limit-tokens': '8000' } });
    await ask();
    await openings();
    expect(refused).toEqual([]);
  });

  it('is learned from the first refusals, and nothing is lost', async () => {
    const { openings, refused, minutes, clock } = await freeTier();
    expect(await openings()).toEqual(EIGHT.map(() => VOTE));
    expect(refused.length).toBeLessThanOrEqual(5);
    expect(minutes()).toBe(2);
    expect(clock.pending).toBe(0);
  });

  it('skips a prompt that could never fit, once that is known', async () => {
    const { ask, refused, server } = await freeTier();
    const prompts = [promptOf(9000), promptOf(1000)];
    await ask({ prompts });
    await ask({ prompts, sample: 1 });
    expect([refused.length, server.requests.length]).toEqual([1, 3]);
  });

  it('gives a reasoning model only the room that fits', async () => {
    const { ask, bodies } = await freeTier({ model: 'openai/gpt-oss-120b' });
    expect(await ask({ prompts: [promptOf(6500)] })).toEqual(VOTE);
    expect(bodies()[1].max_tokens).toBeLessThan(1500);
  });

  it('holds back other calls while one is throttled', async () => {
    const { askAbout, waits, clock, server } = await setUp({
      reply: inTurn(FAULTS.throttled(39), VOTE_JSON),
      skipWaits: false,
    });
    const first = askAbout('gold');
    await expect.poll(waits).toHaveLength(1);
    const second = askAbout('oil');
    await expect.poll(waits).toHaveLength(2);
    expect(server.requests).toHaveLength(1);
    clock.advance(39_000);
    await Promise.all([first, second]);
  });
});

describe('calls at once', () => {
  it.each([
    ['llamacpp', {}, 1],
    ['custom', {}, 1],
    ['custom', { concurrency: 4 }, 4],
    ['openai', {}, 8],
  ])('to %s with %o are %i', async (provider, overrides, most) => {
    const release = deferred<string>();
    const { askAbout, server, progress } = await setUp({ provider, reply: () => release.promise });
    const calls = Promise.all(EIGHT.map((seat) => askAbout(seat, { overrides })));
    await expect.poll(() => server.requests).toHaveLength(most);
    expect(progress.filter(({ kind }) => kind === 'queued')).toHaveLength(8 - most);
    release.resolve(VOTE_JSON);
    await calls;
    expect(server.load.most).toBe(most);
  });

  it('lets a stopped call leave the queue', async () => {
    const release = deferred<string>();
    const { askAbout, server, userPrompts } = await setUp({
      provider: 'llamacpp',
      reply: () => release.promise,
    });
    const stop = new AbortController();
    const [first, second, third] = [askAbout('a'), askAbout('b', { signal: stop.signal }), askAbout('c')];
    await expect.poll(() => server.requests).toHaveLength(1);
    stop.abort(new Error('Stopped.'));
    await expect(second).rejects.toThrow('Stopped.');
    release.resolve(VOTE_JSON);
    await Promise.all([first, third]);
    expect(userPrompts()).toEqual(['Vote on a.', 'Vote on c.']);
  });
});

describe('a slow local server', () => {
  it.each([1, 4])(
    'is not stalled by taking 5 minutes a call, one at a time, with %i sent at once',
    async (concurrency) => {
      const { askAbout, server, clock, models, waits } = await setUp({
        provider: 'llamacpp',
        oneAtATime: true,
        reply: async (_body, index) => {
          await expect.poll(() => models.usage('one').calls, { interval: 5 }).toBe(index);
          clock.advance(5 * MINUTE_MS);
          return VOTE_JSON;
        },
      });
      await Promise.all([0, 1, 2, 3].map((seat) => askAbout(seat, { overrides: { concurrency } })));
      expect(server.requests).toHaveLength(4);
      expect(waits()).toEqual([]);
    },
  );

  it('is waited for while it loads the model', async () => {
    const { ask, waits } = await setUp({
      provider: 'llamacpp',
      reply: (_body, index) => (index < 20 ? httpError(503, 'Loading model') : VOTE_JSON),
    });
    expect(await ask()).toEqual(VOTE);
    expect(waits()).toHaveLength(20);
  });

  it("is spared the timeouts of Node's fetch", async () => {
    const { ask, server } = await setUp({ provider: 'custom', reply: () => VOTE_JSON });
    await fetch(`${server.url}/models`);
    const agent =
      globalThis[Symbol.for(`undici.globalDispatcher.${parseInt(process.versions.undici) >= 8 ? 2 : 1}`)];
    const dispatch = vi.spyOn(agent, 'dispatch');
    onTestFinished(() => dispatch.mockRestore());
    await ask();
    expect(dispatch.mock.calls[0][0]).toMatchObject({ headersTimeout: 0, bodyTimeout: 0 });
  });
});
