import { describe, expect, it } from 'vitest';
import { describeTaxYear } from '../../../../src/main/portfolio/tax/tax-year';
import { rulesFor } from '../../../../src/main/portfolio/tax/countries';
import { realisedIn, totalCarried } from '../../../../src/main/portfolio/tax/realised';
import { profileFromFlag } from '../../../../src/shared/portfolio/tax-profile';
import { profileOf } from '../../../support/entries';

describe("a year's tax", () => {
  it.each([
    // 5,700 at 22% and 4,300 at 24%.
    ['us', { taxableIncome: '100000' }, { short: '10000' }, '2286', '0'],
    // 15% of 40,000, and 3.8% of the 6,100 above 200,000.
    ['us', { taxableIncome: '150000' }, { long: '40000' }, '6231.8', '0'],
    ['us', { taxableIncome: '70000' }, { short: '1000', long: '-9000' }, '-660', '5000'],
    // 200,000 - 20,000 - 125,000, at 13%.
    ['in', {}, { short: '-20000', long: '200000' }, '7150', '0'],
    ['in', {}, { short: '10000', long: '-70000' }, '2080', '70000'],
    // 2,700 at 18% and 4,300 at 24%.
    ['uk', { taxableIncome: '35000' }, { any: '10000' }, '1518', '0'],
    ['uk', { carriedLosses: [{ fromYear: 2020, term: 'any', amount: '900' }] }, { any: '3400' }, '0', '500'],
  ])('%s with %j and gains of %j', (country, settings, gains, tax, carried) => {
    const gainsElsewhere = Object.entries(gains).map(([term, amount]) => ({ year: 2026, term, amount }));
    const profile = profileOf(country, { ...settings, gainsElsewhere });
    const result = rulesFor(profile)
      .year(2026)
      .taxOn(realisedIn(2026, [], profile).gains);
    expect([result.tax.toFixed(), totalCarried(result).toFixed()]).toEqual([tax, carried]);
  });

  it('says what it assumed, and which year has no table', () => {
    const rules = rulesFor(profileFromFlag('us'));
    expect(rules.year(2026).assumptions.join(' ')).toMatch(/single filer.*assumes \$80,000/);
    expect(rules.year(2090).ratesYear).toBeLessThan(2090);
    expect(() => rules.year(2001)).toThrow(/no tax rates for 2001/);
  });

  it.each([
    ['us', '2026-12-10', '2026', '2026-12-31'],
    ['us', '2021-06-01', '2021', '2021-12-31'],
    ['us', '2028-06-01', '2028', '2028-12-29'],
    ['in', '2024-03-01', '2023-24', '2024-03-28'],
    ['uk', '2026-04-05', '2025-26', '2026-04-02'],
    ['uk', '2021-01-04', '2020-21', '2021-04-01'],
    ['uk', '2026-04-06', '2026-27', '2027-04-05'],
  ])('in %s, %s falls in %s, whose trading ends on %s', (country, day, label, lastTradingDay) => {
    expect(describeTaxYear(rulesFor(profileOf(country)), day)).toMatchObject({ label, lastTradingDay });
  });

  it('reads a flat rate as a percentage or a fraction', () => {
    const rates = ['flat:30', 'FLAT:30%', 'flat:0.3', 'flat:0.5%'].map(
      (flag) => profileFromFlag(flag).ratePercent,
    );
    expect(rates).toEqual(['30', '30', '30', '0.5']);
    for (const flag of ['flat', 'flat:101', 'flat:-3', 'fr'])
      expect(() => profileFromFlag(flag)).toThrow(/flat:30/);
  });
});
