import { Decimal, sum, ZERO } from '../../../shared/decimal';
import type { ProfileOf } from '../../../shared/portfolio/tax-profile';
import { aboveZero, least, toCents, written } from './money';
import { type Gains, lossesCarriedInto, tableFor, type YearRules, type YearTax } from './rules';
import { type StatusRates, US_RATES } from './us-rates';

/** Inside the 22% band, and the 15% band for long-term gains. It is doubled for a joint return. */
const ASSUMED_INCOME = 80_000;

function bandedTax(income: Decimal, rates: string[], tops: number[]): Decimal {
  const taxes = rates.slice(0, tops.filter((top) => income.gt(top)).length + 1).map((rate, band) =>
    Decimal.min(income, tops[band] ?? income)
      .minus(tops[band - 1] ?? 0)
      .times(rate),
  );
  return sum(taxes);
}

function incomesOf(
  profile: ProfileOf<'us'>,
  { standardDeduction }: StatusRates,
): { taxable: Decimal; magi: Decimal; assumptions: string[] } {
  const assumed = new Decimal(ASSUMED_INCOME).times(profile.filingStatus === 'joint' ? 2 : 1);
  const fromMagi = profile.magi === null ? null : new Decimal(profile.magi).minus(standardDeduction);
  const taxable = new Decimal(profile.taxableIncome ?? fromMagi ?? assumed);
  const magi = new Decimal(profile.magi ?? taxable.plus(standardDeduction));
  const assumptions = [
    profile.filingStatus === null && 'No filing status was given, so this assumes a single filer.',
    profile.taxableIncome === null &&
      `No taxable income was given, so this assumes $${written(aboveZero(taxable))} before capital gains${fromMagi ? ': your modified AGI less the standard deduction' : ''}.`,
    profile.magi === null &&
      `No modified AGI was given, so this assumes $${written(magi)}: taxable income plus the standard deduction.`,
    (profile.investmentIncome === null || profile.qualifiedDividends === null) &&
      'Interest and dividends that the tax profile does not give are treated like wages.',
  ];
  return { taxable, magi, assumptions: assumptions.filter((sentence) => sentence !== false) };
}

export function usYear(profile: ProfileOf<'us'>, year: number): YearRules {
  const table = tableFor(US_RATES, year, '01-01');
  const status = table.byStatus[profile.filingStatus ?? 'single'];
  const income = incomesOf(profile, status);
  const dividends = new Decimal(profile.qualifiedDividends ?? 0);
  const investmentIncome = Decimal.max(profile.investmentIncome ?? 0, dividends);
  const carried = lossesCarriedInto(year, profile);
  const carriedShort = sum(
    carried.filter(({ term }) => term === 'short').map((loss) => new Decimal(loss.amount)),
  );
  const carriedLong = sum(
    carried.filter(({ term }) => term !== 'short').map((loss) => new Decimal(loss.amount)),
  );

  const ordinaryTax = (amount: Decimal): Decimal => bandedTax(amount, table.ordinary, status.ordinaryTops);
  const longTermTax = (amount: Decimal): Decimal => bandedTax(amount, table.longTerm, status.longTermTops);

  /** Long-term gains and qualified dividends stack on top, and never bear more than ordinary rates would (§1(h)). */
  function incomeTax(reported: Decimal, longTermGain: Decimal): Decimal {
    const taxable = aboveZero(income.taxable.plus(reported));
    const ordinary = aboveZero(taxable.minus(longTermGain).minus(dividends));
    const stacked = ordinaryTax(ordinary).plus(longTermTax(taxable)).minus(longTermTax(ordinary));
    return least(stacked, ordinaryTax(taxable));
  }

  function niitOn(reported: Decimal): Decimal {
    const excess = income.magi.plus(reported).minus(status.niitFrom);
    return aboveZero(least(investmentIncome.plus(reported), excess)).times(table.niit);
  }

  const without = { incomeTax: incomeTax(ZERO, ZERO), niit: niitOn(ZERO) };

  function taxOn(gains: Gains): YearTax {
    const short = sum([gains.short, gains.any, gains.crypto]).minus(carriedShort);
    const long = gains.long.minus(carriedLong);
    const net = short.plus(long);
    const reported = Decimal.max(net, -status.lossLimit);
    const niit = niitOn(reported).minus(without.niit);
    const tax = incomeTax(reported, aboveZero(least(long, net)))
      .minus(without.incomeTax)
      .plus(niit);

    // Only what income absorbs is used up, and it comes from the short-term loss first (§1212(b)).
    const lossDeduction = aboveZero(reported.neg());
    const used = least(lossDeduction, aboveZero(income.taxable));
    const left = aboveZero(net.neg()).minus(used);
    const shortLeft = aboveZero(short.plus(aboveZero(long)).plus(used).neg());
    const carryForward = { short: shortLeft, long: left.minus(shortLeft) };
    return { tax: toCents(tax), niit: toCents(niit), lossDeduction, carryForward };
  }

  return { taxOn, carryRate: new Decimal('0.15'), assumptions: income.assumptions, ratesYear: table.year };
}
