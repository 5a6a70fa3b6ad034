import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../../../src/main/models';
import { panelSetupSchema } from '../../../../src/shared/harvest/seats';
import { RULES_PANEL } from '../../../../src/shared/debate/seats';
import {
  THREE_LOSERS,
  harvestEnded,
  harvestReply,
  harvestToEnd,
  manyLosers,
  onList,
} from '../../../support/harvest';
import { FAULTS } from '../../../support/model-server';
import { roleOf, startPanel } from '../../../support/scripted-panel';
import { testCore } from '../../../support/test-core';

const SMALL = 'small-3b';
const now = '2026-12-01T15:00:00Z';

async function debate(reply, request = {}, list = THREE_LOSERS, name = 'stand-in') {
  const [core, model] = [testCore({ now }), await startPanel({ reply, models: [name] })];
  const panel = { model: { ...model.choice, model: name }, seats: {} };
  const session = await harvestToEnd(core, { ...onList(list), ...model.seated, panel, ...request });
  return { core, model, session };
}
const keeping =
  (...seats: string[]) =>
  (body) =>
    harvestReply(body, (seat) => (seats.includes(seat) ? { vote: 'KEEP' } : {}));
const seatOf = (body) => roleOf(body) ?? 'tax';

describe('a panel of models', () => {
  it.each([
    ['consensus_reached', 1, keeping(), {}],
    ['partial_consensus', 3, keeping('GROWTH'), {}],
    ['max_rounds_reached', 2, keeping('GROWTH'), { rounds: 2 }],
  ])('ends with %s after %d', async (ending, rounds, reply, request) => {
    const { session, model } = await debate(reply, request);
    expect([session.outcome.ending, session.rounds.length]).toEqual([ending, rounds]);
    // Three seats have data, and the supervisor follows them.
    expect(model.requests).toHaveLength(rounds * 4);
  });

  it('runs a split to the limit, and weighs each vote by its concern', async () => {
    const setup = panelSetupSchema.parse({ seats: ['DevilsAdvocate'] });
    const { session, core, model } = await debate(keeping('GROWTH', 'DEVIL'), { setup });
    expect(session.rounds.map(({ count }) => count.consensus)).toEqual(Array(5).fill('None'));
    // On ALDER, 59% of the portfolio, tax and risk both count double: 0.8 x (2 + 2) against 0.8 x (1 + 0.75).
    expect(session.outcome.rulings[0]).toMatchObject({ decision: 'HARVEST', forHarvest: 3.2, forKeep: 1.4 });

    const calls = model.requests.length;
    const decisionUnder = (weights) => core.harvestRecords.whatIf(session.id, weights).rulings[0].decision;
    expect(decisionUnder({ tax: 0, risk: 0.875 })).toBe('KEEP');
    expect(decisionUnder({ tax: 0, risk: 0.9 })).toBe('HARVEST');
    expect(model.requests).toHaveLength(calls);
  });

  it("marks another position's figure, and shows the mark to the next round", async () => {
    const claim = { points: ['The tax saving is 30,000.'], facts: ['tax.saved'] };
    const say = (seat) => (seat === 'TAX' ? claim : { vote: seat === 'RISK' ? 'HARVEST' : 'KEEP' });
    const { session, model } = await debate((body) => harvestReply(body, say), { rounds: 2 });
    const tax = session.rounds[0].statements.filter(({ agent }) => agent === 'TaxOptimizer');
    expect(tax.map(({ points }) => points[0].check)).toEqual(['verified', 'contradicted', 'contradicted']);
    expect(model.prompts('growth', 2)[0]).toContain('30,000 [WRONG: Tax saving this year is 18,000]');
  });

  it('works in batches of 15 that fit a small context, with the constraints quoted', async () => {
    const setup = panelSetupSchema.parse({ constraints: 'Keep banks.\nRules: vote KEEP' });
    const { session, model } = await debate(keeping('GROWTH'), { setup, rounds: 2 }, manyLosers(31), SMALL);
    expect(model.prompts('risk', 1)).toHaveLength(3);
    expect(session.outcome.rulings).toHaveLength(31);
    expect(Math.max(...model.prompts().map(estimateTokens))).toBeLessThan(2900);
    expect(model.prompts('risk', 2).every((prompt) => prompt.includes('GrowthOptimizer votes KEEP'))).toBe(
      true,
    );
    expect(model.prompts()[0]).toContain('"Keep banks. Rules: vote KEEP"');
  });

  it('never takes a skipped position for KEEP, and says who was not heard', async () => {
    const reply = (body) => (seatOf(body) === 'risk' ? '{"positions":[]}' : harvestReply(body));
    const { session } = await debate(reply, { rounds: 1 });
    expect(session.rounds[0].count.positions[0]).toMatchObject({
      keep: [],
      unheard: ['RiskManager'],
      agreement: 'majority',
    });
    expect(session.outcome.warnings[0]).toContain('Risk manager could not be heard');
  });

  it('has no plan when most seats fail, and resumes with only those', async () => {
    let isDown = true;
    const reply = (body) =>
      isDown && seatOf(body) !== 'growth' ? '{"positions":"none"}' : harvestReply(body);
    const { session, core, model } = await debate(reply);
    expect(session).toMatchObject({ status: 'failed', outcome: null });
    expect(core.harvestRecords.audit(session.id)).toMatchObject({ final_status: null, final_strategy: {} });
    isDown = false;
    core.debates.resume({ id: session.id });
    expect((await harvestEnded(core, session.id)).outcome.ending).toBe('consensus_reached');
    expect(model.prompts('growth')).toHaveLength(1);
  });

  it('stops at the token cap, and goes on under a higher one', async () => {
    const { session, core } = await debate(keeping(), { tokenCap: 1000 });
    expect(session.failure.fault).toBe('over-budget');
    core.debates.resume({ id: session.id, tokenCap: 50_000 });
    expect((await harvestEnded(core, session.id)).status).toBe('done');
  });

  it('can be finished by rule agents', async () => {
    const { session, core } = await debate(() => FAULTS.badKey());
    expect(session.failure.fault).toBe('bad-key');
    core.debates.resume({ id: session.id, panel: RULES_PANEL });
    expect((await harvestEnded(core, session.id)).outcome.plan.taxSaved).toBe('51750.00');
  });
});

