import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hasTestData, testData } from '../../support/test-data';
import { VOTE, VOTE_JSON, inTurn, setUp } from './harness';

const recording = (name, status = 200) => ({
  status,
  body: readFileSync(testData('replies', 'llm', name), 'utf8'),
  headers: { 'content-type': name.endsWith('.sse') ? 'text/event-stream' : 'application/json' },
});

describe.skipIf(!hasTestData)('recorded replies', () => {
  it.each([
    ['groq', 'groq-json-schema.json', 'Mexico City', 178, 94],
    ['custom', 'ollama-json-schema.json', 'Paris', 136, 15],
  ])(
    'reads the answer of %s in %s, apart from its reasoning',
    async (provider, name, city, promptTokens, completionTokens) => {
      const { ask, models } = await setUp({ provider, reply: () => recording(name) });
      expect(await ask({ read: (json) => json.city })).toBe(city);
      expect(models.usage('one')).toMatchObject({ calls: 1, promptTokens, completionTokens });
    },
  );

  it.each([
    ['openai', 'openai-stream.sse', /^The capital.*London\.$/, 78, 9],
    ['deepseek', 'deepseek-reasoning-stream.sse', /^Hello.{0,50}today\?$/, 6, 212],
  ])(
    'stores the prose that %s streams in %s, and asks for a repair',
    async (provider, name, text, promptTokens, completionTokens) => {
      const { ask, models } = await setUp({ provider, reply: inTurn(recording(name), VOTE_JSON) });
      expect(await ask()).toEqual(VOTE);
      expect(models.exchanges('one')[0]).toMatchObject({
        valid: false,
        reply: expect.stringMatching(text),
        promptTokens,
        completionTokens,
      });
    },
  );

  it("discards Groq's stream that ends in an error", async () => {
    const { ask, models } = await setUp({
      provider: 'groq',
      reply: () => recording('groq-midstream-error.sse'),
    });
    await expect(ask()).rejects.toMatchObject({
      fault: 'server-error',
      message: expect.stringContaining('Tool call'),
    });
    expect(models.exchanges('one')).toEqual([]);
    expect(models.usage('one').completionTokens).toBeGreaterThan(0);
  });

  it("takes OpenRouter's error after its reasoning for a spent budget, at the reported cost", async () => {
    const { ask, models, bodies } = await setUp({
      provider: 'openrouter',
      reply: inTurn(recording('openrouter-midstream-error.sse'), VOTE_JSON),
    });
    expect(await ask()).toEqual(VOTE);
    expect(bodies().map((body) => body.max_tokens)).toEqual([200, 8392]);
    expect(models.exchanges('one')[0]).toMatchObject({
      valid: false,
      reply: '',
      promptTokens: 43,
      costUsd: '0',
    });
  });

  it("waits out OpenRouter's 429, then gives the upstream reason", async () => {
    const { ask, waits } = await setUp({
      provider: 'openrouter',
      reply: () => recording('openrouter-429.json', 429),
    });
    await expect(ask()).rejects.toMatchObject({
      fault: 'throttled',
      message: expect.stringContaining('upstream'),
    });
    expect(waits()).toHaveLength(8);
  });
});
