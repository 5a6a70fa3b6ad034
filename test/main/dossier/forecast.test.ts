import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  chanceOfCloseUnder,
  chanceOfTouch,
  closeUnder,
  levelTouched,
} from '../../../src/main/analysis/odds/chances';
import { earningsDayMove, plainVolatility } from '../../../src/main/analysis/odds/volatility';
import { mean } from '../../../src/main/analysis/statistics';
import { study } from '../../../src/main/analysis/study';
import { forecastOf } from '../../../src/main/dossier/forecast';
import { readPriceFile } from '../../../src/main/sources/files/price-file';
import { describeOdds } from '../../../src/shared/debate/odds-wording';
import { DAY_MS, isoTime } from '../../../src/shared/time';
import { generatedCandles, seededRandom, toCsv } from '../../support/generated-candles';
import { asFile, debateToEnd, onGenerated, testCore, untilEnded } from '../../support/test-core';
import { hasTestData, testData } from '../../support/test-data';

function forecastAt(whole, index: number, { horizonDays = 30, assetClass = 'stock', facts = {} } = {}) {
  const last = whole.candles[index];
  const bars = { ...whole, index, last };
  const known = { 'price.close': last.close, ...facts };
  return forecastOf(
    { instrument: { assetClass }, bars, daily: bars, asOfMs: last.closedAt, horizonDays } as never,
    new Map(
      Object.entries(known).map(([id, value]) => [id, { value, knownAt: isoTime(last.closedAt) }]),
    ) as never,
  );
}

const lastForecast = (candles, options = {}, timeframe = '1d') =>
  forecastAt(study(candles, timeframe as never), candles.length - 1, options);

/** Bars with closes only, which move by each of these log returns in turn. */
function closesOnly(returns: number[], options = {}) {
  let close = 100;
  return generatedCandles({ count: returns.length, ...options }).map((bar, at) => {
    close *= Math.exp(returns[at]);
    return { ...bar, open: close, high: close, low: close, close };
  });
}

const seesaw = (count: number, size: number) =>
  Array.from({ length: count }, (_, at) => (at % 2 ? size : -size));

/** How the forecasts of every `every`th bar turned out. */
function outcomes(candles, { every, fromMs = -Infinity, timeframe = '1d', ...options }) {
  const whole = study(candles, timeframe as never);
  const found = [];
  for (let index = 59; index < candles.length; index += every) {
    const endMs = candles[index].closedAt + options.horizonDays * DAY_MS;
    if (candles[index].time < fromMs || endMs >= candles.at(-1).closedAt) continue;
    const forecast = forecastAt(whole, index, options);
    const after = candles.slice(index + 1, index + 40).filter(({ closedAt }) => closedAt <= endMs);
    const { close } = after.at(-1);
    const stop = levelTouched(forecast, -1, 0.2);
    found.push({
      inside: close >= closeUnder(forecast, 0.1) && close <= closeUnder(forecast, 0.9),
      stopped: after.some(({ low }) => low <= stop),
    });
  }
  return found;
}

const shareOf = (found, field: string) => mean(found.map((one) => Number(one[field])));

