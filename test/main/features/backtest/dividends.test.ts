import { describe, expect, it, onTestFinished } from 'vitest';
import { isoDate } from '../../../../src/shared/time';
import { generatedCandles } from '../../../support/generated-candles';
import { startMarketServer } from '../../../support/market-server';
import { asFile, debateToEnd, testCore } from '../../../support/test-core';
import { backtestToEnd } from './support';

const NOW = '2025-06-02T12:00Z';
const days = generatedCandles({ start: '2024-06-03', count: 130, price: 200, weekdaysOnly: true });
const EX_DAY = 100;
/** A dividend of a twentieth of the price, reinvested. */
const PAID_OUT = 0.95;
const RUN = { feeBps: 0, slippageBps: 0, format: 'bull-bear', from: isoDate(days[90].time) };
const priceGrowth = days.at(-1).close / days[91].open;

function fileWith(adjustedClose: (close: number, day: number) => string | number) {
  const rows = days.map(({ time, open, high, low, close }, day) =>
    [isoDate(time), open, high, low, close, adjustedClose(close, day), 1000].join(),
  );
  return asFile('XYZ.csv', ['Date,Open,High,Low,Close,Adj Close,Volume', ...rows].join('\n'));
}
const withDividend = fileWith((close, day) => (close * (day < EX_DAY ? PAID_OUT : 1)).toFixed(6));

describe('dividends', () => {
  it("are in a symbol's backtest", async () => {
    const dividends = [{ date: isoDate(days[EX_DAY].time), amount: days[EX_DAY - 1].close * (1 - PAID_OUT) }];
    const market = await startMarketServer({
      candles: { XYZ: days },
      stocks: { XYZ: { name: 'Xyz', dividends } },
      now: () => Date.parse(NOW),
    });
    onTestFinished(market.close);
    const core = testCore({ mirror: market.url, now: NOW });
    const { report } = await backtestToEnd(core, { ...RUN, assets: [{ symbol: 'XYZ' }] });
    expect(report.performance.buyAndHold.return).toBeCloseTo(priceGrowth / PAID_OUT - 1, 4);
  });

  it("are in a file's backtest through its adjusted close, which no verdict sees", async () => {
    const run = (file) =>
      backtestToEnd(testCore({ now: NOW }), { ...RUN, off: ['learning'], assets: [{ file }] });
    const [paid, unpaid] = [await run(withDividend), await run(fileWith((close) => close))];
    expect(paid.report.performance.buyAndHold.return).toBeCloseTo(priceGrowth / PAID_OUT - 1, 4);
    expect(unpaid.report.performance.buyAndHold.return).toBeCloseTo(priceGrowth - 1, 4);
    expect((1 + paid.rows[0].change) * PAID_OUT).toBeCloseTo(1 + unpaid.rows[0].change, 4);
    expect(paid.rows.map(({ position }) => position)).toEqual(unpaid.rows.map(({ position }) => position));
  });

  it.each([
    ['a gap', (close, day) => (day === 5 ? '' : close * PAID_OUT)],
    ['too few digits', (close) => (close / 1000).toFixed(2)],
  ])('are left out, with a note, when the adjusted close has %s', async (_, adjustedClose) => {
    const assets = [{ file: fileWith(adjustedClose) }];
    const run = await backtestToEnd(testCore({ now: NOW }), { ...RUN, assets });
    expect(run.report.performance.buyAndHold.return).toBeCloseTo(priceGrowth - 1, 4);
    expect(run.assets[0].notes.join()).toMatch(/leave out dividends/);
  });

  it('are in the score of a call on such a file', async () => {
    const core = testCore({ now: NOW });
    await debateToEnd(core, { symbol: 'XYZ', file: withDividend, asOf: isoDate(days[90].time) });
    await core.record.catchUp();
    const { entry, exit, change } = core.record.view().calls[0].outcome;
    expect(entry).toBe(days[91].open);
    expect(change).toBeCloseTo(exit / entry / PAID_OUT - 1, 4);
  });
});
