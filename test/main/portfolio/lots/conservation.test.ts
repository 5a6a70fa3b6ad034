import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matchLots } from '../../../../src/main/portfolio/lots';
import { Exact, sum } from '../../../../src/main/portfolio/tax/money';
import { ACCOUNTS, profileOf } from '../../../support/entries';
import { randomLedger } from '../../../support/random-ledger';

const total = (rows, field) => sum(rows.map((row) => new Exact(row[field])));
const runs = { seed: 5, numRuns: 120 };

describe.each([
  ['us', 'fifo'],
  ['us', 'highest-cost'],
  ['in', 'fifo'],
  ['uk', 'fifo'],
  ['flat', 'highest-cost'],
])('any run of trades, splits and transfers (%s, %s)', (country, lotMethod) => {
  const profile = profileOf(country, { lotMethod });

  it('conserves quantity', async () => {
    await fc.assert(
      fc.property(randomLedger('2026-12-10', { withSheltered: true }), ({ entries, held }) => {
        const { holdings, lots, problems } = matchLots(entries, ACCOUNTS, profile);
        const expected = [...held].filter(([, quantity]) => !quantity.isZero());
        expect(problems).toEqual([]);
        expect(
          Object.fromEntries(holdings.map((row) => [`${row.symbol} ${row.account}`, row.quantity])),
        ).toEqual(Object.fromEntries(expected.map(([key, quantity]) => [key, quantity.toFixed()])));
        const inLots = holdings.filter((row) => country !== 'uk' || row.account !== 'ira');
        expect(total(lots, 'quantity').toFixed()).toBe(total(inLots, 'quantity').toFixed());
      }),
      runs,
    );
  });

  it('conserves cost: what was paid is either still held or was deducted from proceeds', async () => {
    let disallowed = 0;
    await fc.assert(
      fc.property(randomLedger('2026-12-10', { withSheltered: false }), ({ entries }) => {
        const { lots, sales } = matchLots(entries, ACCOUNTS, profile);
        const amountOf = (type) =>
          total(
            entries.filter((entry) => entry.type === type),
            'amount',
          );
        const deducted = amountOf('sell').minus(total(sales, 'gain'));
        const gap = amountOf('buy').minus(deducted).minus(total(lots, 'cost'));
        // Each figure is rounded to the cent on its own.
        expect(gap.abs().toNumber()).toBeLessThanOrEqual(0.005 * (lots.length + sales.length));
        disallowed += total(sales, 'disallowed').toNumber();
      }),
      runs,
    );
    expect(disallowed > 0).toBe(country === 'us' || country === 'in');
  });
});
