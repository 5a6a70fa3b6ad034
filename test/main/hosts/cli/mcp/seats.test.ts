import { expect, it } from 'vitest';
import { panelReply, startPanel } from '../../../../support/scripted-panel';
import { SAMPLE, connect } from './support';

/** Plays an assistant: it keeps the system prompts that it is sent, and answers each turn from its prompts. */
function assistantOn(call) {
  const systems = new Map<string, string>();
  const sent = { systems: [], turns: [] };
  function take({ systemPrompts, turns }) {
    for (const { id, continues, text } of systemPrompts)
      systems.set(id, (systems.get(continues) ?? '') + text);
    sent.systems.push(...systemPrompts);
    sent.turns.push(...turns);
    return turns;
  }
  const replyTo = ({ systemPrompt, prompt }, fields = {}) =>
    JSON.parse(
      panelReply({ messages: [{ content: systems.get(systemPrompt) }, { content: prompt }] }, fields),
    );
  async function finish(from) {
    let answer = from;
    const queue = [...take(answer)];
    for (const turn of queue) {
      answer = await call('hand_in_turn', { id: from.id, turn: turn.turn, reply: replyTo(turn) });
      expect(answer.problem).toBeUndefined();
      queue.push(...take(answer));
    }
    return answer;
  }
  return { systems, sent, take, replyTo, finish };
}

it('lets an assistant take every seat, and stores and scores it as a model that costs nothing', async () => {
  const { call, cli } = await connect();
  const assistant = assistantOn(call);
  cli.prices({ drift: 0.004, noise: 0.01 });
  const question = 'Should I trim before earnings?';
  const asked = { symbol: 'ACME', pricesFile: 'prices.csv', asOf: '2023-12-01', format: 'bull-bear' };
  const opening = await call('take_seats', { ...asked, question, rounds: 2, model: 'clever-1' });
  expect(opening.turns.map(({ seat }) => seat)).toEqual(['bull', 'bear']);
  expect(opening.turns[0].replySchema.required).toContain('thesis');

  const { status, result } = await assistant.finish(opening);
  expect(status).toBe('done');
  expect(result).toMatchObject({ models: ['assistant:clever-1'], usage: { costUsd: 0 } });
  expect(result.usage.calls).toBe(assistant.sent.turns.length);
  const texts = assistant.sent.systems.map(({ text }) => text);
  expect(new Set(texts).size).toBe(texts.length);
  expect(texts.length).toBeLessThan(assistant.sent.turns.length);

  const session = await cli.json('sessions', 'show', opening.id);
  expect(session.dossier.question).toBe(question);
  expect(session.rounds[0].statements[0]).toMatchObject({
    model: 'assistant:clever-1',
    points: [{ check: 'verified' }],
  });
  const stored = JSON.stringify(await cli.json('sessions', 'prompts', opening.id));
  for (const text of [
    opening.turns[0].prompt,
    opening.systemPrompts[0].text,
    'has the better of these facts',
  ])
    expect(stored).toContain(JSON.stringify(text).slice(1, -1));
  expect((await cli.json('record')).calls).toMatchObject([{ sessionId: opening.id, record: 'model-replay' }]);
  expect(await cli.json('spending')).toMatchObject({ todayUsd: '0', todayTokens: 0 });
});

