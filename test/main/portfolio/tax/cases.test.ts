import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { matchLots } from '../../../../src/main/portfolio/lots';
import { rulesFor } from '../../../../src/main/portfolio/tax/countries';
import { realisedIn, totalCarried } from '../../../../src/main/portfolio/tax/realised';
import { ACCOUNTS, buy, profileOf, sell } from '../../../support/entries';
import { hasTestData, testData } from '../../../support/test-data';

const cases = hasTestData ? JSON.parse(readFileSync(testData('tax', 'cases.json'), 'utf8')) : [];
const yearOf = (label) => Number(String(label).slice(0, 4));

function lotsOf({ jurisdiction, inputs }) {
  const entries = inputs.trades.map(
    ({ side, date, quantity, amount, symbol, account, asset, lotDate, fmv2018 }) =>
      (side === 'buy' ? buy : sell)(date, quantity, amount, {
        symbol,
        account,
        asset,
        lotDate: lotDate ?? undefined,
        fmv2018: fmv2018?.toString(),
      }),
  );
  const { sales, lots, problems } = matchLots(entries, ACCOUNTS, profileOf(jurisdiction.toLowerCase()));
  return {
    problems,
    sales: sales.map(({ date, gain, term, disallowed, matched }) => ({
      date,
      gain: parseFloat(gain),
      term,
      disallowed: parseFloat(disallowed),
      matched: matched
        ? Object.fromEntries(Object.entries(matched).map(([rule, n]) => [rule, Number(n)]))
        : null,
    })),
    openLots: lots.map(({ account, quantity, cost, holdingFrom }) => ({
      account,
      quantity: Number(quantity),
      cost: parseFloat(cost),
      holdingFrom,
    })),
  };
}

function taxOf({ jurisdiction, inputs }, more = []) {
  const year = yearOf(inputs.taxYear);
  const given = inputs.profile;
  const profile = profileOf(jurisdiction.toLowerCase(), {
    filingStatus: given.filingStatus,
    taxableIncome: String(given.ordinaryTaxableIncome ?? given.otherIncome ?? given.taxableIncome),
    magi: given.otherMagi?.toString(),
    basicExemption: given.basicExemption?.toString(),
    gainsElsewhere: [...inputs.realized, ...more].map(({ term, amount }) => ({
      year,
      term,
      amount: String(amount),
    })),
    carriedLosses: inputs.carriedLosses.map(({ term, amount, fromYear }) => ({
      term,
      amount: String(amount),
      fromYear: yearOf(fromYear),
    })),
  });
  return rulesFor(profile)
    .year(year)
    .taxOn(realisedIn(year, [], profile).gains);
}

function yearOfCase(item) {
  const before = taxOf(item);
  const { harvest } = item.inputs;
  const after = harvest && taxOf(item, [{ term: harvest.term, amount: -harvest.loss }]);
  const carried = Object.entries(before.carryForward).filter(([, amount]) => !amount.isZero());
  return {
    year: {
      tax: Number(before.tax.toFixed()),
      niit: Number(before.niit?.toFixed() ?? 0),
      lossDeduction: Number(before.lossDeduction?.toFixed() ?? 0),
      carryForward: Object.fromEntries(carried.map(([term, amount]) => [term, amount.toNumber()])),
    },
    harvest: after && {
      taxSaved: before.tax.minus(after.tax).toNumber(),
      extraCarryForward: totalCarried(after).minus(totalCarried(before)).toNumber(),
    },
  };
}

describe.skipIf(!hasTestData)('published and derived tax cases', () => {
  it('has cases of both kinds', () => {
    expect(new Set(cases.map((item) => item.expected.year === null)).size).toBe(2);
  });

  it.each(cases.filter((item) => item.expected.year === null))('matches the lots of $id', (item) => {
    expect(lotsOf(item)).toEqual({
      sales: item.expected.sales,
      openLots: item.expected.openLots,
      problems: [],
    });
  });

  it.each(cases.filter((item) => item.expected.year !== null))('works out the year of $id', (item) => {
    expect(yearOfCase(item)).toEqual({ year: item.expected.year, harvest: item.expected.harvest });
  });
});
