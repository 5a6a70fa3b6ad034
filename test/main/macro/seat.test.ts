import { describe, expect, it } from 'vitest';
import { paceOf, phaseOf, PHASES } from '../../../src/main/analysis/macro/cycle';
import { DEFAULT_RULES } from '../../../src/shared/settings/rules';
import { testCore } from '../../support/test-core';
import { NOW, UNKNOWN, company, daysTo, endOf, importRows, macroSeat, monthsTo } from './rig';

const AS_OF = endOf('2024-11-27');
const repeat = (count, value) => Array(count).fill(value);
const spread = (value) => ({ T10Y2Y: { '2024-11-26': value } });
const oil = (now, before = now) => ({ DCOILWTICO: daysTo('2024-11-18', [...repeat(30, before), now]) });
const dxy = (now, before = now) => ({ DXY: daysTo('2024-11-27', [...repeat(30, before), now]) });
const economy = ({ funds = [3, 3], jobless = [4.5, 4.5], prices = [300, 306] } = {}) => ({
  FEDFUNDS: monthsTo('2024-10', [...repeat(6, funds[0]), funds[1]]),
  UNRATE: monthsTo('2024-10', [...repeat(6, jobless[0]), jobless[1]]),
  CPIAUCSL: monthsTo('2024-10', [...repeat(12, prices[0]), prices[1]]),
});

const CHIPS = company('technology', 'Semiconductors');
const UTILITY = company('utilities', 'Utilities - Regulated Electric');
const DRILLER = company('energy', 'Oil & Gas Drilling');
const AIRLINE = company('industrials', 'Airlines');
const CRYPTO = { ...UNKNOWN, kind: 'crypto' };
const fund = (industry) => ({ ...UNKNOWN, kind: 'fund', industry });

async function seat(series, profile: object = UNKNOWN) {
  const core = testCore({ now: NOW });
  importRows(core, series);
  const found = await macroSeat(core, AS_OF, profile);
  expect(found.misread).toEqual([]);
  return found;
}

describe('the facts', () => {
  it('are worked out by date', async () => {
    const { values, exhibits } = await seat({
      DGS10: { '2023-11-24': 4.5, '2024-11-26': 4.3 },
      DGS2: { '2024-11-26': 4.55 },
      ...economy({ funds: [5.25, 4.75], jobless: [3.9, 4.1], prices: [300, 309] }),
      ...oil(75, 60),
      PMI: monthsTo('2024-10', [47, 48.5, 47]),
    });
    expect(values).toMatchObject({
      'curve.spread': -0.25,
      'fed_funds.change': -0.5,
      'unemployment.change': 0.2,
      inflation: 3,
      'oil.change': 25,
      'pmi.previous': 48.5,
      'pmi.mean': 47.5,
    });
    expect(exhibits[0]).toMatchObject({
      labels: ['2Y', '10Y'],
      series: [
        { name: 'Now', values: [4.55, 4.3] },
        { name: 'A year earlier', values: [null, 4.5] },
      ],
    });
  });

  it('take no other month in place of an unpublished one, and no percentage across zero', async () => {
    const { '2023-10-01': _, ...CPIAUCSL } = monthsTo('2024-10', repeat(15, 300));
    const { values, missing } = await seat({
      CPIAUCSL,
      DCOILWTICO: daysTo('2024-11-18', [-5, ...repeat(30, 30)]),
    });
    expect(values).toEqual({ oil: 30 });
    expect(missing).toMatchObject({
      'US inflation': expect.stringContaining('earlier date'),
      'WTI oil, 30-day change': expect.stringContaining('not positive'),
    });
  });
});