it('shares a debate with a model, takes a mended reply, and loses the turn after three faulty ones', async () => {
  const panel = await startPanel();
  const { call, refusal } = await connect({ flags: panel.flags });
  const assistant = assistantOn(call);
  expect(await refusal('take_seats', { ...SAMPLE, seats: ['trader'] })).toContain('bull, bear');
  const opening = await call('take_seats', { ...SAMPLE, seats: ['bear', 'juror-risk'], rounds: 1 });
  const [{ id }, [bear]] = [opening, assistant.take(opening)];
  expect(opening.turns).toHaveLength(1);

  const faulty = await call('hand_in_turn', { id, turn: bear.turn, reply: 'I would rather not.' });
  expect(faulty).toMatchObject({ problem: 'The reply held no JSON object.', triesLeft: 2 });
  expect(faulty).toMatchObject({ turns: [], systemPrompts: [], stillWaiting: [bear.turn] });
  const points = [{ facts: ['price.close'], claim: 'The last close is 9,999.', why: 'It is dear.' }];
  const next = await call('hand_in_turn', {
    id,
    turn: bear.turn,
    reply: assistant.replyTo(bear, { points }),
  });
  expect(await refusal('hand_in_turn', { id, turn: bear.turn, reply: {} })).toContain('is waiting');

  const juror = { id, turn: next.turns[0].turn, reply: {} };
  await call('hand_in_turn', juror);
  await call('hand_in_turn', juror);
  expect(await call('hand_in_turn', juror)).toMatchObject({ triesLeft: 0, status: 'done' });
  const { full } = await call('show_session', { id, detail: 'full' });
  expect(full.rounds[0].statements).toMatchObject([
    { model: 'stand-in' },
    { model: 'assistant:test', points: [{ check: 'contradicted' }] },
  ]);
  expect(full.jury.find(({ agent }) => agent === 'juror-risk').status).toBe('failed');
});

it('has a whole war room wait at once, and takes its replies side by side', async () => {
  const { call } = await connect();
  const assistant = assistantOn(call);
  const opening = await call('take_seats', { ...SAMPLE, format: 'war-room' });
  expect(opening.turns.length).toBeGreaterThan(1);
  const answers = await Promise.all(
    assistant
      .take(opening)
      .map((turn) =>
        call('hand_in_turn', { id: opening.id, turn: turn.turn, reply: assistant.replyTo(turn) }),
      ),
  );
  const [next, ...others] = answers.filter(({ turns }) => turns.length > 0);
  expect(others).toEqual([]);
  expect((await assistant.finish(next)).status).toBe('done');
});

it('lets an assistant research with tools, and sends only what a longer system prompt adds', async () => {
  const { call } = await connect();
  const assistant = assistantOn(call);
  const asked = { ...SAMPLE, depth: 'deep', rounds: 1, seats: ['researcher', 'chair'] };
  const { id, turns } = await call('take_seats', asked);
  expect(turns.map(({ seat }) => seat)).toEqual([
    'researcher-outlook',
    'researcher-risks',
    'researcher-price',
  ]);
  const { result } = await assistant.finish(await call('get_turns', { id }));
  expect(result.memo.answer).toContain('The room leans one way.');
  expect(assistant.sent.systems.map(({ continues }) => continues)).toEqual([undefined, 'system-1']);
  const { full } = await call('show_session', { id, detail: 'full' });
  expect(full.research.flatMap(({ lookups = [] }) => lookups)).not.toEqual([]);
  expect(full.research.filter(({ status }) => status === 'reported')).toHaveLength(3);
});

it('stops when the assistant leaves, and goes on only with it or with other voices', async () => {
  const { call, cli, client } = await connect();
  const first = assistantOn(call);
  const [opening, other] = [
    await call('take_seats', { ...SAMPLE, rounds: 1 }),
    await call('take_seats', SAMPLE),
  ];
  const [{ id }, [bull]] = [opening, first.take(opening)];
  await call('hand_in_turn', { id, turn: bull.turn, reply: first.replyTo(bull) });
  await client.close();
  expect((await cli.json('sessions', 'show', id)).status).toBe('stopped');
  expect(await cli.run('sessions', 'resume', id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('taken by an assistant'),
  });
  expect((await cli.json('sessions', 'resume', other.id, '--model', 'rules')).status).toBe('done');

  const back = await connect({ cli });
  const resumed = await back.call('get_turns', { id });
  expect(resumed.turns.map(({ seat }) => seat)).toEqual(['bear']);
  const again = await back.call('get_turns', { id });
  expect(again).toEqual(resumed);
  expect((await assistantOn(back.call).finish(again)).status).toBe('done');
  expect((await cli.run('sessions', 'ask', id, 'Why?')).code).toBe(0);
});
