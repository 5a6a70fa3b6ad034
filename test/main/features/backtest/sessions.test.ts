import { describe, expect, it } from 'vitest';
import { describeStep } from '../../../../src/shared/debate/verdict-wording';
import { isoDate } from '../../../../src/shared/time';
import { startPanel } from '../../../support/scripted-panel';
import { asFile, testCore, untilEnded } from '../../../support/test-core';
import { toCsv } from '../../../support/generated-candles';
import { documentOf, importInto } from '../export/sessions';
import { assetOf, backtestToEnd, candlesOf, debateOf } from './support';

const DAYS = candlesOf();
const HOURS = candlesOf({ timeframe: '1h', count: 2400, drift: 0, noise: 0.01 });

/** The same bars up to `lastMs`, and after it another market's. */
const withOtherFuture = (candles, lastMs: number) =>
  candles.map((candle) =>
    candle.closedAt <= lastMs
      ? candle
      : { ...candle, high: candle.high * 1.03, close: candle.high * 1.02, volume: 5000 },
  );

describe("a backtest's session", () => {
  it.each([
    ['daily bars', DAYS, { every: 20 }],
    ['hourly bars and the days made of them', HOURS, { every: 600 }],
    ['weeks made of days', candlesOf({ count: 700 }), { every: 10, timeframe: '1w' }],
    ['a blind run', DAYS, { every: 20, blind: true }],
  ])('shows the same whatever came later: %s', async (_, candles, options) => {
    async function shown(bars) {
      const core = testCore({ now: '2025-06-02T12:00Z' });
      const run = await backtestToEnd(core, { assets: [assetOf('AAA-USDT.csv', bars)], ...options });
      const { id, asOf } = await debateOf(core, run.id, run.rows[2]);
      const { candles, dailyCandles, events } = documentOf(core, id);
      const html = core.exports.session(id, 'html').text.replaceAll(id, '');
      const charts = [core.sessions.chart(id), core.review.chart(id)];
      return { asOf, candles, dailyCandles, events, html, charts };
    }
    const first = await shown(candles);
    const asOfMs = Date.parse(first.asOf);
    expect(candles.at(-1).closedAt).toBeGreaterThan(asOfMs);
    expect(isoDate(first.candles.at(-1).closedAt)).toBe(isoDate(asOfMs));
    expect(await shown(withOtherFuture(candles, asOfMs))).toEqual(first);
  });

  it('holds no later bar when a model debated it, and imports into the list', async () => {
    const [core, there, model] = [testCore(), testCore(), await startPanel()];
    const assets = [assetOf('AAA-USDT.csv')];
    const run = await backtestToEnd(core, { assets, every: 100, rounds: 1, ...model.seated });
    const { id } = await debateOf(core, run.id, run.rows[0]);
    expect(core.log.candles(id)).toEqual(DAYS.slice(0, 60));
    importInto(there, documentOf(core, id));
    expect(there.sessions.list()).toMatchObject([{ id, imported: true }]);
    expect(there.log.candles(id)).toEqual(DAYS.slice(0, 60));
  });

  it.each([false, true])(
    "reveals the file's later bars on its own scale when asked; blind: %s",
    async (blind) => {
      const core = testCore();
      const assets = [assetOf('BBB-USDT.csv', candlesOf({ seed: 2 })), assetOf('AAA-USDT.csv')];
      const run = await backtestToEnd(core, { assets, every: 20, blind });
      const { id } = await debateOf(core, run.id, { asset: 'AAA/USDT', asOf: isoDate(DAYS[79].time) });
      const { candles, horizonBar } = await core.review.aftermath(id);
      const scale = blind ? 100 / DAYS[79].close : 1;
      expect(candles.map(({ close }) => close / scale)).toEqual(
        DAYS.slice(80, 90).map(({ close }) => expect.closeTo(close, 0)),
      );
      expect(horizonBar).toBe(DAYS[86].time);
    },
  );

  it('gives a what-if its own bars and the one that is made up', async () => {
    const core = testCore();
    const run = await backtestToEnd(core, { assets: [assetOf('AAA-USDT.csv')], every: 20 });
    const { id } = await debateOf(core, run.id, run.rows[1]);
    const { whatIfs } = core.followUps;
    const whatIf = await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: 10 })));
    const candles = core.log.candles(whatIf.id);
    expect(candles.slice(0, -1)).toEqual(DAYS.slice(0, 80));
    expect(candles.at(-1).close).toBeCloseTo(DAYS[79].close * 1.1, 2);
  });

  it.each([1, 4])('is sized on what the backtest trades, with %i assets', async (count) => {
    const core = testCore();
    const assets = Array.from({ length: count }, (_, index) => ({
      file: asFile(`A${index}-USDT.csv`, toCsv(DAYS)),
    }));
    const run = await backtestToEnd(core, { assets, every: 10, capital: '10000', feeBps: 0 });
    const buy = run.rows.find(({ verdict }) => verdict === 'BUY');
    const { verdict } = await debateOf(core, run.id, buy);
    const { fills } = await core.backtests.fills(run.id, buy.asset);
    const sleeve = 10_000 / count;
    expect(fills[0].decidedAt).toBe(buy.asOf);
    expect(Number(verdict.sizing.amount)).toBeCloseTo((sleeve * verdict.shareOfCapital) / 100, 1);
    expect(Number(fills[0].value) / Number(verdict.sizing.amount)).toBeCloseTo(1, 2);
    const share = `${verdict.shareOfCapital.toFixed(2)}% of the sleeve`;
    const told = describeStep(verdict).lines.join(' ');
    expect(told).toContain(`${verdict.shareOfCapital.toFixed(1)}% of the sleeve`);
    expect(verdict.ruling.articles[2].detail).toContain(share);
    expect(told).toContain(`is the ${sleeve.toLocaleString('en')} USD`);
  });
});
