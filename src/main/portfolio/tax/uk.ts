import { Decimal, sum } from '../../../shared/decimal';
import type { ProfileOf } from '../../../shared/portfolio/tax-profile';
import { londonHolidays } from '../../platform/holidays';
import { aboveZero, least, toCents, written } from './money';
import { type Gains, lossesCarriedInto, type Rules, tableFor, type YearRules, type YearTax } from './rules';

const YEAR_START = '04-06';

/** Oldest first. TCGA 1992, ss.1H and 1K. */
const RATES = [{ year: 2026, basic: '0.18', higher: '0.24', basicBand: 37_700, allowance: 3000 }];

/** A basic-rate taxpayer, so that a small saving is not overstated. */
const ASSUMED_INCOME = 25_000;

function britishYear(profile: ProfileOf<'uk'>, year: number): YearRules {
  const table = tableFor(RATES, year, YEAR_START);
  const assumptions: string[] = [];
  const income = new Decimal(profile.taxableIncome ?? ASSUMED_INCOME);
  if (profile.taxableIncome === null) {
    assumptions.push(
      `No income was given, so this assumes £${written(income)} after the personal allowance: a basic-rate taxpayer.`,
    );
  }
  const unusedBand = aboveZero(income.neg().plus(table.basicBand));
  const carried = sum(lossesCarriedInto(year, profile).map((loss) => new Decimal(loss.amount)));

  function taxOn(gains: Gains): YearTax {
    // This year's losses count in full. Earlier ones only bring gains down to the allowance.
    const net = sum(Object.values(gains));
    const aboveAllowance = aboveZero(net.minus(table.allowance));
    const used = least(carried, aboveAllowance);
    const taxed = aboveAllowance.minus(used);
    const atBasic = least(taxed, unusedBand);
    return {
      tax: toCents(atBasic.times(table.basic).plus(taxed.minus(atBasic).times(table.higher))),
      carryForward: { any: carried.minus(used).plus(aboveZero(net.neg())) },
      unusedExemption: aboveZero(aboveZero(net).neg().plus(table.allowance)),
    };
  }

  return { taxOn, carryRate: new Decimal(table.basic), assumptions, ratesYear: table.year };
}

export function unitedKingdom(profile: ProfileOf<'uk'>): Rules {
  return {
    currency: 'GBP',
    yearStart: YEAR_START,
    holidays: londonHolidays,
    matching: 'pool',
    buyBack: 'day-31',
    shorts: 'opened',
    year: (year) => britishYear(profile, year),
    leftOut: [
      'The pool spans all your taxable accounts, so it is right only when every one of them is imported.',
      'Accumulated and excess reported income of funds, offshore funds, employee share schemes and reliefs are left out.',
      'Gains and losses on options are left out. An assigned or exercised one changes the cost or the proceeds of its shares.',
      'A loss must be claimed within four years of the end of its tax year.',
    ],
  };
}
