import { describe, expect, it } from 'vitest';
import { decideByRules } from '../../../../src/main/debate/round-loop';
import { debateToEnd, onGenerated, testCore, untilEnded } from '../../../support/test-core';

async function whatIf(core, id, changes) {
  const { whatIfs } = core.followUps;
  return untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, ...changes })));
}

describe.each([
  ['war-room', 'default'],
  ['war-room', 'textbook'],
  ['bull-bear', 'default'],
  ['bull-bear', 'textbook'],
])('%s under the %s rules', (format, rules) => {
  it('names closes at which a what-if gives the stated action, and none beyond the stop', async () => {
    const core = testCore();
    let claims = 0;
    for (const [seed, drift] of [0, 0.002, -0.002, 0.0005, -0.0005, 0.001].entries()) {
      // The history is longer than the search reads, and the what-if reads all of it.
      const prices = onGenerated('ACME', {
        seed: seed + 1,
        drift,
        noise: 0.015,
        count: 1200,
        start: '2019-01-01',
      });
      const { id, verdict, dossier } = await debateToEnd(core, { ...prices, format, rules, learning: false });
      const { action, plan, levels } = verdict;
      expect(levels.map(({ side }) => side)).toEqual(
        { HOLD: ['above', 'below'], BUY: ['below'], SELL: ['above'] }[action],
      );
      for (const { side, price, action: stated, basis } of levels) {
        expect(price > dossier.forecast.price).toBe(side === 'above');
        expect(plan ? (price - plan.stop) * (plan.entry - plan.stop) : 0).toBeGreaterThanOrEqual(0);
        expect(stated !== null).toBe(basis.kind === 'rules');
        if (stated === null) continue;
        claims++;
        expect(stated).not.toBe(action);
        for (const close of [price, basis.until ?? price])
          expect((await whatIf(core, id, { facts: { 'price.close': close } })).verdict.action).toBe(stated);
      }
    }
    expect(claims).toBeGreaterThan(0);
  }, 60_000);
});

it("gives a what-if none of its original's claims, and a bare decision no levels", async () => {
  const core = testCore();
  const original = await debateToEnd(core, onGenerated('BTC/USDT', { drift: 0.001 }));
  expect(original.dossier.turningPoints.action).toBe(original.verdict.action);
  const { dossier, verdict } = await whatIf(core, original.id, { move: 0.1 });
  expect(dossier.turningPoints).toBeUndefined();
  expect(verdict.levels.length).toBeGreaterThan(0);
  expect(verdict.levels.filter(({ action }) => action !== null)).toEqual([]);

  const { sessions } = await core.debates.prepare(onGenerated('BTC/USDT'), 'estimate');
  expect(sessions[0].dossier.turningPoints).toBeUndefined();
  expect(decideByRules(sessions[0]).verdict).not.toHaveProperty('levels');
});
