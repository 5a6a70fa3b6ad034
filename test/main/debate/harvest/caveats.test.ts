import { describe, expect, it } from 'vitest';
import { changesIn, describeRules } from '../../../../src/shared/harvest/wording';
import { harvestToEnd, onList, position, THREE_LOSERS } from '../../../support/harvest';
import { testCore } from '../../../support/test-core';

describe('what a plan says of its own footing', () => {
  it.each([
    ['2090-12-11', /^Rostrum has no tax rates for 2090-91/, /2090-91 at the rates of \d{4}-\d\d$/],
    ['2026-12-10', /^(?!.*no tax rates)/, /2026-27$/],
  ])('leads with borrowed rates, and only then (%s)', async (day, conclusion, title) => {
    const core = testCore({ now: `${day}T12:00:00Z` });
    const { book, outcome } = await harvestToEnd(core, onList(THREE_LOSERS, 'uk'));
    expect(outcome.conclusion).toMatch(conclusion);
    expect(describeRules(book)).toMatch(title);
  });

  it('names a loss that turns long-term before the deadline', async () => {
    const core = testCore({ now: '2026-12-10T12:00:00Z' });
    const list = [position('SOON', 100, 200, 50, { holding_days: 355 }), position('LATE', 100, 200, 50)];
    const { outcome } = await harvestToEnd(core, onList(list, 'in'));
    expect(outcome.conclusion).toMatch(/turns long-term.*: SOON on 2026-12-21\./);
  });

  it('calls a what-if the same only when it sells the same', () => {
    const selling = (...quantities) => ({
      plan: { parts: quantities.map((quantity, at) => ({ symbol: 'AB'[at], quantity })) },
    });
    expect(changesIn(selling('0', '9'), selling('5', '2'))).toBe('keeps A; sells more B');
    expect(changesIn(selling('5', '2'), selling('5', '2'))).toBe('the same');
  });
});
