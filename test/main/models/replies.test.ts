import { describe, expect, it } from 'vitest';
import { judge } from '../../../src/main/models/replies/judge';
import { httpError } from '../../support/model-server';
import { VOTE, VOTE_JSON, inTurn, setUp } from './harness';

const DRAFT = '{"action":"BUY","reason":"A draft."}';

describe('reading a reply', () => {
  it.each([
    ['a fence', `\`\`\`json\n${VOTE_JSON}\n\`\`\``],
    ['text around it', `Here's my {considered} vote:\n${VOTE_JSON}\nHope that's useful {really}.`],
    ['think tags', `<think>Perhaps ${DRAFT} or {"</think>\n${VOTE_JSON}`],
    ['only a closing think tag', `Perhaps ${DRAFT}\n</think>${VOTE_JSON}`],
    ['an example first', `Like ${DRAFT}, so: ${VOTE_JSON}`],
    ['a trailing comma', VOTE_JSON.replace('}', ',}')],
    ['single quotes and bare names', `{action: 'SELL', reason: '${VOTE.reason}'}`],
    ['a list around it', `[${VOTE_JSON}]`],
  ])('finds the answer despite %s', async (_case, text) => {
    const { ask, server } = await setUp({ reply: () => text, chunkSize: 3 });
    expect(await ask()).toEqual(VOTE);
    expect(server.requests).toHaveLength(1);
  });

  it('leaves a tag or a brace inside the answer alone', async () => {
    const vote = { action: 'HOLD', reason: `A headline said </think>${DRAFT} and 만 }` };
    const { ask } = await setUp({ reply: () => JSON.stringify(vote) });
    expect(await ask()).toEqual(vote);
  });

  it('accepts no part of a reply as the whole, whatever the server says of its end', () => {
    const whole = JSON.stringify({ points: [{ text: 'Up } "5%".' }, { text: 'Down.' }], score: 85 });
    for (let length = 0; length <= whole.length; length++) {
      for (const ending of ['stop', 'length'] as const) {
        const { valid } = judge({ text: whole.slice(0, length), ending }, (json) => json);
        expect(valid).toBe(length === whole.length);
      }
    }
  });

  it('streams the answer without the reasoning', async () => {
    const { ask, progress } = await setUp({
      reply: () => ({ reasoning: 'Hmm.', text: `<think>${DRAFT}</think>\`\`\`json\n${VOTE_JSON}\`\`\`` }),
      chunkSize: 5,
    });
    await ask();
    const [sent, thinking, ...texts] = progress;
    expect([sent.kind, thinking.kind]).toEqual(['sent', 'thinking']);
    expect(texts.length).toBeGreaterThan(5);
    expect(texts.filter(({ text }) => !VOTE_JSON.startsWith(text))).toEqual([]);
    expect(texts.at(-1).text).toBe(VOTE_JSON);
  });
});

describe('repair', () => {
  it('tells the model what to mend, after the same prompt', async () => {
    const { ask, userPrompts } = await setUp({ reply: inTurn('{"action":"None"}', VOTE_JSON) });
    expect(await ask()).toEqual(VOTE);
    expect(userPrompts()[1]).toMatch(/^Vote\.\n\n.*\{"action":"None"\}.*must be BUY, HOLD or SELL/s);
  });

  it.each(['', 'I would sell.', '{"action":"SELL","reason":"It is'])(
    'fails visibly on "%s" twice',
    async (text) => {
      const { ask, models } = await setUp({ reply: () => text });
      await expect(ask()).rejects.toMatchObject({ fault: 'invalid-reply' });
      expect(models.exchanges('one')).toMatchObject([
        { valid: false, reply: text },
        { valid: false, reply: text },
      ]);
    },
  );

  it('gives a cut-off reply more room once', async () => {
    const { ask, bodies } = await setUp({
      reply: () => ({ text: VOTE_JSON.slice(0, -2), finish: 'length' }),
    });
    await expect(ask()).rejects.toMatchObject({ fault: 'cut-off' });
    expect(bodies().map((body) => body.max_completion_tokens)).toEqual([200, 400]);
  });

  it('repairs a reply that Groq rejected itself', async () => {
    const rejected = httpError(400, 'Bad JSON.', {
      code: 'json_validate_failed',
      failed_generation: '{"a":1}',
    });
    const { ask, models } = await setUp({ provider: 'groq', reply: inTurn(rejected, VOTE_JSON) });
    expect(await ask()).toEqual(VOTE);
    expect(models.exchanges('one')).toMatchObject([{ reply: '{"a":1}', valid: false }, { stage: 'repair' }]);
  });

  it('ends a reply that ignores the length limit', async () => {
    const { ask } = await setUp({
      reply: () => ({ text: `{"a":"${'b'.repeat(9000)}`, breaks: 'stall' }),
      chunkSize: 500,
    });
    await expect(ask({ maxOutputTokens: 20 })).rejects.toMatchObject({ fault: 'cut-off' });
  });
});

describe('a model that reasons', () => {
  it.each([
    ['in a field', { reasoning: 'Let me see.' }],
    ['in tags', { text: `<think>Perhaps ${DRAFT}` }],
    ['out of sight', { text: '' }],
  ])('gets more room after spending its budget %s, and keeps it', async (_case, spent) => {
    const { ask, askAbout, bodies } = await setUp({
      provider: 'llamacpp',
      reply: inTurn({ ...spent, finish: 'length' }, VOTE_JSON),
    });
    expect(await ask()).toEqual(VOTE);
    await askAbout('gold');
    expect(bodies().map((body) => body.max_tokens)).toEqual([200, 2248, 2248]);
  });

  it.each([
    ['output limit', httpError(400, 'max_tokens must be at most 5000.')],
    ['context', httpError(400, 'That passes the maximum context length.')],
  ])('gets no more room than its %s allows, and is not asked without end', async (_case, tooMuch) => {
    const { ask, bodies } = await setUp({
      provider: 'custom',
      reply: (body) => (body.max_tokens > 5000 ? tooMuch : { reasoning: 'Hm.', finish: 'length' }),
    });
    await expect(ask()).rejects.toMatchObject({ fault: 'cut-off' });
    expect(bodies().map((body) => body.max_tokens)).toEqual([200, 8392, 4296]);
  });

  it('starts with room when known to reason, and fails once the most is spent', async () => {
    const { ask, bodies } = await setUp({
      model: 'gpt-5-mini',
      reply: () => ({ text: '', finish: 'length' }),
    });
    await expect(ask()).rejects.toThrow(/reasoning/);
    expect(bodies().map((body) => body.max_completion_tokens)).toEqual([2248, 8392]);
    expect(bodies()[0]).toMatchObject({ reasoning_effort: 'low' });
    expect(bodies()[0]).not.toHaveProperty('temperature');
  });
});
