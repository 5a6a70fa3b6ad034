import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyConstitution } from '../../../src/main/debate/constitution/constitution';
import { describeStep } from '../../../src/shared/debate/verdict-wording';
import { A_STOCK, dossierOf, passage, termsWith } from '../../support/made-up-session';
import { TEXTBOOK_RULES } from '../../support/textbook';

const CALM = { 'price.close': 100, 'atr.14': 2, 'var.1d': -3 };
const point = (check) => passage('', { check, marks: [{ status: check }] });

function rule({
  action = 'BUY',
  size = 50,
  values = {},
  dossier = {},
  terms = {},
  points = ['verified'],
}: any = {}) {
  const proposal = { action, size, winningPoints: points.map(point) };
  return applyConstitution(
    proposal,
    dossierOf({ ...CALM, ...values }, dossier),
    termsWith({ rules: TEXTBOOK_RULES, ...terms }),
  );
}
const results = ({ ruling }) => ruling.articles.map(({ result }) => result);
const withCapital = (capital, currency = 'USD') => ({ account: { capital, currency, allowShorts: false } });

it('approves a plain BUY as a share of the cap, with a way out', () => {
  const decision = rule();
  expect(decision).toMatchObject({
    action: 'BUY',
    position: 50,
    shareOfCapital: 12.5,
    plan: { entry: 100, stop: 96, target: 108 },
    sizing: null,
  });
  expect(results(decision)).toEqual(Array(6).fill('passed'));
});

it('gives HOLD no position, and SELL a position of 0', () => {
  expect(['HOLD', 'SELL'].map((action) => rule({ action }).position)).toEqual([null, 0]);
});

it('does not word a holding over the cap as a size to aim for', () => {
  const { title, lines } = describeStep(rule({ values: { held: 30 } }));
  expect([title, ...lines.slice(0, 2)]).toEqual([
    'Hold what you have',
    'You hold 30.0% of your capital.',
    'That is already over the cap on one asset, so add nothing.',
  ]);
});

describe('vetoes', () => {
  it.each([
    ['2024-03-03T23:59:59.999Z', {}, 'BUY'],
    ['2024-03-04T00:00:00.000Z', {}, 'HOLD'],
    ['2024-03-06T23:59:59.999Z', A_STOCK, 'BUY'],
    ['2024-03-07T00:00:00.000Z', A_STOCK, 'HOLD'],
  ])('stale data: as of %s', (asOf, asset, action) => {
    expect(rule({ dossier: { asOf, ...asset } }).action).toBe(action);
  });

  it('a case whose figures are mostly wrong', () => {
    expect(rule({ points: ['verified', 'contradicted'] }).action).toBe('BUY');
    expect(rule({ action: 'SELL', points: ['verified', 'contradicted', 'unsupported'] })).toMatchObject({
      action: 'HOLD',
      position: null,
      headline: expect.stringMatching(/^SELL, vetoed: 1 of .* 3 points/),
    });
  });

  it("a BUY beyond its asset class's VaR limit, and never a SELL", () => {
    const values = { 'var.1d': -5.1 };
    expect(rule({ values, dossier: A_STOCK }).headline).toMatch(/^BUY, vetoed: 1-day VaR of -5.1%/);
    expect(rule({ values, dossier: A_STOCK, action: 'SELL' }).action).toBe('SELL');
    expect(rule({ values }).action).toBe('BUY');
  });

  it('never reports as passed what it could not check', () => {
    expect(results(rule({ values: { 'var.1d': NaN }, points: [] }))).toEqual([
      'passed',
      'unchecked',
      'passed',
      'unchecked',
      'passed',
      'passed',
    ]);
  });
});

describe('size', () => {
  it.each([
    [99, 96],
    [98, 97.8],
    [94, 93.8],
    [93, 96],
  ])('with support at %d the stop is at %d', (support, stop) => {
    expect(rule({ values: { 'support.1': support } }).plan.stop).toBe(stop);
  });

  it('is cut to lose at most 2% at the stop', () => {
    // The stop is 20% away, so 10% of capital is the most.
    expect(rule({ size: 100, values: { 'atr.14': 10 } })).toMatchObject({
      position: 40,
      shareOfCapital: 10,
      ruling: { result: 'reduced' },
    });
  });

  it('never lowers a holding, nor adds to one at the cap', () => {
    const decision = rule({ values: { held: 30 }, terms: { ...withCapital('10000'), held: '3000' } });
    expect(decision).toMatchObject({
      shareOfCapital: 30,
      sizing: { amount: '3000.00', trade: '0.00' },
      ruling: { result: 'reduced' },
    });
  });

  it('is given in decimal money', () => {
    expect(rule({ terms: withCapital('10000.10') }).sizing).toEqual({
      currency: 'USD',
      amount: '1250.01',
      trade: '1250.01',
      units: '12.5001',
      lossAtStop: '50.01',
      gainAtTarget: '100.00',
      note: null,
    });
  });

  it('reads pence as hundredths, and gives no units across currencies', () => {
    const inPence = { instrument: { ...A_STOCK.instrument, currency: 'GBp' } };
    expect(rule({ dossier: inPence, terms: withCapital('800', 'GBP') }).sizing.units).toBe('100');
    expect(rule({ terms: withCapital('1000001', 'KRW') }).sizing).toMatchObject({
      amount: '125000',
      units: null,
    });
  });

  it('keeps within every limit at any price', async () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const property = fc.property(
      fc.integer({ min: -8, max: 8 }),
      between(0.002, 0.2),
      between(0.1, 9.9),
      between(10, 100),
      (power, swing, loss, size) => {
        const close = 1.2345 * 10 ** power;
        const { plan, shareOfCapital } = rule({
          size,
          values: { 'price.close': close, 'atr.14': close * swing, 'var.1d': -loss },
        });
        expect(plan.stop < close && close < plan.target).toBe(true);
        expect(shareOfCapital).toBeLessThanOrEqual(25);
        expect(shareOfCapital * Math.max(1 - plan.stop / close, loss / 100)).toBeLessThanOrEqual(2 + 1e-9);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
