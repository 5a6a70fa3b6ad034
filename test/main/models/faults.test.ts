import { describe, expect, it } from 'vitest';
import { MINUTE_MS } from '../../../src/shared/time';
import { FAULTS, httpError } from '../../support/model-server';
import { START, VOTE, VOTE_JSON, deferred, inTurn, setUp } from './harness';

const geminiQuota = (quotaId) => ({
  status: 429,
  body: [
    {
      error: {
        code: 429,
        message: 'Quota exceeded; see your plan and billing.',
        details: [{ violations: [{ quotaId }] }, { retryDelay: '17s' }],
      },
    },
  ],
});

describe('faults that waiting cannot mend', () => {
  it.each([
    ['no-credit', 'an empty OpenAI account', FAULTS.noCredit()],
    ['no-credit', 'a spend limit', httpError(429, 'Stopped.', { code: 'project_spend_limit_exceeded' })],
    ['no-credit', 'a 402', httpError(402, 'Pay up.')],
    ['no-credit', 'a 400 about the balance', httpError(400, 'Your credit balance is too low.')],
    ['daily-quota', 'a limit per day', FAULTS.dailyQuota()],
    ['daily-quota', 'an error wrapped in an array', geminiQuota('RequestsPerDayPerModel')],
    ['bad-key', 'a 401', FAULTS.badKey()],
    ['bad-key', 'a 400 about the key', { status: 400, body: [{ error: { message: 'API key not valid.' } }] }],
    ['unknown-model', 'a missing model', FAULTS.unknownModel()],
    ['unknown-model', 'an error that is a string', { status: 404, body: { error: "model 'x' not found" } }],
    ['context-overflow', 'an overflow with no shorter prompt', FAULTS.overflow()],
    ['refused', 'a blocked region', httpError(403, 'Not offered in your country.')],
    ['throttled', 'a wait past the cap', FAULTS.throttled(3600)],
  ])('reports %s for %s, once and at no cost', async (fault, _case, script) => {
    const { ask, server, models, clock } = await setUp({ reply: () => script });
    await expect(ask()).rejects.toMatchObject({ fault, kind: 'unavailable' });
    expect(server.requests).toHaveLength(1);
    expect(models.spending().rows).toEqual([]);
    expect(clock.pending).toBe(0);
  });

  it('reports a filtered reply as refused, and pays for it', async () => {
    const { ask, models } = await setUp({ reply: () => ({ text: '', finish: 'content_filter' }) });
    await expect(ask()).rejects.toMatchObject({ fault: 'refused' });
    expect(models.usage('one').calls).toBe(1);
  });

  it('says at once that a local server is not running', async () => {
    const { ask, server, addresses, models } = await setUp({ provider: 'custom' });
    await server.close();
    await expect(ask()).rejects.toMatchObject({
      fault: 'unreachable',
      message: expect.stringContaining('start the server'),
    });
    expect(addresses).toHaveLength(1);
    expect(models.usage('one').promptTokens).toBe(0);
  });

  it('takes a web page for a wrong address', async () => {
    const page = { status: 200, body: '<html>Welcome</html>', headers: { 'content-type': 'text/html' } };
    const { ask } = await setUp({ provider: 'custom', reply: () => page });
    await expect(ask()).rejects.toThrow(/no OpenAI-compatible service/);
  });
});