describe('the volatility', () => {
  it('weighs the last week, month and quarter against the year', () => {
    const candles = closesOnly([...seesaw(300, 0.01), ...seesaw(5, 0.03)]);
    const history = { ...study(candles, '1d'), index: candles.length - 1 };
    const [week, month, quarter, year] = [0.03, 0.32 / 22, 0.76 / 66, 2.62 / 252];
    const daily = Math.sqrt(Math.PI / 2) * (0.2 * week + 0.3 * month + 0.1 * quarter + 0.4 * year);
    expect(plainVolatility(history, 'stock', 16, [0.2, 0.3, 0.1])).toBeCloseTo(4 * daily, 10);
  });

  it('is the same at any price, and whatever comes later', () => {
    const candles = generatedCandles({ count: 900 });
    const known = candles.slice(0, 600);
    const scaled = known.map((bar) => ({
      ...bar,
      high: bar.high / 1e9,
      low: bar.low / 1e9,
      close: bar.close / 1e9,
    }));
    expect(forecastAt(study(candles, '1d'), 599)).toEqual(lastForecast(known));
    expect(lastForecast(scaled).volatility).toBeCloseTo(lastForecast(known).volatility, 10);
  });

  it('narrows for an asset that has always moved less than its days suggest', () => {
    const [short, long] = [60, 1000].map((count) => lastForecast(closesOnly(seesaw(count, 0.01))).volatility);
    expect(long).toBeLessThan(short * 0.7);
  });

  it('counts trading days, so two days from a Friday are one session and from a Monday about two', () => {
    const candles = generatedCandles({ count: 101, start: '2024-01-01', weekdaysOnly: true });
    const sessions = (count: number, options) => lastForecast(candles.slice(0, count), options).sessions;
    expect([100, 101].map((count) => sessions(count, { horizonDays: 2 }))).toEqual([1, 1.9]);
    expect(sessions(100, { horizonDays: 7, assetClass: 'crypto' })).toBe(7);
  });

  it('is missing for prices that are too few or never move', () => {
    expect(lastForecast(generatedCandles({ count: 20 }))).toBeNull();
    expect(lastForecast(closesOnly(Array(100).fill(0)))).toBeNull();
  });
});

describe('an earnings report', () => {
  const returns = seesaw(504, 0.01).map((move, at) => (at % 63 === 30 ? move * 8 : move));
  const candles = closesOnly(returns, { weekdaysOnly: true });

  it('widens a horizon that holds it by what an ordinary horizon lacks of it', () => {
    const plain = lastForecast(candles);
    const widened = lastForecast(candles, { facts: { 'earnings.days': 30 } });
    expect(earningsDayMove({ ...study(candles, '1d'), index: 503 })).toBeCloseTo(0.08, 9);
    expect(widened.volatility ** 2 - plain.volatility ** 2).toBeCloseTo(
      0.0064 * (1 - plain.sessions / 63),
      9,
    );
  });

  it('leaves a horizon alone that ends before it', () => {
    expect(lastForecast(candles, { facts: { 'earnings.days': 31 } })).toEqual(lastForecast(candles));
  });
});

describe.each([1, 2, 7, 30, 100, 365, 3650])('the chances over %i days', (horizonDays) => {
  it.each([0.002, 0.1])('agree with each other at a noise of %f', (noise) => {
    const forecast = lastForecast(generatedCandles({ noise }), { horizonDays });
    for (const chance of [0.05, 0.2, 0.5]) {
      const [stop, target] = ([-1, 1] as const).map((side) => levelTouched(forecast, side, chance));
      expect(0 < stop && stop < forecast.price && forecast.price < target).toBe(true);
      expect([stop, target].map((level) => chanceOfTouch(forecast, level))).toEqual([
        expect.closeTo(chance, 9),
        expect.closeTo(chance, 9),
      ]);
      expect(chanceOfCloseUnder(forecast, closeUnder(forecast, chance))).toBeCloseTo(chance, 9);
      // A close beyond a level has touched it.
      expect(chanceOfCloseUnder(forecast, stop)).toBeLessThanOrEqual(chance);
      expect(1 - chanceOfCloseUnder(forecast, target)).toBeLessThanOrEqual(chance);
    }
  });
});

