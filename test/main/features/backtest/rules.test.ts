import { describe, expect, it } from 'vitest';
import { describeReturn, share } from '../../../../src/shared/backtest/wording';
import { importSeries } from '../../../../src/main/features/prices/series';
import { isoDate } from '../../../../src/shared/time';
import { toCsv } from '../../../support/generated-candles';
import { asFile, testCore } from '../../../support/test-core';
import { assetOf, backtestToEnd, candlesOf, debateOf, readBack } from './support';

const verdictsOf = (rows) =>
  rows.map(({ asOf, verdict, confidence, position }) => [asOf, verdict, confidence, position]);

describe('a backtest with rule agents', () => {
  it('decides every bar that has enough history, and accounts for each decision', async () => {
    const { headline, rows, assets, report, kind } = await backtestToEnd(testCore(), {
      assets: [assetOf('AAA-USDT.csv')],
    });
    expect(kind).toBe('rules-replay');
    expect(assets).toMatchObject([
      { name: 'AAA/USDT', assetClass: 'crypto', format: 'bull-bear', planned: 141 },
    ]);
    const count = (...results) => rows.filter(({ result }) => results.includes(result)).length;
    expect(count('right')).toBeGreaterThan(0);
    expect(headline).toMatchObject({
      decisions: 141,
      unscored: 7,
      failed: 0,
      calls: count('right', 'wrong'),
      hitRate: count('right') / count('right', 'wrong'),
      feesAmount: report.performance.strategy.fees,
    });
    expect(headline.fees).toBeCloseTo(Number(headline.feesAmount) / 100_000, 12);
    expect(describeReturn(headline)).toContain(`kept ${share(report.performance.strategy.exposure)} of`);
    const alwaysBuy = report.scorecard.baselines.find(({ name }) => name === 'alwaysBuy');
    expect(headline.baselines.alwaysBuy.hitRate).toBe(alwaysBuy.hitRate.value);
    expect(report.byAsset).toMatchObject([headline]);
    const candles = candlesOf();
    expect(rows[0].change).toBeCloseTo(candles[66].close / candles[60].open - 1, 12);
    // One fill, at the first open after the first decision, with 5 bp of slippage and a 10 bp fee.
    expect(headline.baselines.buyAndHold.return).toBeCloseTo(
      candles[199].close / (candles[60].open * 1.0005 * 1.001) - 1,
      5,
    );
  });

  it('reads nothing after the end date', async () => {
    const [core, candles] = [testCore(), candlesOf()];
    const options = { from: isoDate(candles[80].time), to: isoDate(candles[139].time), every: 2 };
    const cut = await backtestToEnd(core, {
      assets: [assetOf('AAA.csv', candles.slice(0, 140))],
      ...options,
    });
    const later = candles.map((bar, index) =>
      index < 150 ? bar : { ...bar, open: 1, high: 1, low: 1, close: 1 },
    );
    const file = asFile('AAA.csv', `${toCsv(later)}2024-01-01,5,1,9,broken,0\n`);
    const whole = await backtestToEnd(core, { assets: [{ file }], ...options });
    expect(cut.rows).toHaveLength(30);
    expect([whole.rows, whole.report, whole.assets]).toEqual([cut.rows, cut.report, cut.assets]);
  });

  it.each(['bull-bear', 'war-room'])(
    'keeps past %s decisions and weights when the future is rewritten',
    async (format) => {
      const [core, candles] = [testCore(), candlesOf({ count: 220 })];
      const future = candlesOf({ count: 220, seed: 9, drift: -0.02, price: candles[179].close });
      const rewritten = candles.map((bar, index) =>
        index < 180 ? bar : { ...future[index - 180], time: bar.time },
      );
      const run = async (bars) => {
        const { id, rows } = await backtestToEnd(core, { assets: [assetOf('AAA.csv', bars)], format });
        const { terms } = await debateOf(core, id, rows[120]);
        return {
          past: verdictsOf(rows.slice(0, 121)),
          later: verdictsOf(rows.slice(121)),
          learned: terms.learned,
        };
      };
      const [one, other] = [await run(candles), await run(rewritten)];
      expect(one.learned.lessons).toHaveLength(3);
      expect(one.learned.weights.some(({ weight, base }) => weight !== base)).toBe(format === 'war-room');
      expect([other.past, other.learned]).toEqual([one.past, one.learned]);
      expect(other.later).not.toEqual(one.later);
    },
  );

  it('reports no edge on random walks', async () => {
    // Each comparison passes by luck once in forty times, whatever the sample. A large one shows a smaller real edge.
    const assets = Array.from({ length: 40 }, (_, index) => index + 1).map((seed) =>
      assetOf(`W${seed}.csv`, candlesOf({ count: 500, seed, drift: 0 })),
    );
    const { report } = await backtestToEnd(testCore(), { assets, every: 3, feeBps: 0, slippageBps: 0 });
    const { hitRate, baselines } = report.scorecard;
    expect(hitRate.count).toBeGreaterThan(200);
    expect(hitRate.interval.low).toBeLessThan(0.5);
    expect(baselines.map(({ finding }) => finding)).not.toContain('better');
    expect(report.performance.comparison.timing.low).toBeLessThan(0);
  });

  it('names each asset that it leaves out, and shares the capital among the rest', async () => {
    const assets = [
      assetOf('AAA.csv'),
      assetOf('SHORT.csv', candlesOf({ count: 30 })),
      { file: asFile('JUNK.csv', 'no') },
      { symbol: 'NVDA' },
    ];
    const { skipped, report } = await backtestToEnd(testCore(), { assets, every: 50, capital: '5000' });
    expect(skipped.map(({ name }) => name)).toEqual(['SHORT.csv', 'JUNK.csv', 'NVDA']);
    expect(skipped[0].why).toContain('only 30 bars');
    expect(report.performance).toMatchObject({ capital: '5000', sleeves: 1 });
  });

  it.each([
    [{ from: '2023-06-01', to: '2023-05-01' }, 'after the end date'],
    [{ from: '2025-01-01' }, 'choose an earlier start date'],
    [{ assets: [assetOf('AAA.csv'), assetOf('AAA (1).csv')] }, 'more than once'],
    [{ news: [asFile('AAA.csv', ''), asFile('BBB.csv', '')] }, 'BBB.csv is not named for any of the assets'],
    [{ plainCall: true }, 'asks a model'],
    [{ capital: '0.001' }, 'use a larger one'],
  ])('refuses bad input and stores nothing (%#)', async (change, message) => {
    const { backtests } = testCore();
    await expect(backtests.prepare({ assets: [assetOf('AAA.csv')], ...change })).rejects.toMatchObject({
      kind: 'bad-input',
      message: expect.stringContaining(message),
    });
    expect(backtests.list()).toEqual([]);
  });

  it('resumes to the result of an unbroken run, whatever Settings say by then', async () => {
    const core = testCore();
    const request = { assets: [assetOf('AAA.csv', candlesOf({ count: 600 }))], format: 'war-room' as const };
    const unbroken = await backtestToEnd(core, request);
    const id = core.backtests.launch(await core.backtests.prepare(request));
    while (core.backtests.summary(id).decided === 0) await new Promise(setImmediate);
    expect(() => core.backtests.delete(id)).toThrow('still running');
    await core.backtests.stop(id);
    expect(core.backtests.summary(id)).toMatchObject({ status: 'stopped', decided: 500, headline: null });

    const { rules } = core.settings.get();
    core.settings.update({ rules: { ...rules, actionScore: 1 } });
    core.backtests.resume({ id });
    const resumed = await readBack(core, id);
    expect([resumed.rows, resumed.report]).toEqual([unbroken.rows, unbroken.report]);
    const row = resumed.rows.findLast(({ verdict }) => verdict === 'BUY');
    expect(await debateOf(core, id, row)).toMatchObject({
      warning: null,
      verdict: { action: 'BUY', confidence: row.confidence },
    });
  });

  it('opens a decision as one full debate, which stays out of the session list and goes with the run', async () => {
    const core = testCore();
    const { id, rows } = await backtestToEnd(core, { assets: [assetOf('AAA.csv')], every: 20, blind: true });
    const debate = await debateOf(core, id, rows[3]);
    expect(debate).toMatchObject({
      warning: null,
      asOf: rows[3].asOf,
      terms: { startedBy: 'backtest', blind: true },
    });
    expect(debate.rounds[0].statements).toHaveLength(2);
    expect((await debateOf(core, id, rows[3])).id).toBe(debate.id);
    expect(core.log.list()).toEqual([]);
    await expect(core.backtests.open({ id, asset: 'AAA', asOf: '2023-03-02' })).rejects.toThrow(
      'try 2023-03-01',
    );

    core.backtests.delete(id);
    expect(core.log.has(debate.id)).toBe(false);
    expect(core.database.prepare('SELECT count(*) FROM backtest_inputs').pluck().get()).toBe(0);
  });

  it('says so when a rebuilt debate differs from the one that was scored', async () => {
    const core = testCore();
    const { id, rows } = await backtestToEnd(core, { assets: [assetOf('AAA-USDT.csv')], every: 20 });
    const fear = candlesOf().map(({ time }) => `${isoDate(time)},5`);
    const files = [asFile('crypto-fear-greed.csv', ['date,value', ...fear].join('\n'))];
    importSeries(core.series, { files }, core.clock.now());
    expect((await debateOf(core, id, rows[3])).warning).toContain('but the backtest scored');
  });
});
