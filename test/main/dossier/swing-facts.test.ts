import { describe, expect, it } from 'vitest';
import { study, studyAt } from '../../../src/main/analysis/study';
import { contextSheet, priceSheet } from '../../../src/main/dossier/dossier';
import { DAY_MS } from '../../../src/shared/time';
import { generatedCandles } from '../../support/generated-candles';

const START = Date.parse('2024-01-01');

/** A bar a day that opens at its close, and runs 1 either side of it, so that a still price has an ATR of 2. */
const barsOf = (closes: number[]) =>
  closes.map((close, at) => {
    const time = START + at * DAY_MS;
    return {
      time,
      closedAt: time + DAY_MS - 1,
      open: close,
      high: close + 1,
      low: close - 1,
      close,
      volume: 1,
    };
  });
const still = (count: number, close: number) => Array(count).fill(close);

function sheetOf(candles, { assetClass = 'stock', blind = false, benchmark = undefined, at = -1 } = {}) {
  const asOfMs = candles.at(at).closedAt;
  const bars = studyAt(study(candles, '1d'), asOfMs);
  const subject = {
    instrument: { symbol: 'ACME', name: null, assetClass, currency: 'USD' },
    origin: { kind: 'file', label: 'prices', exchange: null, cachedAt: null },
    notes: [],
    asOfMs,
    bars,
    daily: bars,
    horizonDays: 30,
    heldShare: null,
    blind,
  };
  const none = { missing: 'There is none.' };
  const context = { fearGreed: none, funding: none, openInterest: none };
  const index = benchmark ? { value: { name: 'S&P 500', ...benchmark }, source: 'a test' } : none;
  const sheets = [priceSheet(subject), contextSheet(subject, { ...context, benchmark: index })];
  const facts = sheets.flatMap((sheet) => sheet.facts);
  return {
    facts: Object.fromEntries(facts.map((fact) => [fact.id, fact])),
    values: Object.fromEntries(facts.map(({ id, value }) => [id, value])),
    missing: Object.fromEntries(sheets.flatMap((sheet) => sheet.missing).map(({ what, why }) => [what, why])),
  };
}

describe('the 200-day mean', () => {
  it('is of the last 200 closes, and of no later one', () => {
    const { values } = sheetOf(barsOf([500, ...still(100, 80), ...still(100, 120), 500]), { at: -2 });
    expect(values['sma.200']).toBe(100);
    expect(values['sma.200.gap']).toBeCloseTo(20, 9);
  });

  it('is missing with 199', () => {
    const { values, missing } = sheetOf(barsOf(still(199, 100)));
    expect([values['sma.200'], values['sma.200.gap']]).toEqual([undefined, undefined]);
    expect(missing['200-day mean']).toBe('It needs 200 daily bars.');
  });
});

describe('strength', () => {
  const own = barsOf([...still(60, 80), ...still(31, 100), ...still(29, 110), 120]);
  const index = barsOf([...still(60, 50), ...still(31, 40), ...still(29, 41), 42]);

  it("is the asset's return less the index's", () => {
    const { values } = sheetOf(own, { benchmark: { candles: index } });
    expect(values['strength.30d']).toBeCloseTo(20 - 5, 9);
    expect(values['strength.90d']).toBeCloseTo(50 + 16, 9);
  });

  it.each([
    ['no benchmark', undefined, 'There is none.'],
    [
      'an index that ends a day early',
      { candles: index.slice(0, -1) },
      /no close on the day of the last bar/,
    ],
    ['a benchmark in another currency', { candles: index, inOtherCurrency: true }, /another currency/],
  ])('is missing with %s', (_, benchmark, why) => {
    const { values, missing } = sheetOf(own, { benchmark });
    expect(values['strength.30d']).toBeUndefined();
    expect(missing['Strength against the index']).toMatch(why);
  });

  it('is never taken over other dates than those of the asset', () => {
    const { values, missing } = sheetOf(own, { benchmark: { candles: index.toSpliced(90, 1) } });
    expect(values['strength.90d']).toBeCloseTo(66, 9);
    expect(missing['30-day strength against S&P 500']).toMatch(/share no close from 30 days/);
  });
});

describe('gaps', () => {
  const gapsOf = (candles, options = {}) =>
    Object.fromEntries(
      Object.entries(sheetOf(candles, options).values).filter(([id]) => id.startsWith('gap.')),
    );
  const quiet = still(30, 100);

  it.each([
    ['on the last bar', [...quiet, 105], { 'gap.open': expect.closeTo(5, 9), 'gap.up': 100 }],
    ['down, and still open', [...quiet, 94, 94], { 'gap.open': 0, 'gap.down': 100 }],
    ['under one ATR', [...quiet, 101.5, 101.5], { 'gap.open': 0 }],
    ['that was filled by a low', [...quiet, 103, 102, 101, 102, 102], { 'gap.open': 0 }],
    ['and a nearer one', [...quiet, 110, 110, 120, 120], { 'gap.open': 0, 'gap.up': 110 }],
    ['over 60 bars ago', [...quiet, ...still(61, 110)], { 'gap.open': 0 }],
  ])('reads a gap %s', (_, closes, gaps) => {
    expect(gapsOf(barsOf(closes))).toEqual(gaps);
  });

  it('dates an unfilled gap, except in a blind debate', () => {
    const candles = barsOf([...quiet, 105, 105]);
    expect(sheetOf(candles).facts['gap.up']).toMatchObject({
      label: 'Level that fills the gap up (2024-01-31)',
      kind: 'event',
      barTime: Date.parse('2024-01-31'),
    });
    expect(sheetOf(candles, { blind: true }).facts['gap.up'].label).toBe('Level that fills the gap up');
  });

  it('finds none in a coin, in bare closes or across a hole in the data', () => {
    const candles = barsOf([...quiet, 105]);
    expect(gapsOf(candles, { assetClass: 'crypto' })).toEqual({});
    expect(gapsOf(candles.map((bar) => ({ ...bar, high: bar.close, low: bar.close })))).toEqual({});
    expect(gapsOf(barsOf([...still(50, 100), 105]).toSpliced(30, 20))).toEqual({});
  });
});

it.each(['rsi.14', 'macd.histogram', 'volatility.30d'])('gives %s as it read five bars before', (id) => {
  const candles = generatedCandles();
  const [now, then] = [sheetOf(candles).values, sheetOf(candles, { at: -6 }).values];
  expect(now[`${id}.past`]).toBe(then[id]);
  expect(now[id]).not.toBe(then[id]);
});
