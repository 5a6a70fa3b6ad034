import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chanceOfTouch } from '../../../src/main/analysis/odds/chances';
import { applyConstitution } from '../../../src/main/debate/constitution/constitution';
import { describeStep } from '../../../src/shared/debate/verdict-wording';
import { A_STOCK, dossierOf, termsWith } from '../../support/made-up-session';
import { TEXTBOOK_RULES } from '../../support/textbook';

const FORECAST = { market: 'stock', price: 100, sessions: 21, volatility: 0.08, drift: 0 };

/** With no forecast the stop is at 90 and the target at 120. */
function decide({ action = 'BUY', size = 40, values = {}, dossier = {}, terms = {} }: any = {}) {
  const facts = { 'price.close': 100, 'atr.14': 5, 'var.1d': -3, ...values };
  return applyConstitution(
    { action, size, winningPoints: [] },
    dossierOf(facts, { ...A_STOCK, ...dossier }),
    termsWith(terms),
  );
}
const account = (capital = '100000', more = {}) => ({
  capital,
  currency: 'USD',
  allowShorts: false,
  ...more,
});
const SHORTS = account('100000', { allowShorts: true });

/** Shares from the portfolio, valued at 100, beside a capital of 100,000. */
function holding(units: number, terms = {}) {
  const accounts = [{ name: 'Main', units: String(units), untaxed: null, cost: null }];
  return {
    values: { held: units / 10 },
    terms: {
      account: account(),
      held: String(units * 100),
      holding: { price: 100, accounts, basis: null, notes: [] },
      ...terms,
    },
  };
}
const told = (decision) => Object.values(describeStep(decision)).flat();

