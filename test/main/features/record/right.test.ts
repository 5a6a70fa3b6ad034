import { describe, expect, it } from 'vitest';
import { FITTED_EDGES } from '../../../../src/main/debate/odds/fitted-edges';
import { baseChance, rightBasis } from '../../../../src/main/debate/odds/right';
import { Learner } from '../../../../src/main/features/record/learning/learner';
import { netReturn } from '../../../../src/main/features/record/scoring/outcome';
import { DEFAULT_COSTS, breakEven } from '../../../../src/shared/record/costs';
import { describeRightBasis } from '../../../../src/shared/record/odds-wording';
import { isoTime } from '../../../../src/shared/time';
import { dossierOf, sessionOn, termsWith } from '../../../support/made-up-session';
import { testCore } from '../../../support/test-core';
import { TEXTBOOK_RULES } from '../../../support/textbook';
import { assetOf, backtestToEnd, candlesOf, linesOf } from '../backtest/support';
import { endOfDay, scoredOn } from './calls';

const FORECAST = { market: 'crypto', price: 100, sessions: 7, volatility: 0.08, drift: 0 } as const;
const BASE = baseChance('BUY', FORECAST);
const KIND = { preset: 'default', models: '', baseChance: 0.5 } as const;
const MODEL = { seating: { risk: { model: 'm' } } };

describe('the shipped edge', () => {
  const basisOn = (dossier = {}, terms = {}) =>
    rightBasis('BUY', FORECAST, dossierOf({}, dossier), termsWith(terms));

  it('is added to the base chance, shrunk by 600 calls with no edge', () => {
    const { calls, worth, edge } = FITTED_EDGES['crypto bull-bear default 7d rules BUY'];
    const shift = (edge * worth) / (worth + 600);
    expect(basisOn()).toMatchObject({ shipped: { calls, shift }, own: null, chance: BASE + shift });
    expect(basisOn({}, { horizonDays: 10 }).chance).toBe(BASE + shift);
  });

  it.each([
    ['a date that it was fitted on', { asOf: '2021-12-31T23:59:59.999Z' }, {}],
    ['other bars', { timeframe: '1h' }, {}],
    ['a longer horizon', {}, { horizonDays: 30 }],
    ['a shorter horizon', {}, { horizonDays: 2 }],
    ['a model', {}, MODEL],
  ])('says nothing of %s', (_, dossier, terms) => {
    expect(basisOn(dossier, terms)).toMatchObject({ shipped: null, chance: BASE });
  });

  it('starts from a BUY that covers the costs that the Record charges', () => {
    expect(netReturn('BUY', breakEven(DEFAULT_COSTS) - 1, DEFAULT_COSTS)).toBeCloseTo(0, 12);
    expect(BASE + baseChance('SELL', FORECAST)).toBeLessThan(1);
  });
});

describe('your own record', () => {
  const wins = (count: number, make = (index: number) => [index * 7, {}] as [number, object]) =>
    Array.from({ length: count }, (_, index) =>
      scoredOn(make(index)[0], 0.05, { ...KIND, ...make(index)[1] }),
    );

  /** In 2021, where no shipped edge applies. */
  function basisAfter(calls, terms = {}, day = 700, action: 'BUY' | 'SELL' = 'BUY') {
    const learner = new Learner();
    for (const call of calls) learner.add(call);
    const dossier = dossierOf({}, { asOf: isoTime(endOfDay(day)) });
    const taught = learner.apply(sessionOn(dossier, { format: 'war-room', ...terms }));
    return rightBasis(action, FORECAST, dossier, taught.terms);
  }

  it('is barely moved by 30 separate wins in a row', () => {
    const basis = basisAfter(wins(30));
    // Each beat its base chance by a half, and 30 calls stand against 600.
    expect(basis.own).toEqual({ calls: 30, right: 30, worth: 30, shift: expect.closeTo(15 / 630, 9) });
    expect(describeRightBasis({ ...basis, base: 0.48 })).toBe(
      'Any BUY here has a 48% chance of being right. Your own record, 30 right of 30, adds 2.4 points.',
    );
  });

  it('takes calls that overlap, or that share their weeks, for few', () => {
    const daily = basisAfter(wins(30, (day) => [day, {}])).own;
    expect(daily.worth).toBeGreaterThan(4);
    expect(daily.worth).toBeLessThanOrEqual(1 + 29 / 7);
    const coins = basisAfter(wins(30, (coin) => [0, { symbol: `C${coin}/USD` }])).own;
    // 30 / (1 + 29 * 0.5)
    expect(coins).toMatchObject({ calls: 30, worth: 1.94 });
    expect(coins.shift).toBeLessThan(0.002);
  });

  it('comes to be believed when it is long', () => {
    const calls = Array.from({ length: 1800 }, (_, week) =>
      scoredOn(week * 7, week % 10 < 3 ? 0.05 : -0.05, { ...KIND, models: 'm' }),
    );
    // Right 30% of the time against a base of 50%, with three quarters of the weight.
    expect(basisAfter(calls, MODEL, 20_000).chance).toBeCloseTo(BASE - 0.15, 9);
  });

  it('counts only outcomes that were known', () => {
    expect(basisAfter(wins(30), {}, 6).own).toBeNull();
    expect(basisAfter(wins(30), {}, 20).own.calls).toBe(2);
  });

  it('keeps models, presets, formats, horizons and sides apart, and leaves out calls without odds', () => {
    const others = [MODEL, { rules: TEXTBOOK_RULES }, { format: 'bull-bear' }, { horizonDays: 30 }];
    expect(others.map((terms) => basisAfter(wins(30), terms).own)).toEqual([null, null, null, null]);
    expect(basisAfter(wins(30), {}, 700, 'SELL').own).toBeNull();
    expect(basisAfter(wins(30, (week) => [week * 7, { baseChance: undefined }])).own).toBeNull();
  });
});

it.each(['bull-bear', 'war-room'])('stays near the base chance on random walks in a %s', async (format) => {
  const core = testCore();
  const assets = [1, 2].map((seed) =>
    assetOf(`W${seed}-USDT.csv`, candlesOf({ count: 700, seed, drift: 0, start: '2019-01-01' })),
  );
  const { id, report } = await backtestToEnd(core, { assets, format, every: 3 });
  // A SELL is right when the price does not end higher.
  const shifts = (await linesOf(core, id))
    .filter(({ action }) => action === 'SELL')
    .map(({ odds }) => Math.abs(odds.right - (1 - odds.up)));
  expect(Math.max(...shifts)).toBeGreaterThan(0.001);
  expect(Math.max(...shifts)).toBeLessThan(0.02);
  const { stated, happened } = report.scorecard.odds.chances.find(({ name }) => name === 'right');
  expect(happened.interval.low).toBeLessThan(stated);
  expect(happened.interval.high).toBeGreaterThan(stated);
});
