import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matchLots } from '../../../../src/main/portfolio/lots';
import { Decimal, sum } from '../../../../src/shared/decimal';
import { ACCOUNTS, profileOf } from '../../../support/entries';
import { playEvents, randomEvents, randomLedger } from '../../../support/random-ledger';

const total = (rows, field) => sum(rows.map((row) => new Decimal(row[field])));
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

  // India has no short sales of shares.
  const withEvents = randomEvents.map((events) =>
    playEvents(events.filter(({ kind }) => country !== 'in' || kind !== 'short')),
  );
  const bookOf = (entries) => matchLots(entries, ACCOUNTS, profile);

  it('conserves quantity through options, shorts, mergers, spin-offs and payments', async () => {
    await fc.assert(
      fc.property(withEvents, ({ entries, held }) => {
        const { holdings, lots, open, problems } = bookOf(entries);
        expect({ open, problems }).toEqual({ open: [], problems: [] });
        expect(
          Object.fromEntries(holdings.map((row) => [`${row.symbol} ${row.account}`, row.quantity])),
        ).toEqual(
          Object.fromEntries(
            [...held].filter(([, shares]) => shares > 0).map(([key, shares]) => [key, String(shares)]),
          ),
        );
        expect(total(lots, 'quantity').toFixed()).toBe(total(holdings, 'quantity').toFixed());
      }),
      runs,
    );
  });

  it('conserves cost through them: the gains are the cash that came in, and the cost that is still held', async () => {
    const kinds = new Set();
    await fc.assert(
      fc.property(withEvents, ({ entries, cash, optionCash }) => {
        const { lots, sales } = bookOf(entries);
        const counted = country === 'us' ? cash : cash.minus(optionCash);
        const gap = counted.plus(total(lots, 'cost')).minus(total(sales, 'gain'));
        expect(gap.abs().toNumber()).toBeLessThanOrEqual(0.005 * (lots.length + sales.length));
        for (const { kind } of sales) kinds.add(kind);
      }),
      runs,
    );
    expect(kinds.size).toBe({ us: 6, in: 3 }[country] ?? 4);
  });

  it('gives parts that add up across each row, and down to the sale', async () => {
    await fc.assert(
      fc.property(withEvents, ({ entries }) => {
        for (const sale of bookOf(entries).sales) {
          const parts = sale.parts();
          for (const field of ['quantity', 'proceeds', 'cost', 'disallowed', 'gain'])
            expect(total(parts, field).toFixed()).toBe(new Decimal(sale[field]).toFixed());
          for (const { proceeds, cost, disallowed, gain } of parts)
            expect(new Decimal(proceeds).minus(cost).plus(disallowed).toFixed(2)).toBe(gain);
          const long = parts.filter(({ term }) => term === 'long');
          expect(total(long, 'gain').toFixed(2)).toBe(sale.gains.long ?? '0.00');
        }
      }),
      runs,
    );
  });
});
