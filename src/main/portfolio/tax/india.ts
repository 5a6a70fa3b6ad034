import { Decimal, sum, ZERO } from '../../../shared/decimal';
import type { Term } from '../../../shared/portfolio/book';
import type { ProfileOf } from '../../../shared/portfolio/tax-profile';
import { addDays, addMonths } from '../../platform/days';
import { mumbaiHolidays } from '../../platform/holidays';
import { aboveZero, least, toCents } from './money';
import { type Gains, lossesCarriedInto, type Rules, tableFor, type YearRules, type YearTax } from './rules';

const YEAR_START = '04-01';
const CARRY_YEARS = 8;

/** Oldest first. Income-tax Act 2025, ss.194, 196 and 198. */
const RATES = [
  {
    year: 2026,
    short: '0.20',
    long: '0.125',
    crypto: '0.30',
    cess: '0.04',
    exemption: 125_000,
    basicExemption: 400_000,
  },
];

function indianYear(profile: ProfileOf<'in'>, year: number): YearRules {
  const table = tableFor(RATES, year, YEAR_START);
  const assumptions: string[] = [];
  const basicExemption = new Decimal(profile.basicExemption ?? table.basicExemption);
  const unusedBasic = aboveZero(basicExemption.minus(profile.taxableIncome ?? basicExemption));
  if (profile.taxableIncome === null) {
    assumptions.push(
      'No income was given, so this assumes that other income uses up the basic exemption and bears no surcharge.',
    );
  } else if (profile.basicExemption === null && unusedBasic.gt(0)) {
    assumptions.push(
      `This assumes the new regime's basic exemption of ₹${table.basicExemption.toLocaleString('en-IN')}.`,
    );
  }
  // The oldest first and, within a year, the long-term loss, which has fewer uses.
  const carried = lossesCarriedInto(year, profile)
    .filter((loss) => loss.fromYear + CARRY_YEARS >= year)
    .toSorted((a, b) => a.fromYear - b.fromYear || Number(a.term === 'short') - Number(b.term === 'short'));

  function taxOn(gains: Gains): YearTax {
    const net = { short: gains.short.plus(gains.any), long: gains.long };
    const taxed = { short: aboveZero(net.short), long: aboveZero(net.long) };
    const carryForward = { short: ZERO, long: ZERO };

    /** Returns what is left. A short-term amount meets short-term gains first, and a long-term one never does. */
    function setOff(amount: Decimal, term: Term): Decimal {
      let left = amount;
      for (const against of term === 'short' ? (['short', 'long'] as const) : (['long'] as const)) {
        const used = least(left, taxed[against]);
        taxed[against] = taxed[against].minus(used);
        left = left.minus(used);
      }
      return left;
    }

    for (const term of ['long', 'short'] as const)
      carryForward[term] = setOff(aboveZero(net[term].neg()), term);
    for (const loss of carried) {
      const term = loss.term === 'short' ? 'short' : 'long';
      const left = setOff(new Decimal(loss.amount), term);
      if (loss.fromYear + CARRY_YEARS > year) carryForward[term] = carryForward[term].plus(left);
    }
    // Losses come off before the exemption, so one that meets exempt gains is spent for nothing.
    const unusedExemption = setOff(new Decimal(table.exemption), 'long');
    setOff(unusedBasic, 'short');
    const tax = sum([
      taxed.short.times(table.short),
      taxed.long.times(table.long),
      gains.crypto.times(table.crypto),
    ]);
    return { tax: toCents(tax.plus(tax.times(table.cess))), carryForward, unusedExemption };
  }

  return { taxOn, carryRate: new Decimal(table.long), assumptions, ratesYear: table.year };
}

export function india(profile: ProfileOf<'in'>): Rules {
  return {
    currency: 'INR',
    yearStart: YEAR_START,
    holidays: mumbaiHolidays,
    matching: 'fifo',
    buyBack: 'next-trading-day',
    longTermFrom: (holdingFrom) => addDays(addMonths(holdingFrom, 12), 1),
    intraday: true,
    bonusLots: true,
    grandfathering: { heldOn: '2018-01-31', soldFrom: '2018-04-01' },
    cryptoApart: true,
    year: (year) => indianYear(profile, year),
    leftOut: [
      'A share of an Indian market, or bought in rupees with no market named, is treated as listed equity on which STT is paid (ss.196 and 198 of the 2025 Act; 111A and 112A of the 1961 Act). Unlisted shares are taxed differently. Foreign shares, futures and options are left out, and so are debt, liquid, gold and silver funds whose name shows what they are.',
      'Surcharge, which starts above ₹50 lakh of income, is left out. So is tax on intraday trades.',
      'STT is not deductible, but it is not told apart from other charges.',
      'A loss carries forward only if the return is filed on time (ss.111 and 121; formerly 74 and 80).',
      'Market holidays that follow the moon are not known. Check the exchange’s calendar near 31 March.',
    ],
  };
}
