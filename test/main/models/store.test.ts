import { describe, expect, it, vi } from 'vitest';
import { createModels } from '../../../src/main/models';
import { LongWrites } from '../../../src/main/platform/long-writes';
import { FAULTS } from '../../support/model-server';
import { START, VOTE, VOTE_JSON, deferred, inTurn, setUp } from './harness';

const reply = () => VOTE_JSON;

describe('the reply store', () => {
  it('keeps the exact prompt, the reply, the usage, the cost and the duration', async () => {
    const { ask, models, clock } = await setUp({
      reply: () => {
        clock.advance(1500);
        return { text: VOTE_JSON, usage: { prompt_tokens: 1000, completion_tokens: 100 } };
      },
    });
    expect(await ask()).toEqual(VOTE);
    expect(models.exchanges('one')).toEqual([
      {
        atMs: START,
        provider: 'openai',
        model: 'gpt-4o-mini',
        seat: null,
        round: null,
        stage: 'first',
        system: 'Rules.',
        user: 'Vote.',
        reply: VOTE_JSON,
        valid: true,
        problem: null,
        fromStore: false,
        promptTokens: 1000,
        completionTokens: 100,
        costUsd: '0.00021',
        durationMs: 1500,
      },
    ]);
    expect(clock.pending).toBe(0);
  });

  it('waits for a long write that began while the reply was on its way', async () => {
    const [longWrites, write] = [new LongWrites(), deferred()];
    const { ask, host, models } = await setUp({
      reply() {
        void longWrites.begin(write.promise);
        return VOTE_JSON;
      },
    });
    const over = vi.spyOn(longWrites, 'over');
    const asked = ask({}, createModels({ ...host, longWrites }));
    await vi.waitFor(() => expect(over).toHaveBeenCalled(), 5000);
    expect(models.exchanges('one')).toEqual([]);
    write.resolve();
    expect(await asked).toEqual(VOTE);
    expect(models.exchanges('one')).toHaveLength(1);
  });

  it('answers an identical request of another session for nothing, and without a key', async () => {
    const { ask, models, server, host } = await setUp({ reply });
    await ask();
    expect(await ask({ sessionId: 'two' }, createModels({ ...host, env: {} }))).toEqual(VOTE);
    await ask({ sessionId: 'two' });
    expect(server.requests).toHaveLength(1);
    expect(models.usage('two')).toEqual({
      calls: 0,
      promptTokens: 0,
      completionTokens: 0,
      costUsd: 0,
      storedReplies: 1,
    });
    expect(models.exchanges('two')).toMatchObject([{ fromStore: true, costUsd: '0', reply: VOTE_JSON }]);
  });

  it("asks anew when fresh, but still reuses the session's own reply", async () => {
    const other = { action: 'BUY', reason: 'Cheap.' };
    const { ask, server } = await setUp({ reply: inTurn(VOTE_JSON, JSON.stringify(other)) });
    await ask();
    expect(await ask({ sessionId: 'two', fresh: true })).toEqual(other);
    expect(await ask({ sessionId: 'two', fresh: true })).toEqual(other);
    expect(await ask()).toEqual(VOTE);
    expect(server.requests).toHaveLength(2);
  });

  it('tells samples, models and prompts apart', async () => {
    const { ask, askAbout, server, choice } = await setUp({ reply });
    await ask();
    await ask({ sample: 1 });
    await ask({ choice: { ...choice, model: 'gpt-4.1' } });
    await askAbout('gold');
    expect(server.requests).toHaveLength(4);
  });

  it('pays once for identical requests made together', async () => {
    const { ask, server } = await setUp({ reply });
    expect(await Promise.all([ask(), ask({ sessionId: 'two' }), ask()])).toEqual([VOTE, VOTE, VOTE]);
    expect(server.requests).toHaveLength(1);
  });

  it('goes on with the repair when the first reply was already paid for', async () => {
    const { ask, models, host, userPrompts } = await setUp({
      reply: inTurn('{"action":"MAYBE"}', FAULTS.noCredit(), VOTE_JSON),
    });
    await expect(ask()).rejects.toMatchObject({ fault: 'no-credit' });
    expect(await ask({}, createModels(host))).toEqual(VOTE);
    expect(userPrompts()[2]).toBe(userPrompts()[1]);
    expect(models.exchanges('one').map(({ stage, valid }) => [stage, valid])).toEqual([
      ['first', false],
      ['repair', true],
    ]);
  });

  it('starts over after a failed repair, and offers no faulty reply to others', async () => {
    const { ask, userPrompts } = await setUp({ reply: inTurn('{}', '{}', '{}', '{}', VOTE_JSON) });
    await expect(ask()).rejects.toMatchObject({ fault: 'invalid-reply' });
    await expect(ask({ sessionId: 'two' })).rejects.toMatchObject({ fault: 'invalid-reply' });
    expect(await ask()).toEqual(VOTE);
    expect([userPrompts()[2], userPrompts()[4]]).toEqual(['Vote.', 'Vote.']);
  });

  it('asks only for the 3 openings of 8 that a stop interrupted', async () => {
    const never = deferred<string>();
    const { askAbout, server, models } = await setUp({
      reply: (_body, index) => (index >= 5 && index < 8 ? never.promise : VOTE_JSON),
    });
    const openings = (changes = {}) => Array.from({ length: 8 }, (_, seat) => askAbout(seat, changes));
    const stop = new AbortController();
    const stopped = Promise.allSettled(openings({ signal: stop.signal }));
    await expect.poll(() => [models.usage('one').calls, server.requests.length]).toEqual([5, 8]);
    stop.abort();
    await stopped;
    await Promise.all(openings());
    expect(server.requests).toHaveLength(11);
  });
});
