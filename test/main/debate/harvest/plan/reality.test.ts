import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildHarvestBook } from '../../../../../src/main/debate/harvest/plan/book';
import { planSales } from '../../../../../src/main/debate/harvest/plan/plan';
import { matchLots } from '../../../../../src/main/portfolio/lots';
import { rulesFor } from '../../../../../src/main/portfolio/tax/countries';
import { cents } from '../../../../../src/main/portfolio/tax/money';
import { realisedIn, totalCarried } from '../../../../../src/main/portfolio/tax/realised';
import { Decimal, sum } from '../../../../../src/shared/decimal';
import { harvestBookSchema, salePlanSchema } from '../../../../../src/shared/portfolio/harvest-book';
import { ACCOUNTS, profileOf, sell } from '../../../../support/entries';
import { randomLedger } from '../../../../support/random-ledger';

function yearOf(entries, profile) {
  const { sales, problems } = matchLots(entries, ACCOUNTS, profile);
  expect(problems).toEqual([]);
  return rulesFor(profile)
    .year(2026)
    .taxOn(realisedIn(2026, sales, profile).gains);
}

const quote = fc
  .integer({ min: 2000, max: 12_000 })
  .map((price) => ({ price: String(price / 100), date: null, source: 'test' }));
const decision = fc.constantFrom('HARVEST', 'PRIORITY_HARVEST');
const scenario = fc.record({
  ledger: randomLedger('2026-12-09', { withSheltered: true }),
  prices: fc.record({ AAA: quote, BBB: quote }),
  decisions: fc.record({ AAA: decision, BBB: decision }),
  short: fc.constantFrom('0', '900', '5000', '40000'),
  long: fc.constantFrom('0', '2000', '127000'),
  lotMethod: fc.constantFrom('fifo', 'highest-cost'),
  filingStatus: fc.constantFrom('single', 'joint'),
  tradingCost: fc.constantFrom(null, { perOrder: '9.95', percent: '0.1' }),
});

describe.each(['us', 'in', 'uk', 'flat'])('a plan under %s rules', (country) => {
  it('saves what it says once its sales are entered in the books', async () => {
    let plansThatSave = 0;
    await fc.assert(
      fc.property(scenario, ({ ledger: { entries }, prices, decisions, short, long, ...settings }) => {
        const gainsElsewhere = Object.entries({ short, long }).map(([term, amount]) => ({
          year: 2026,
          term,
          amount,
        }));
        const profile = profileOf(country, { ...settings, gainsElsewhere });
        const book = buildHarvestBook({ entries, accounts: ACCOUNTS, profile, today: '2026-12-10', prices });
        const stored = harvestBookSchema.parse(JSON.parse(JSON.stringify(book)));
        expect(stored).toEqual(book);
        const plan = salePlanSchema.parse(planSales(stored, decisions));

        const sales = plan.orders.map(({ date, quantity, proceeds, symbol, account, lotDate }) =>
          sell(date, quantity, proceeds, { symbol, account, lotDate: lotDate ?? undefined }),
        );
        const [before, after] = [yearOf(entries, profile), yearOf([...entries, ...sales], profile)];
        expect(plan.taxSaved).toBe(cents(before.tax.minus(after.tax)));
        expect(plan.extraCarryForward).toBe(cents(totalCarried(after).minus(totalCarried(before))));
        expect(cents(sum(plan.parts.map((part) => new Decimal(part.taxSaved))))).toBe(plan.taxSaved);
        expect(Number(plan.taxSaved)).toBeGreaterThanOrEqual(0);
        if (Number(plan.taxSaved) > 0) plansThatSave += 1;
      }),
      { seed: 11, numRuns: 100 },
    );
    expect(plansThatSave).toBeGreaterThan(20);
  });
});
