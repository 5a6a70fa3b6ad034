import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { httpError } from '../../support/model-server';
import { VOTE_JSON, inTurn, serve, setUp } from './harness';

const reply = () => VOTE_JSON;
const at = (provider, baseUrl = null) => ({ provider, baseUrl, model: 'any' });
const sent = (server) => server.requests.map(({ headers }) => headers.authorization?.replace('Bearer ', ''));

describe('which key is sent', () => {
  it('prefers a saved key to the environment, until it is forgotten', async () => {
    const { ask, models, choice, server } = await setUp({ reply, env: { OPENAI_API_KEY: 'from-env' } });
    await models.setKey(choice, ' saved-key\n');
    expect(await models.keySource(choice)).toBe('saved');
    await ask();
    await models.setKey(choice, null);
    expect(await models.keySource(choice)).toBe('environment');
    await ask({ sample: 1 });
    expect(sent(server)).toEqual(['saved-key', 'from-env']);
  });

  it("keeps a provider's keys from every other address", async () => {
    const { ask, models, choice, server } = await setUp({ reply });
    await models.setKey(choice, 'saved-key');
    const others = [
      at('custom', server.url),
      at('openai', `${server.origin}/v1`),
      at('ollama'),
      at('llamacpp'),
    ];
    for (const [sample, other] of others.entries()) {
      expect(await models.keySource(other)).toBe('none');
      await ask({ choice: other, sample });
    }
    expect(sent(server)).toEqual([undefined, undefined, undefined, undefined]);
  });

  it('names the variable to set, and sends nothing without it', async () => {
    const { ask, addresses } = await setUp({ provider: 'groq', env: {} });
    await expect(ask()).rejects.toMatchObject({
      fault: 'bad-key',
      message: expect.stringContaining('GROQ_API_KEY'),
    });
    expect(addresses).toEqual([]);
  });

  it("takes none of the openai package's defaults from the environment", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const { ask, server } = await setUp({ provider: 'custom', reply });
    for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID'])
      vi.stubEnv(`OPENAI_${name}`, 'ambient');
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Token: ambient');
    vi.stubEnv('OPENAI_BASE_URL', `${server.origin}/ambient`);
    await ask();
    expect(JSON.stringify([server.requests, server.otherRequests])).not.toContain('ambient');
  });

  it('follows no redirect', async () => {
    const elsewhere = await serve({ reply });
    const { ask } = await setUp({
      reply: () => ({ status: 307, headers: { location: `${elsewhere.url}/chat/completions` } }),
    });
    await expect(ask()).rejects.toThrow(/redirects/);
    expect(elsewhere.requests).toEqual([]);
  });
});

describe('ROSTRUM_API_KEY', () => {
  const env = { ROSTRUM_API_KEY: 'general', GROQ_API_KEY: 'groq-key' };

  it('goes to the first address without a key of its own, and no other', async () => {
    const { ask, server, models } = await setUp({ reply, env });
    await expect(models.list(at('deepseek'))).rejects.toMatchObject({ fault: 'bad-key' });
    const panel = [at('groq'), at('llamacpp'), at('custom', server.url)];
    for (const choice of panel) await ask({ choice, panel });
    await expect(ask()).rejects.toMatchObject({ fault: 'bad-key' });
    expect(sent(server)).toEqual(['groq-key', undefined, 'general']);
    expect(await models.keySource(at('openai'))).toBe('none');
  });

  it('goes to none of a panel where it could be meant for several', async () => {
    const { ask, addresses } = await setUp({ reply, env });
    const panel = [at('openai'), at('deepseek')];
    for (const choice of panel)
      await expect(ask({ choice, panel })).rejects.toMatchObject({ fault: 'bad-key' });
    expect(addresses).toEqual([]);
  });

  it.each(['llamacpp', 'http://127.0.0.1:8080'])(
    'goes only where ROSTRUM_API_KEY_FOR=%s says',
    async (owner) => {
      const { ask, server } = await setUp({ reply, env: { ...env, ROSTRUM_API_KEY_FOR: owner } });
      for (const choice of [at('custom', server.url), at('llamacpp')]) await ask({ choice });
      expect(sent(server)).toEqual([undefined, 'general']);
    },
  );
});

describe('a key that the server repeats', () => {
  const key = 'sk-very/secret+0123456789';

  it.each([
    httpError(401, `Incorrect key: ${key}`),
    httpError(500, `${'x'.repeat(185)} ${key}`),
    { status: 400, body: `Bad header Bearer ${encodeURIComponent(key)}` },
    { text: '{', breaks: { error: { message: key } } },
    { text: key, finish: 'content_filter' },
    `{"action": "${key}"}`,
  ])('reaches neither the error nor the database (case %#)', async (script) => {
    const { ask, host, progress } = await setUp({
      reply: inTurn(script),
      env: { OPENAI_API_KEY: key },
      chunkSize: 99,
    });
    const error = await ask({
      read: (json) => {
        throw new Error(`${json.action} is wrong.`);
      },
    }).catch((caught) => caught);
    expect(error).toHaveProperty('fault');
    expect(
      inspect([error, progress], { depth: null }) + host.database.serialize().toString('latin1'),
    ).not.toContain('sk-very');
  });

  it('refuses a key that cannot be a header, without showing it', async () => {
    const { ask, models, choice } = await setUp({ env: { OPENAI_API_KEY: 'sk-very\nsecret' } });
    await expect(ask()).rejects.toThrow('The API key holds a space or an unusual character; copy it again.');
    await expect(models.setKey(choice, 'sk-very secret')).rejects.toMatchObject({ kind: 'bad-input' });
  });
});
