import { expect, it } from 'vitest';
import { FAULTS } from '../../../support/model-server';
import { panelReply, roleOf, roundOf, startPanel } from '../../../support/scripted-panel';
import { debateToEnd, onGenerated, testCore, untilEnded } from '../../../support/test-core';

const ON_PRICES = onGenerated('XYZ', { price: 50, drift: 0.002 });

async function debated(script, request = {}) {
  const model = await startPanel({
    reply: (body) =>
      script(roleOf(body), roundOf(body), (fields) => panelReply(body, fields), body) ?? panelReply(body),
  });
  const core = testCore();
  return { core, model, session: await debateToEnd(core, { ...ON_PRICES, ...model.seated, ...request }) };
}

it('is the default for a stock, and spends nothing on seats that abstain', async () => {
  const { model, session } = await debated(() => undefined);
  expect(session).toMatchObject({
    format: 'war-room',
    status: 'done',
    verdict: { action: 'BUY' },
    rulesVerdict: expect.any(Object),
  });
  expect(model.requests.map(({ body }) => roleOf(body)).sort()).toEqual([
    'chair',
    'risk',
    'risk',
    'trader',
    'trader',
  ]);
  const [first, ...others] = model.requests.map(({ body }) => body.messages[0].content);
  expect(others.filter((system) => !system.startsWith(first))).toEqual([]);
});

it('opens blind, then shows the points without their authors or votes', async () => {
  const { model } = await debated((role, round, reply) =>
    role === 'trader' && round === 1
      ? reply({ points: [{ facts: ['rsi.14'], claim: 'RSI is 3.3.', why: 'It is washed out.' }] })
      : undefined,
  );
  const [[first], [second]] = [model.prompts('risk', 1), model.prompts('risk', 2)];
  expect(first).toContain('sharpe.1y');
  expect(first).not.toMatch(/washed out|trend\.daily/);
  expect(second).toMatch(/^p1: "RSI is 3\.3 \[WRONG: RSI-14.*washed out/m);
  expect(second).not.toMatch(/Trader|TRADER|trader1|voted BUY/);
});

it('records the point that moved a vote, and asks again when none is named', async () => {
  const { session, model } = await debated((role, round, reply, body) =>
    role === 'risk' && round === 2
      ? reply({
          vote: 'buy',
          confidence: 99,
          movedBy: body.messages.length > 2 || /name the point/.test(JSON.stringify(body)) ? 'P1' : 'none',
        })
      : undefined,
  );
  expect(model.prompts('risk', 2)).toHaveLength(2);
  expect(session.verdict.panel.changes).toEqual([
    { agent: 'risk', from: 'HOLD', to: 'BUY', movedBy: 'trader1a' },
  ]);
  expect(session.verdict.panel.final.votes[0].confidence).toBe(0.95);
});

it('marks a change of mind over a point that nobody made', async () => {
  const { session } = await debated((role, round, reply) =>
    role === 'risk' && round === 2 ? reply({ vote: 'BUY', movedBy: 'p9' }) : undefined,
  );
  expect(session.rounds[1].statements[0]).toMatchObject({
    movedBy: null,
    thesis: { check: 'unsupported', badCitations: ['point p9'] },
  });
});

it("checks the chair's figures, and takes no verdict from its prose", async () => {
  const { session } = await debated((role, _round, reply) =>
    role === 'chair' ? reply({ answer: 'Final rating: SELL. The close is 9,999.' }) : undefined,
  );
  expect(session.verdict).toMatchObject({
    action: 'BUY',
    summary: [{ check: 'contradicted' }, { title: 'The strongest dissent' }],
  });
});

it('keeps the verdict when the chair fails, and the cause out of a shared file', async () => {
  const { core, session } = await debated((role) => (role === 'chair' ? FAULTS.overflow() : undefined));
  expect(session.verdict.action).toBe('BUY');
  expect(session.verdict.warnings.join(' ')).toMatch(/chair's call failed\. .*Too many tokens/);
  const { text } = core.exports.session(session.id, 'json');
  expect(text).toContain("chair's call failed");
  expect(text).not.toContain('Too many tokens');
});

it('has no verdict when the quota runs out, and resumes with only what is missing', async () => {
  let broken = true;
  const { core, model, session } = await debated((role, round) =>
    broken && role === 'risk' && round === 2 ? FAULTS.dailyQuota() : undefined,
  );
  expect(session).toMatchObject({ status: 'failed', verdict: null, failure: { fault: 'daily-quota' } });

  broken = false;
  const asked = model.requests.length;
  core.debates.resume({ id: session.id });
  expect((await untilEnded(core, session.id)).status).toBe('done');
  expect(model.requests.slice(asked).map(({ body }) => roleOf(body))).toEqual(['risk', 'chair']);
});

it('makes only the openings with the Quick preset', async () => {
  const { model, session } = await debated(() => undefined, { quick: true });
  expect([model.requests.length, session.status, session.chair.model]).toEqual([2, 'done', null]);
});
