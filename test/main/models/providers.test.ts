import { describe, expect, it } from 'vitest';
import { createModels } from '../../../src/main/models';
import { DAY_MS } from '../../../src/shared/time';
import { FAULTS, httpError } from '../../support/model-server';
import { VOTE_SCHEMA } from './call';
import { VOTE, VOTE_JSON, inTurn, setUp } from './harness';

const reply = () => VOTE_JSON;
const SHAPED = /^Vote\.\n\n.*JSON.*\n\{"action": "BUY" \| "HOLD" \| "SELL", "reason": string\}$/;

describe('presets', () => {
  it.each([
    ['openai', 'https://api.openai.com/v1', 'json_schema', 'max_completion_tokens', true],
    ['groq', 'https://api.groq.com/openai/v1', 'json_schema', 'max_tokens', undefined],
    ['openrouter', 'https://openrouter.ai/api/v1', 'json_schema', 'max_tokens', true],
    ['deepseek', 'https://api.deepseek.com', 'json_object', 'max_tokens', true],
    ['gemini', 'https://generativelanguage.googleapis.com/v1beta/openai', 'json_schema', 'max_tokens', true],
    ['anthropic', 'https://api.anthropic.com/v1', undefined, 'max_tokens', true],
    ['lmstudio', 'http://127.0.0.1:1234/v1', 'json_schema', 'max_tokens', true],
    ['llamacpp', 'http://127.0.0.1:8080/v1', 'json_schema', 'max_tokens', true],
  ])('asks %s in its own way', async (provider, address, format, lengthField, stream) => {
    const { ask, addresses, bodies, userPrompts } = await setUp({ provider, reply });
    expect(await ask()).toEqual(VOTE);
    const [body] = bodies();
    expect(addresses.at(-1)).toBe(`${address}/chat/completions`);
    expect([body.response_format?.type, body.stream]).toEqual([format, stream]);
    expect(Object.keys(body).filter((name) => name.startsWith('max_'))).toEqual([lengthField]);
    expect(userPrompts()[0]).toMatch(format === 'json_schema' ? /^Vote\.$/ : SHAPED);
  });

  it.each([
    { provider: 'ollama', baseUrl: null },
    { provider: 'custom', baseUrl: 'http://127.0.0.1:11434/v1' },
  ])("uses Ollama's own API, so that nothing is truncated, as $provider", async (endpoint) => {
    const { ask, addresses, bodies, models } = await setUp({
      reply: () => ({ text: VOTE_JSON, reasoning: 'Hm.' }),
    });
    const choice = { ...endpoint, model: 'small' };
    expect(await ask({ choice })).toEqual(VOTE);
    await ask({ choice, prompts: [{ system: 'Rules.', user: 'word '.repeat(9000) }] });
    expect(addresses[0]).toBe('http://127.0.0.1:11434/api/chat');
    expect(bodies()).toMatchObject([
      { truncate: false, shift: false, format: VOTE_SCHEMA, options: { num_ctx: 8192, num_predict: 200 } },
      { options: { num_ctx: 16_384 } },
    ]);
    expect(models.exchanges('one')[0]).toMatchObject({ reply: VOTE_JSON, promptTokens: 3 });
  });

  it("tells Ollama's faults apart", async () => {
    const { ask, askAbout, userPrompts } = await setUp({
      provider: 'ollama',
      model: 'small',
      reply: inTurn(
        { status: 400, body: { error: 'the input length exceeds the context length' } },
        { text: '{', breaks: { error: 'the runner stopped' } },
        { text: VOTE_JSON, breaks: 'close' },
        VOTE_JSON,
        { status: 404, body: { error: "model 'small' not found" } },
      ),
    });
    expect(await ask({ prompts: ['long', 'short'].map((user) => ({ system: '', user })) })).toEqual(VOTE);
    expect(userPrompts()).toEqual(['long', 'short', 'short', 'short']);
    await expect(askAbout('gold')).rejects.toThrow(/ollama pull small/);
  });
});

