import { describe, expect, it } from 'vitest';
import { describeRules } from '../../../../src/shared/harvest/wording';
import { harvestToEnd, onList, THREE_LOSERS } from '../../../support/harvest';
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
});
