import { expect, it } from 'vitest';
import { writeAlert } from '../../../../src/main/features/watch/alerting';
import { debateToEnd, onGenerated, testCore } from '../../../support/test-core';

it("gives a verdict's levels and odds in an alert, and neither its confidence nor an amount", async () => {
  const held = await debateToEnd(testCore(), { ...onGenerated('ACME'), capital: '77777', held: '4321' });
  const verdict = {
    ...held.verdict,
    action: 'BUY',
    headline: 'BUY',
    confidence: 0.82,
    horizonDays: 30,
    plan: { entry: 100, stop: 88, target: 115 },
    odds: { ...held.verdict.odds, right: 0.53, range: { ...held.verdict.odds.range, p10: 90, p90: 112 } },
  };
  const reasons = [{ trigger: 'level', text: 'It reached your level.' }];
  const alert = writeAlert({
    symbol: 'ACME',
    reasons,
    debate: { ...held, verdict },
    changes: null,
    note: null,
  });
  const outlook =
    'Entry 100.00, stop 88.00, target 115.00. Chance right: 53%. 80% range in 30 days: 90.00 to 112.00.';
  expect(alert.outlook).toBe(outlook);
  expect(alert.body.split('\n')).toEqual([
    'It reached your level.',
    expect.stringMatching(/^Rule agents, on closed bars up to [\d-]+: BUY\.$/),
    outlook,
  ]);
});