describe('the vote', () => {
  it.each([
    [-0.01, 'SELL', { 'the inverted yield curve': -0.7 }],
    [0, 'HOLD', { 'the flat yield curve': -0.1 }],
    [0.25, 'HOLD', {}],
    [1.5, 'HOLD', {}],
    [1.51, 'HOLD', { 'the steep yield curve': 0.15 }],
  ])('on a spread of %s is %s', async (value, vote, signals) => {
    const found = await seat(spread(value), CRYPTO);
    expect([found.vote, found.signals, found.abstains]).toEqual([vote, signals, undefined]);
  });

  it('is BUY for a favoured sector in an early recovery', async () => {
    const found = await seat({ ...spread(2.5), ...economy({ jobless: [9, 8.5] }) }, CHIPS);
    expect(found).toMatchObject({ vote: 'BUY', confidence: 0.3, values: { 'cycle.phase': 1 } });
  });

  it.each([
    [UTILITY, { 'a phase that favours the sector': 0.15 }],
    [CHIPS, { 'the signs of recession': -0.15 }],
    [CRYPTO, { 'the signs of recession': -0.15 }],
    [company('technology', 'Semiconductors', 'Japan'), {}],
    [company(null, null), {}],
  ])('in a recession, for %j', async (profile, signals) => {
    expect((await seat({ ...spread(1), ...economy({ jobless: [5, 6] }) }, profile)).signals).toEqual(signals);
  });

  it.each([
    [oil(95), DRILLER, { 'dear oil': 0.1 }],
    [oil(95), AIRLINE, { 'dear oil': -0.1 }],
    [oil(55), AIRLINE, { 'cheap oil': 0.1 }],
    [oil(55), company('consumer staples', 'Discount Stores'), { 'cheap oil': 0.1 }],
    [oil(90), AIRLINE, {}],
    [oil(95), company('energy', 'Uranium'), {}],
    [dxy(106), CHIPS, { 'a strong dollar': -0.08 }],
    [dxy(94), company('technology', 'Software - Infrastructure'), { 'a weak dollar': 0.05 }],
    [dxy(106), company('financials', 'Banks - Regional', 'India'), { 'a strong dollar': -0.15 }],
    [dxy(106), company('technology', 'Semiconductors', 'Netherlands'), {}],
    [dxy(106), UTILITY, {}],
    [{ ...dxy(94), ...spread(-1) }, fund('Commodities Focused'), { 'a weak dollar': 0.15 }],
    [{ DTWEXBGS: { '2024-11-18': 126 } }, CHIPS, {}],
    [{ PMI: monthsTo('2024-10', [46, 47, 48]) }, UNKNOWN, { 'the shrinking factory activity': -0.15 }],
    [
      { GACDFSA066MSFRBPHI: monthsTo('2024-11', [6, 7, 8]) },
      UNKNOWN,
      { 'the growing factory activity': 0.15 },
    ],
    [{ GACDISA066MSFRBNY: monthsTo('2024-11', [-20, -10, 3]) }, UNKNOWN, {}],
  ])('counts only what the profile supports: case %#', async (series, profile, signals) => {
    expect((await seat(series, profile)).signals).toEqual(signals);
  });

  it('warns of shocks, and is less sure', async () => {
    const { cautions, confidence } = await seat({ ...spread(-1), ...oil(63, 84), ...dxy(106, 100) });
    expect(cautions.map(({ text }) => text)).toEqual([
      'Oil shock: WTI moved -25.0% in 30 days.',
      'Dollar shock: DXY moved +6.0% in 30 days.',
    ]);
    expect(confidence).toBe(0.5);
  });
});

describe('the seat abstains', () => {
  it('with nothing fetched or imported', async () => {
    const { abstains, missing } = await macroSeat(testCore({ now: NOW }), AS_OF);
    expect(abstains).toEqual({ relevant: true, reason: expect.stringMatching(/offline.*series import/) });
    expect(Object.keys(missing)).toEqual(['Macro figures']);
  });

  it('when only the unknown sector could give a direction', async () => {
    const { abstains, missing } = await seat(oil(120));
    expect(abstains.relevant).toBe(true);
    expect(missing['Sector effects of oil, the dollar and the cycle']).toContain('sector is unknown');
  });

  it.each([fund('Long Government'), fund('Trading--Inverse Equity'), { ...UNKNOWN, kind: 'currency' }])(
    'on %j',
    async (profile) => expect((await seat(spread(-1), profile)).abstains.relevant).toBe(false),
  );
});

it.each([
  [{}, 2],
  [{ spreadBp: 200, unemployment: 8 }, 1],
  [{ spreadBp: 200, unemployment: 8, fedFundsChange: 0.25 }, 2],
  [{ spreadBp: 10 }, 2],
  [{ spreadBp: 10, inflation: 4 }, 3],
  [{ fedFundsChange: 1, manufacturing: -2 }, 3],
  [{ unemploymentChange: 0.4 }, 4],
  [{ unemploymentChange: 0.4, manufacturing: 5 }, 2],
])('the signs %j make phase %i', (signs, phase) => {
  const calm = { spreadBp: 80, fedFundsChange: 0, inflation: 2, unemployment: 5, unemploymentChange: 0 };
  expect(phaseOf({ ...calm, manufacturing: null, ...signs }, DEFAULT_RULES)).toBe(PHASES[phase - 1]);
});

it.each([
  [3, 1, 'expanding faster'],
  [1, 3, 'expanding more slowly'],
  [-3, -1, 'contracting faster'],
  [-1, 2, 'newly contracting'],
  [2, Number.NaN, 'expanding'],
])('a survey at %d after %d is %s', (now, before, pace) => expect(paceOf(now, before)).toBe(pace));