describe('the stop and the target', () => {
  const planned = (values = {}, forecast = {}, more = {}) =>
    decide({ values, dossier: { forecast: { ...FORECAST, ...forecast } }, ...more });

  it('are each touched one time in five, for a long and for a short', () => {
    const [long, short] = [
      planned().plan,
      planned({}, {}, { action: 'SELL', terms: { account: SHORTS } }).plan,
    ];
    expect([long.stop < 100, long.target > 100, short.stop > 100, short.target < 100]).not.toContain(false);
    for (const level of [long.stop, long.target, short.stop, short.target]) {
      expect(chanceOfTouch(FORECAST as never, level)).toBeCloseTo(0.2, 2);
    }
  });

  it('move beyond a support that is just past the stop, and for no other', () => {
    const { stop } = planned().plan;
    const stopWith = (support) => planned({ 'support.1': 99, 'support.2': support }).plan.stop;
    expect(stopWith(stop - 0.2)).toBeCloseTo(stop - 0.7, 6);
    expect([stopWith(stop + 2), stopWith(stop - 4)]).toEqual([stop, stop]);
  });

  it('follow the ATR under the textbook, and start from the live price under both', () => {
    const live = { 'price.live': 102 };
    expect(planned(live, {}, { terms: { rules: TEXTBOOK_RULES } }).plan).toEqual({
      entry: 102,
      stop: 92,
      target: 122,
    });
    expect(planned(live, { price: 102 }).plan.entry).toBe(102);
  });

  it('are vetoed when the forecast move is within the costs', () => {
    expect(planned({ 'volatility.30d': 40 }, { volatility: 0.002 }).headline).toMatch(
      /^BUY, vetoed: the likely move in 7 days is 0.2/,
    );
  });

  it('keep within every limit at any price and horizon', () => {
    const property = fc.property(
      fc.integer({ min: -8, max: 8 }),
      fc.integer({ min: 1, max: 3650 }),
      fc.double({ min: 0.01, max: 0.06, noNaN: true }),
      fc.integer({ min: 10, max: 100 }),
      (power, sessions, daily, size) => {
        const price = 1.2345 * 10 ** power;
        const forecast = { price, sessions, volatility: daily * Math.sqrt(sessions) };
        const { plan, shareOfCapital } = planned(
          { 'price.close': price, 'atr.14': price * daily },
          forecast,
          { size },
        );
        expect(0 < plan.stop && plan.stop < price && price < plan.target).toBe(true);
        expect(shareOfCapital).toBeLessThanOrEqual(25);
        expect(shareOfCapital * (1 - plan.stop / price)).toBeLessThanOrEqual(size * 0.02 + 1e-9);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('the size', () => {
  it('risks the share of the loss limit that the strength sets, up to the cap', () => {
    expect(decide()).toMatchObject({ shareOfCapital: 8, position: 32 });
    expect(decide({ values: { 'atr.14': 2.5 } }).shareOfCapital).toBe(16);
    expect(decide({ values: { 'atr.14': 1 } })).toMatchObject({
      shareOfCapital: 25,
      ruling: { result: 'reduced' },
    });
    expect(decide({ action: 'SELL', terms: { account: SHORTS } }).shareOfCapital).toBe(-7.5);
  });

  it('is cut, not banned, by a VaR beyond the limit', () => {
    const { action, shareOfCapital, ruling } = decide({ values: { 'var.1d': -10 } });
    expect([action, shareOfCapital, ruling.articles[3].result]).toEqual(['BUY', 4, 'reduced']);
  });

  it('has units across currencies at a frozen rate', () => {
    const terms = {
      account: account('100000', { currency: 'EUR' }),
      exchangeRate: { worth: '0.8', date: '2024-03-01' },
    };
    expect(decide({ terms }).sizing).toMatchObject({
      amount: '8000.00',
      units: '100',
      note: '1 USD is taken as 0.8 EUR, the rate of 2024-03-01.',
    });
  });
});

describe('the step', () => {
  it.each([
    ['BUY', 40, 0, 'buy', 'Buy 80 shares for 8,000.00 USD'],
    ['BUY', 40, 30, 'add', 'Add 50 shares for 5,000.00 USD'],
    ['BUY', 40, 75, 'hold', 'Hold what you have'],
    ['HOLD', 0, 0, 'stay-out', 'Stay out'],
    ['HOLD', 0, 30, 'hold', 'Hold what you have'],
    ['SELL', 16, 0, 'stay-out', 'Stay out'],
    ['SELL', 16, 100, 'trim', 'Trim: sell 40 of your 100 shares'],
    ['SELL', 16, 7, 'trim', 'Trim: sell 3 of your 7 shares'],
    ['SELL', 16, 7.5, 'trim', 'Trim: sell 3 of your 7.5 shares'],
    ['SELL', 16, 1, 'exit', 'Exit: sell your 1 share'],
    ['SELL', 36, 5.5, 'exit', 'Exit: sell all 5.5 shares'],
    ['SELL', 40, 100, 'exit', 'Exit: sell all 100 shares'],
  ])('of a %s of %d on %d shares is %s', (action, size, units, step, title) => {
    const decision = decide({ action, size, ...holding(units) });
    expect([decision.step, describeStep(decision).title]).toEqual([step, title]);
  });

  it('of a trim keeps a position, and sells all under the textbook', () => {
    const trim = decide({ action: 'SELL', size: 16, ...holding(100) });
    expect(trim).toMatchObject({ sellShare: 0.4, position: 24, shareOfCapital: 6, plan: null });
    expect(told(trim).slice(1)).toEqual([
      'The sale brings in about 4,000.00 USD.',
      'You keep 60 shares, worth 6,000.00 USD, 6.0% of your capital.',
    ]);
    expect(decide({ action: 'SELL', size: 16, ...holding(100, { rules: TEXTBOOK_RULES }) })).toMatchObject({
      step: 'exit',
      sellShare: 1,
      position: 0,
    });
  });

  it('goes short only after selling all', () => {
    const sell = (size, units) => decide({ action: 'SELL', size, ...holding(units, { account: SHORTS }) });
    expect(sell(16, 100)).toMatchObject({ step: 'trim', position: 24, plan: null });
    expect(told(sell(16, 0))[0]).toBe('Short 32 shares for 3,200.00 USD');
    expect(sell(40, 100)).toMatchObject({ step: 'short', sale: { units: '100' }, sizing: { units: '175' } });
  });

  it('is to hold after a veto', () => {
    const stale = decide({ action: 'SELL', ...holding(100), dossier: { asOf: '2024-04-01T00:00:00.000Z' } });
    expect(stale).toMatchObject({ action: 'HOLD', step: 'hold', sellShare: null, sale: null });
  });

  it('sells from an amount that was given, and says that its tax is unknown', () => {
    const { sale } = decide({
      action: 'SELL',
      size: 20,
      values: { held: 2.55 },
      terms: { account: account(), held: '2550' },
    });
    expect(sale).toEqual({
      units: '12.75',
      amount: '1275.00',
      gain: null,
      tax: null,
      notes: [expect.stringContaining('Import your portfolio')],
    });
  });

  it('sells in units alone when there is no capital', () => {
    const { terms } = holding(100, { account: account(null), held: null });
    const trim = decide({ action: 'SELL', size: 16, terms });
    expect(trim.position).toBeNull();
    expect(told(trim)).toEqual(['Trim: sell 40 of your 100 shares', 'You keep 60 shares.']);
  });

  it('values the same shares at a price that has moved', () => {
    const { values, terms } = holding(100);
    const trim = decide({ action: 'SELL', size: 16, values: { ...values, 'price.close': 80 }, terms });
    expect(trim).toMatchObject({ shareOfCapital: 4.8, sale: { units: '40', amount: '3200.00' } });
  });
});

describe('the wording', () => {
  it('is in money with a capital, and in shares of it without', () => {
    expect(told(decide(holding(30))).slice(1)).toEqual([
      'That brings the position to 8,000.00 USD, 8.0% of your capital.',
      'From the entry, the position loses 800.00 USD (0.8% of your capital) at the stop, and gains 1,600.00 USD at the target.',
    ]);
    expect(told(decide())).toEqual([
      'Buy with 8.0% of your capital',
      'From the entry, the position loses 0.8% of your capital at the stop, and gains 1.6% of your capital at the target.',
      'Enter your capital to get the amounts.',
    ]);
  });

  it('covers both cases when the holding is unknown', () => {
    expect(told(decide({ action: 'HOLD' }))).toEqual(['Stay out, or hold what you have']);
    expect(told(decide({ action: 'SELL', size: 16 }))[0]).toBe('Stay out, or sell 40% of what you hold');
    expect(told(decide({ action: 'SELL', size: 16, terms: { onSleeve: true } }))).toEqual([
      'Sell 40% of what the sleeve holds',
    ]);
  });

  it('reads a stored verdict that has no step', () => {
    const stored = { action: 'SELL', position: 0, shareOfCapital: 0, plan: null, sizing: null };
    expect(told(stored)).toEqual(['Stay out, or sell all of what you hold']);
    const sizing = {
      currency: 'USD',
      amount: '800.00',
      trade: '500.00',
      units: '5',
      lossAtStop: '80.00',
      note: null,
    };
    const plan = { entry: 100, stop: 90, target: 120 };
    expect(told({ action: 'BUY', position: 32, shareOfCapital: 8, plan, sizing })[0]).toBe(
      'Add 5 units for 500.00 USD',
    );
  });
});