describe('learning what a model takes', () => {
  const noFormats = (body) =>
    body.response_format ? httpError(400, 'response_format is not available.') : VOTE_JSON;
  const formats = (bodies) => bodies.map((body) => body.response_format?.type);

  it('steps down to the prompt alone, and remembers that for one model for a week', async () => {
    const { ask, bodies, userPrompts, host, choice, clock } = await setUp({ reply: noFormats });
    await ask();
    await ask({ sample: 1 }, createModels(host));
    expect(formats(bodies())).toEqual(['json_schema', 'json_object', undefined, undefined]);
    expect(userPrompts()[2]).toMatch(SHAPED);

    await ask({ choice: { ...choice, model: 'gpt-4.1' } });
    clock.advance(7 * DAY_MS);
    await ask({ sample: 2 });
    expect(formats([bodies()[4], bodies()[7]])).toEqual(['json_schema', 'json_schema']);
  });

  it('streams from Groq once it has no schema to enforce', async () => {
    const { ask, bodies } = await setUp({
      provider: 'groq',
      reply: inTurn(httpError(400, 'This model does not take `json_schema`.'), VOTE_JSON),
    });
    await ask();
    expect(bodies()[1]).toMatchObject({ stream: true, response_format: { type: 'json_object' } });
  });

  it('learns nothing from a request that never worked', async () => {
    const rejected = httpError(400, 'No.');
    const { ask, bodies } = await setUp({ reply: inTurn(rejected, rejected, rejected, VOTE_JSON) });
    await expect(ask()).rejects.toMatchObject({ fault: 'refused' });
    await ask();
    expect(formats(bodies())).toEqual(['json_schema', 'json_object', undefined, 'json_schema']);
  });

  it.each(['temperature', 'stream_options', 'stream', 'max_tokens'])(
    'drops %s when a 400 names it',
    async (name) => {
      const { ask, askAbout, bodies } = await setUp({
        provider: 'custom',
        reply: (body) => (name in body ? httpError(400, `Unsupported parameter: '${name}'.`) : VOTE_JSON),
      });
      expect(await ask()).toEqual(VOTE);
      await askAbout('gold');
      expect(formats(bodies())).toEqual(['json_schema', 'json_schema', 'json_schema']);
      expect(bodies()[2].max_tokens ?? bodies()[2].max_completion_tokens).toBe(200);
    },
  );

  it('spells out the shape for a server that ignores the schema', async () => {
    const { ask, userPrompts } = await setUp({ provider: 'custom', reply: inTurn('Sell it.', VOTE_JSON) });
    await ask();
    await ask({ sample: 1 });
    expect(userPrompts()[2]).toMatch(SHAPED);
  });

  it.each([
    ['/v1', ''],
    ['/v1', '/v1/chat/completions/'],
    ['', ''],
    ['/proxy/v1', '/proxy'],
  ])('finds a service at "%s" from an address ending in "%s"', async (basePath, typed) => {
    const { ask, server, models } = await setUp({ basePath, reply });
    const choice = { provider: 'custom' as const, baseUrl: server.origin + typed, model: 'any' };
    await ask({ choice });
    const misses = server.otherRequests.length;
    expect(await ask({ choice, sample: 1 })).toEqual(VOTE);
    expect(server.otherRequests).toHaveLength(misses);
    expect(await models.list(choice)).toEqual(['stand-in']);
  });
});

describe('Settings', () => {
  it('lists models in order, under the names that a call takes', async () => {
    const { models, choice } = await setUp({ provider: 'gemini', models: ['models/b', 'models/a'] });
    expect(await models.list(choice)).toEqual(['a', 'b']);
  });

  it('tests a connection with a real call, and reports a fault without waiting', async () => {
    const { models, choice, server } = await setUp({ reply: inTurn('{"ready":true}', FAULTS.throttled(30)) });
    expect(await models.test(choice)).toEqual({ ok: true, message: 'gpt-4o-mini answered.' });
    expect(await models.test(choice)).toMatchObject({ ok: false, fault: 'throttled' });
    expect(await models.test({ ...choice, baseUrl: 'nonsense' })).toMatchObject({
      ok: false,
      fault: 'unreachable',
    });
    expect(server.requests).toHaveLength(2);
    expect(models.spending().rows).toMatchObject([{ calls: 1 }]);
  });

  it('offers the local servers that answer, and sends them no key', async () => {
    const { host, server } = await setUp({ models: ['small'], env: { ROSTRUM_API_KEY: 'general-secret' } });
    const fetch = async (address, init) => {
      const { port } = new URL(address);
      if (port === '1234') throw new TypeError('fetch failed');
      return port === '8080' ? Response.json({ app: 'something else' }) : host.fetch(address, init);
    };
    expect(await createModels({ ...host, fetch }).localServers()).toEqual([
      { provider: 'llamacpp', baseUrl: 'http://127.0.0.1:9931/v1', models: ['small'] },
      { provider: 'ollama', baseUrl: null, models: ['small'] },
    ]);
    expect(server.otherRequests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  });
});