describe('faults that may pass', () => {
  it.each([
    ['server-error', 4, FAULTS.serverError()],
    ['server-error', 4, { status: 502, body: '<html>Bad gateway</html>' }],
    ['server-error', 4, FAULTS.midStream()],
    ['server-error', 4, { text: VOTE_JSON, finish: 'error' }],
    ['cut-off', 3, FAULTS.cut()],
    ['cut-off', 3, { text: VOTE_JSON, breaks: 'close' as const }],
    ['throttled', 9, httpError(429, 'Slow down.')],
  ])('retries %s, and reports it after %i attempts (case %#)', async (fault, attempts, script) => {
    const { ask, askAbout, server, models, clock } = await setUp({
      reply: inTurn(script, VOTE_JSON, script),
    });
    expect(await ask()).toEqual(VOTE);
    await expect(askAbout('gold')).rejects.toMatchObject({ fault });
    expect(server.requests).toHaveLength(2 + attempts);
    expect(models.exchanges('one')).toHaveLength(1);
    expect(clock.pending).toBe(0);
  });

  it.each([
    [39_000, FAULTS.throttled(39)],
    [250, httpError(429, 'Wait.', {}, { 'retry-after-ms': '250' })],
    [20_000, httpError(429, 'Wait.', {}, { 'retry-after': new Date(START + 20_000).toUTCString() })],
    [67_500, httpError(429, 'Please try again in 1m7.5s.')],
    [17_000, geminiQuota('RequestsPerMinutePerModel')],
  ])('counts down the %i ms that the server asks for', async (waitMs, script) => {
    const { ask, waits, clock, server } = await setUp({ reply: inTurn(script, VOTE_JSON), skipWaits: false });
    const asked = ask();
    await expect
      .poll(waits)
      .toEqual([{ kind: 'waiting', why: 'OpenAI is limiting calls', untilMs: START + waitMs }]);
    expect(server.requests).toHaveLength(1);
    clock.advance(waitMs);
    expect(await asked).toEqual(VOTE);
  });

  it('retries a hosted provider that cannot be reached', async () => {
    const { ask, server, addresses } = await setUp();
    await server.close();
    await expect(ask()).rejects.toMatchObject({ fault: 'unreachable' });
    expect(addresses).toHaveLength(3);
  });

  it('gives up on a stream that stalls twice, and charges both', async () => {
    const { ask, progress, clock, models } = await setUp({ reply: FAULTS.stalled });
    const asked = ask().catch((error) => error);
    for (const attempt of [1, 2]) {
      await expect.poll(() => progress.filter(({ kind }) => kind === 'text')).toHaveLength(attempt);
      clock.advance(MINUTE_MS);
    }
    expect(await asked).toMatchObject({ fault: 'stalled' });
    expect(models.usage('one')).toMatchObject({ calls: 0, completionTokens: 4 });
    expect(clock.pending).toBe(0);
  });

  it('retries a hosted call that never starts', async () => {
    const never = deferred<string>();
    const { ask, server, clock, waits } = await setUp({
      reply: (_body, index) => (index ? VOTE_JSON : never.promise),
    });
    const asked = ask();
    await expect.poll(() => server.requests).toHaveLength(1);
    clock.advance(3 * MINUTE_MS);
    expect(await asked).toEqual(VOTE);
    expect(waits()).toMatchObject([{ why: 'OpenAI went silent' }]);
  });
});

describe('a prompt that is too long', () => {
  const prompts = ['long', 'medium', 'short'].map((user) => ({ system: 'Rules.', user }));

  it.each([
    FAULTS.overflow(),
    httpError(400, 'prompt is too long: 9000 tokens > 8192 maximum'),
    httpError(400, 'the request exceeds the available context size, try increasing it'),
    { status: 400, body: { error: 'The number of tokens to keep is greater than the context length' } },
    httpError(413, 'Too big.'),
    httpError(429, 'Request too large for this model.'),
    { breaks: { error: { code: 500, message: 'Context size has been exceeded.' } } },
  ])('gives way to the next shorter one, with no wait (case %#)', async (script) => {
    const { ask, userPrompts, waits } = await setUp({ reply: inTurn(script, script, VOTE_JSON) });
    expect(await ask({ prompts })).toEqual(VOTE);
    expect(userPrompts()).toEqual(['long', 'medium', 'short']);
    expect(waits()).toEqual([]);
  });
});

describe('stopping', () => {
  it.each([
    ['waiting', FAULTS.throttled(39)],
    ['text', FAULTS.stalled()],
  ])('rejects with the reason while %s, and leaves nothing running', async (kind, script) => {
    const { ask, progress, clock, server } = await setUp({ reply: () => script, skipWaits: false });
    const stop = new AbortController();
    const asked = ask({ signal: stop.signal });
    await expect.poll(() => progress.at(-1)?.kind).toBe(kind);
    stop.abort(new Error('Stopped.'));
    await expect(asked).rejects.toBe(stop.signal.reason);
    await expect.poll(() => server.load.now).toBe(0);
    expect(clock.pending).toBe(0);
  });

  it('sends nothing when already stopped', async () => {
    const { ask, addresses } = await setUp();
    await expect(ask({ signal: AbortSignal.abort(new Error('Stopped.')) })).rejects.toThrow('Stopped.');
    expect(addresses).toEqual([]);
  });
});