describe('the 80% range', () => {
  it.each([
    ['quiet days', 0.003, '1d', 7],
    ['wild days', 0.05, '1d', 7],
    ['weeks', 0.04, '1w', 28],
  ])('holds on a random walk of %s', (_, deviation, timeframe, horizonDays) => {
    const random = seededRandom(5);
    const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
    const candles = closesOnly(
      Array.from({ length: 8000 }, () => deviation * normal()),
      { timeframe, start: '1900-01-01' },
    );
    const inside = shareOf(
      outcomes(candles, { every: 4, timeframe, horizonDays, assetClass: 'crypto' }),
      'inside',
    );
    expect(Math.abs(inside - 0.8)).toBeLessThan(0.04);
  });

  it.skipIf(!hasTestData).each([
    ['universe', /csv$/, 'stock', 30, 7],
    ['prices', /USDT\.csv$/, 'crypto', 7, 2],
  ])(
    'holds from 2022 on the unseen assets of %s, and a stop is touched as often as it says',
    (folder, wanted, assetClass, horizonDays, every) => {
      const [fromMs, nowMs] = [Date.parse('2022-01-01'), Date.parse('2026-12-01')];
      const found = readdirSync(testData(folder))
        .filter((name) => wanted.test(name))
        .map((name) =>
          readPriceFile(readFileSync(testData(folder, name)), { name, symbol: name.slice(0, -4), nowMs }),
        )
        .flatMap(({ candles }) => outcomes(candles, { every, fromMs, horizonDays, assetClass }));
      expect(Math.abs(shareOf(found, 'inside') - 0.8)).toBeLessThan(0.04);
      expect(Math.abs(shareOf(found, 'stopped') - 0.2)).toBeLessThan(0.05);
    },
  );
});

describe("a verdict's odds", () => {
  it('follow a what-if on the price, and one on the volatility', async () => {
    const core = testCore();
    const original = await debateToEnd(core, onGenerated('ACME'));
    const { whatIfs } = core.followUps;
    const whatIf = async (changes) =>
      untilEnded(core, whatIfs.start(await whatIfs.prepare({ id: original.id, ...changes })));
    const { price, volatility } = original.dossier.forecast;
    const doubled = 2 * original.dossier.facts.find(({ id }) => id === 'volatility.30d').value;
    const moved = await whatIf({ move: -20 });
    expect(moved.dossier.forecast.price).toBeCloseTo(price * 0.8, 6);
    expect(moved.verdict.odds.range.p50 / price).toBeCloseTo(0.8, 1);
    expect((await whatIf({ facts: { 'volatility.30d': doubled } })).dossier.forecast.volatility).toBeCloseTo(
      2 * volatility,
      9,
    );
  });

  it('are null on a few days of hourly bars, and the verdict says why', async () => {
    const file = asFile('hours.csv', toCsv(generatedCandles({ count: 200, timeframe: '1h' as never })));
    const { verdict, dossier } = await debateToEnd(testCore(), { symbol: 'BTC/USDT', file });
    expect(verdict.odds).toBeNull();
    expect(describeOdds(verdict, dossier)).toEqual([
      expect.stringMatching(/^There are no odds\. It needs the prices of over 20 days/),
    ]);
  });

  it('are said with the implied move beside them, and owned as hindsight before 2022', () => {
    const verdict = { horizonDays: 30, odds: { range: { p10: 90, p90: 112 }, up: 0.53, right: 0.514 } };
    const dossier = {
      asOf: '2021-06-01T23:59:59.999Z',
      forecast: { price: 100, volatility: 0.08, earningsMove: 0.05 },
      facts: [{ id: 'options.implied_move', value: 9.5 }],
    };
    expect(describeOdds(verdict as never, dossier as never).join(' ')).toMatch(
      /30 days.*90\.00 \(-10\.0%\).*112\.00 \(\+12\.0%\).*right is 51%.*coin toss.*earnings.*±9\.50?%.*±8\.00?%.*hindsight/,
    );
  });
});

it('gives odds in order where ten years of wild swings take the range to nothing', async () => {
  const core = testCore();
  const { id } = await debateToEnd(core, { ...onGenerated('BTC/USDT', { count: 70 }), horizonDays: 3650 });
  const { whatIfs } = core.followUps;
  const rerun = await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: -99.9 })));
  const prices = Object.values(rerun.verdict.odds.range);
  expect(prices.every(Number.isFinite)).toBe(true);
  expect(prices).toEqual(prices.toSorted((a, b) => a - b));
  expect(core.exports.session(rerun.id, 'html').text).not.toMatch(/NaN|Infinity/);
});
