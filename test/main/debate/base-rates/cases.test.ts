import { describe, expect, it } from 'vitest';
import { keyOf } from '../../../../src/main/debate/base-rates/attach';
import { findingOf, readingsIn } from '../../../../src/main/debate/base-rates/base-rates';
import { casesOf, countOf, readTrials, trialsIn } from '../../../../src/main/debate/base-rates/cases';
import { pooledCount } from '../../../../src/main/debate/base-rates/pooled';
import { POOLED_FINGERPRINT } from '../../../../src/main/debate/base-rates/pooled-counts';
import { describeBaseRate } from '../../../../src/shared/dossier/base-rate';
import { DEFAULT_RULES } from '../../../../src/shared/settings/rules';
import { DAY_MS, isoDate } from '../../../../src/shared/time';
import { generatedCandles, seededRandom } from '../../../support/generated-candles';
import { SETS_WITH_HISTORY, historyOn, readingsFingerprint } from '../../../support/past-readings';
import { inventedPast, load, replayOn } from '../../../support/replays';
import { testCore } from '../../../support/test-core';

async function findingsOn(candles): Promise<Record<string, string>> {
  const history = historyOn(candles);
  const read = await readTrials(trialsIn(history), history, SETS_WITH_HISTORY);
  const keys = new Set(read.flatMap(({ readings }) => [...readings.keys()]));
  return Object.fromEntries(
    [...keys].map((key) => [key, findingOf(countOf(casesOf(key, read), 7), key.includes(' up:') ? 1 : -1)]),
  );
}

describe('the dates that are tried', () => {
  it('run from the 60th bar to the last whose horizon has ended', () => {
    const candles = generatedCandles({ count: 100, start: '2023-01-01' });
    const trials = trialsIn(historyOn(candles, { asOfMs: candles[79].closedAt }));
    expect(trials.map(({ start }) => start)).toEqual(candles.slice(59, 73).map(({ time }) => time));
    expect(trials.at(-1)).toMatchObject({
      end: candles[79].time,
      isHigher: candles[79].close > candles[72].close,
    });
  });

  it("end on a stock's last close within the horizon, and never across a hole", () => {
    const instrument = { symbol: 'ACME', name: null, assetClass: 'stock', currency: 'USD' } as const;
    const candles = generatedCandles({ count: 140, weekdaysOnly: true }).filter(
      ({ time }) => isoDate(time) < '2023-05-01' || isoDate(time) > '2023-05-19',
    );
    const trials = trialsIn(historyOn(candles, { instrument, horizonDays: 3 }));
    const ends = Object.fromEntries(trials.map(({ start, end }) => [isoDate(start), isoDate(end)]));
    expect(ends).toMatchObject({ '2023-04-13': '2023-04-14', '2023-04-14': '2023-04-17' });
    const weekly = trialsIn(historyOn(candles, { instrument, horizonDays: 14 }));
    expect(weekly.filter(({ start, end }) => end - start < 10 * DAY_MS)).toEqual([]);
    expect(ends['2023-04-28']).toBeUndefined();
  });

  it('are bounded however long the history is', () => {
    expect(trialsIn(historyOn(generatedCandles({ count: 9000 })))).toHaveLength(700);
  });
});

describe('the cases of a reading', () => {
  const trial = (day: number, isHigher: boolean, fires: boolean, seriesFacts = ['mood']) => ({
    start: day,
    end: day + 3,
    asOfMs: day,
    isHigher,
    seriesFacts,
    readings: new Map(fires ? [['fear', ['mood']]] : []),
  });

  it('never overlap, and are set against the dates on which the rule had its data', () => {
    const trials = [
      trial(0, true, false, []),
      trial(1, true, true),
      trial(2, true, true),
      trial(3, false, true),
      trial(4, false, true),
      trial(5, false, false),
      trial(8, true, true),
    ];
    expect(casesOf('fear', trials).cases.map(({ start }) => start)).toEqual([1, 4, 8]);
    expect(countOf(casesOf('fear', trials), 3)).toEqual({ horizonDays: 3, cases: 3, higher: 2, usual: 0.5 });
    expect(casesOf('greed', trials)).toBeNull();
  });

  it('on strength begin where the benchmark does', async () => {
    const candles = generatedCandles({ count: 600, drift: 0.004 });
    const index = generatedCandles({ count: 600, seed: 2 }).slice(300);
    const history = historyOn(candles, {
      benchmark: { value: { name: 'BTC', candles: index }, source: 'a test' },
    });
    const read = await readTrials(trialsIn(history), history, ['signal']);
    const { cases, usual } = casesOf('signal.strength up: its lead over the market', read);
    const since = read.filter(({ start }) => start >= candles[390].time);
    expect(cases[0].start).toBeGreaterThanOrEqual(candles[390].time);
    expect(usual).toBe(since.filter(({ isHigher }) => isHigher).length / since.length);
  });

  it.each(['ACME', 'ACME/USDT'])('of %s are the readings that a debate on that day gives', async (symbol) => {
    const core = testCore({ now: '2026-01-01' });
    const replay = await replayOn(core, {
      ...load(core, inventedPast(symbol)),
      format: 'war-room',
      devil: true,
    });
    const { session, research } = await replay.open(419, { factsOnly: true });
    const history = {
      ...session.dossier,
      ...research,
      asOfMs: Date.parse(session.asOf),
      rules: session.terms.rules,
      series: (name) => core.series.points(name),
    };
    const read = await readTrials(trialsIn(history), history, SETS_WITH_HISTORY);
    expect(read.length).toBeGreaterThan(90);
    for (const { start, readings } of read) {
      const index = replay.candles.findIndex(({ time }) => time === start);
      const { dossier, terms } = (await replay.open(index, { factsOnly: true })).session;
      const given = readingsIn(dossier, terms)
        .filter(({ reading }) => !reading.claim.facts.some((id) => id.startsWith('news')))
        .map(({ reading }) => keyOf(reading));
      expect([...readings.keys()].sort()).toEqual(given.sort());
    }
  });
});