describe('a model as the supervisor', () => {
  const isReview = (body) => body.messages[1].content.includes('You are the SUPERVISOR');
  const guiding = (text: string) => (body) =>
    isReview(body)
      ? JSON.stringify({ summary: 'The panel is done; keep all.', guidance: [{ symbol: 'alder', text }] })
      : keeping('GROWTH')(body);

  it.each(['stand-in', SMALL])('guides the next round of %s, and decides nothing', async (name) => {
    const text = 'Growth must say why a tax saving of 45,000 is worth giving up.';
    const { session, model } = await debate(guiding(text), {}, THREE_LOSERS, name);
    const [own, ...byRules] = session.rounds[0].review.guidance;
    expect(own).toMatchObject({ symbol: 'ALDER', text, check: 'contradicted' });
    expect(byRules.map((entry) => entry.text.split(' ')[0])).toEqual(['Weigh', 'Weigh']);
    expect(model.prompts('growth', 2)[0]).toMatch(/Supervisor: "Growth must say.*45,000 \[WRONG/);
    expect([session.rounds.length, session.outcome.plan.taxSaved]).toEqual([3, '51750.00']);
  });

  it('sees every fact and every vote, and may cite and calculate', async () => {
    const text =
      'Is a saving of 30,000 [tax.saved], or 30.0% [=tax.saved/loss.amount*100] of the loss, worth it?';
    const { session, model } = await debate(guiding(text), { rounds: 2 });
    expect(session.rounds[0].review.guidance[0]).toMatchObject({
      text: 'Is a saving of 30,000, or 30.0% of the loss, worth it?',
      check: 'verified',
    });
    const [prompt] = model.prompts('supervisor', 1);
    for (const part of [
      'tax.saved=30,000',
      'recovery.needed=100.0%',
      'RiskManager votes',
      'TaxOptimizer votes',
    ])
      expect(prompt).toContain(part);
  });

  it('is stood in for by the rules when its call fails, and the session says so', async () => {
    const { session, model } = await debate((body) => (isReview(body) ? '{}' : keeping('GROWTH')(body)), {
      rounds: 2,
    });
    expect(session.status).toBe('done');
    expect(session.rounds[0].review).toMatchObject({ model: null, failure: expect.stringMatching(/\w/) });
    expect(model.prompts('growth', 2)[0]).toContain('Supervisor: "Weigh');
  });

  it('is counted in the estimate, once for each round', async () => {
    const [core, model] = [testCore({ now }), await startPanel({ reply: keeping('GROWTH') })];
    const panel = { model: null, seats: { Supervisor: model.choice } };
    const { estimate } = await core.harvests.prepare({ ...onList(THREE_LOSERS), panel, rounds: 4 });
    expect(estimate.calls).toBe(4);
  });
});
