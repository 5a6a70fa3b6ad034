import { Decimal, sum } from '../../../shared/decimal';
import type { ProfileOf } from '../../../shared/portfolio/tax-profile';
import { toCents } from './money';
import type { Rules } from './rules';

export function flatRate(profile: ProfileOf<'flat'>): Rules {
  const rate = new Decimal(profile.ratePercent).div(100);
  return {
    currency: profile.currency,
    yearStart: '01-01',
    holidays: (year) => [`${year}-01-01`, `${year}-12-25`],
    matching: 'choice',
    buyBack: null,
    shorts: 'closed',
    year: () => ({
      taxOn: (gains) => ({ tax: toCents(sum(Object.values(gains)).times(rate)), carryForward: {} }),
      carryRate: rate,
      assumptions: [
        `Every loss is assumed to save ${profile.ratePercent}% of its amount, as it does only if you have gains enough to set it against.`,
      ],
    }),
    leftOut: [
      'A flat rate has no holding periods, exemptions, limits, carried losses or rules on buying back. Check those of your country.',
      'Gains and losses on options are left out. An assigned or exercised one changes the cost or the proceeds of its shares.',
      'The tax year is taken to be the calendar year.',
    ],
  };
}