describe('the finding', () => {
  const count = (higher: number, cases = 100) => ({ horizonDays: 30, cases, higher, usual: 0.5 });

  it('needs three standard errors, which are 15 cases in 100', () => {
    expect([34, 35, 65, 66].map((higher) => findingOf(count(higher), 1))).toEqual([
      'reversed',
      'nothing',
      'nothing',
      'borne-out',
    ]);
    expect([34, 66].map((higher) => findingOf(count(higher), -1))).toEqual(['borne-out', 'reversed']);
    expect(findingOf(count(29, 29), 1)).toBe('too-few');
  });

  it('takes pooled cases at their worth', () => {
    const pool = { market: 'stock', assets: 30, lastYear: 2021, worth: 100 } as const;
    expect(findingOf(count(600, 1000), 1)).toBe('borne-out');
    expect(findingOf({ ...count(600, 1000), pool }, 1)).toBe('nothing');
    expect(describeBaseRate({ finding: 'nothing', count: { ...count(600, 1000), pool } })).toBe(
      'After this, the price was higher 30 days later in 60% of 1,000 cases across 30 stocks up to 2021, worth 100 separate ones; usually 50%. It has meant nothing beyond chance.',
    );
  });

  it('gives a few cases as they are', () => {
    expect(describeBaseRate({ finding: 'too-few', count: count(7, 12) })).toBe(
      'After this, the price was higher 30 days later in 7 of 12 separate cases; usually 50%. Too few cases to tell.',
    );
  });

  it('is almost never that a reading meant something on a random walk', async () => {
    const findings = [];
    for (let seed = 1; seed <= 25; seed++)
      findings.push(...Object.values(await findingsOn(generatedCandles({ seed, count: 2400, noise: 0.04 }))));
    const judged = findings.filter((finding) => finding !== 'too-few');
    expect(judged.length).toBeGreaterThan(500);
    expect(judged.filter((finding) => finding !== 'nothing').length / judged.length).toBeLessThan(0.005);
  }, 60_000);

  it('is that it did, where trends were made to last', async () => {
    const random = seededRandom(5);
    const drifts = Array.from({ length: 40 }, () => (random() < 0.5 ? 0.007 : -0.007));
    const found = await findingsOn(
      generatedCandles({ count: 2400, drift: (at) => drifts[Math.floor(at / 60)] }),
    );
    expect(found).toMatchObject({
      'signal.stackedAverages up: the uptrend': 'borne-out',
      'signal.stackedAverages down: the downtrend': 'borne-out',
      'signal.rsiExtreme down: the overbought RSI': 'reversed',
    });
  });
});

describe('the pooled counts', () => {
  const candles = generatedCandles({ start: '2021-06-01' });
  const pooled = (more = {}) =>
    pooledCount('signal.rsiLean up: the firm RSI', 'signal', historyOn(candles, more));

  it("are of today's rules, or else `npm run fit -- base-rates` is due", async () => {
    expect(await readingsFingerprint()).toBe(POOLED_FINGERPRINT);
  });

  it('are worth fewer separate cases than they hold', () => {
    const { cases, pool } = pooled();
    expect(pool).toMatchObject({ market: 'crypto', lastYear: 2021 });
    expect(pool.worth).toBeLessThan(cases);
  });

  it('are not used before 2022, for another horizon or timeframe, or under other thresholds', () => {
    expect(pooled({ asOfMs: Date.parse('2021-12-31T23:59:59.999Z') })).toBeNull();
    expect(pooled({ horizonDays: 8 })).toBeNull();
    expect(pooled({ bars: { ...historyOn(candles).bars, timeframe: '4h' } })).toBeNull();
    expect(pooled({ rules: { ...DEFAULT_RULES, overbought: 80 } })).toBeNull();
    expect(pooled({ rules: { ...DEFAULT_RULES, lossPerTrade: 1 } })).toEqual(pooled());
  });
});
