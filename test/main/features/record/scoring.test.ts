import { describe, expect, it } from 'vitest';
import { measure, netReturn, resultOf } from '../../../../src/main/features/record/scoring/outcome';
import { anchorOf, rescaled, scaleOnto } from '../../../../src/main/features/record/scoring/price-scale';
import { placeInRecord } from '../../../../src/main/features/record/enrol';
import { DEFAULT_COSTS } from '../../../../src/shared/record/costs';
import { HOUR_MS } from '../../../../src/shared/time';
import { generatedCandles } from '../../../support/generated-candles';
import { A_STOCK, dossierOf, sessionOn } from '../../../support/made-up-session';
import { callOn, endOfDay } from './calls';

const candles = generatedCandles({ start: '2020-01-01', count: 60 });

describe('an outcome', () => {
  it('runs from the next open to the last close within the horizon', () => {
    expect(measure(callOn(10), candles, endOfDay(17))).toMatchObject({
      entry: candles[11].open,
      exit: candles[17].close,
      change: candles[17].close / candles[11].open - 1,
      knownAtMs: endOfDay(17),
    });
  });

  it('never enters at an open that came before the verdict', () => {
    const call = callOn(10, { madeAtMs: endOfDay(10) + 14 * HOUR_MS });
    expect(measure(call, candles, Infinity)).toMatchObject({
      entry: candles[12].open,
      exit: candles[17].close,
    });
  });

  it.each([
    ['pending', candles, endOfDay(17) - 1],
    ['short', candles.slice(0, 17), Infinity],
    ['hole', candles.toSpliced(14, 20), Infinity],
    ['no-bar', candles.toSpliced(11, 20), Infinity],
  ])('is not given when it is %s', (why, bars, nowMs) => {
    expect(measure(callOn(10), bars, nowMs)).toBe(why);
  });

  it('makes a BUY cover its costs, and never counts HOLD as right', () => {
    const results = (change) =>
      (['BUY', 'SELL', 'HOLD'] as const).map((action) => resultOf(action, change, DEFAULT_COSTS));
    expect(results(0.0029)).toEqual(['wrong', 'wrong', 'hold']);
    expect(results(0.0031)).toEqual(['right', 'wrong', 'hold']);
    expect(results(-0.0001)).toEqual(['wrong', 'right', 'hold']);
    expect(netReturn('BUY', 0, DEFAULT_COSTS)).toBeCloseTo(-0.003, 4);
    expect(netReturn('SELL', 0, DEFAULT_COSTS)).toBeCloseTo(-0.003, 4);
  });
});

describe('later prices', () => {
  const anchor = anchorOf(candles.slice(0, 30));

  it('are brought back to the scale that was debated', () => {
    expect(scaleOnto(anchor, candles)).toBe(1);
    expect(scaleOnto(anchor, rescaled(candles, 0.25))).toBe(4);
  });

  it('are refused when they are of another asset, however calm, or lack the last bar debated', () => {
    const calm = (seed) => generatedCandles({ start: '2020-01-01', count: 60, noise: 0.0005, seed });
    expect(scaleOnto(anchorOf(calm(1).slice(0, 30)), calm(2))).toBeNull();
    expect(scaleOnto(anchor, candles.toSpliced(29, 1))).toBeNull();
    expect(scaleOnto(anchor, candles.slice(30))).toBeNull();
  });
});

describe('a debate as of a Friday', () => {
  const place = (fields, started: string, decided = started, terms = {}) =>
    placeInRecord(sessionOn(dossierOf({}, fields), terms), {
      startedAtMs: Date.parse(started),
      decidedAtMs: Date.parse(decided),
    });

  it('is forward on Sunday for a stock, and a replay for a coin', () => {
    expect(place(A_STOCK, '2024-03-03T12:00Z').record).toBe('forward');
    expect(place({}, '2024-03-03T12:00Z')).toEqual({
      record: 'rules-replay',
      madeAtMs: Date.parse('2024-03-01T23:59:59.999Z'),
    });
    expect(place({}, '2024-03-03T12:00Z', undefined, { seating: { bull: { model: 'm' } } }).record).toBe(
      'model-replay',
    );
  });

  it('is scored from the day that it was resumed and decided', () => {
    expect(place({}, '2024-03-02T08:00Z', '2024-03-20T08:00Z')).toEqual({
      record: 'forward',
      madeAtMs: Date.parse('2024-03-20T08:00Z'),
    });
  });
});
