import { Decimal } from 'decimal.js';
import { describe, expect, it } from 'vitest';
import { isoDate } from '../../../../src/shared/time';
import { commandLine } from '../../../support/cli';
import { toCsv } from '../../../support/generated-candles';
import { asFile, testCore } from '../../../support/test-core';
import { assetOf, backtestToEnd, candlesOf } from './support';

/** A sleeve's final equity, from no more of each fill than a broker's statement gives. */
function equityFrom({ capital, fills }, lastClose: number): Decimal {
  return fills.reduce((equity: Decimal, { side, units, price, fee }) => {
    const gain = new Decimal(lastClose).minus(price).times(units);
    return equity.plus(side === 'buy' ? gain : gain.neg()).minus(fee);
  }, new Decimal(capital));
}

describe("a backtest's fills", () => {
  it.each([false, true])("give each asset's return and the whole run's, with shorts %s", async (shorts) => {
    const core = testCore();
    const histories = [1, 2].map((seed) => candlesOf({ seed }));
    const assets = histories.map((candles, index) => assetOf(`A${index}-USDT.csv`, candles));
    const { id, report, rows } = await backtestToEnd(core, { assets, shorts, capital: '10000' });
    let total = new Decimal(0);
    for (const [index, candles] of histories.entries()) {
      const listed = await core.backtests.fills(id, `A${index}/USDT`);
      const equity = equityFrom(listed, candles.at(-1).close);
      total = total.plus(equity);
      expect(equity.toNumber() / 5000 - 1).toBeCloseTo(report.byAsset[index].return, 6);
      expect(Number(listed.end.equity)).toBeCloseTo(equity.toNumber(), 4);
      expect(listed.fills.some(({ held }) => Number(held) < 0)).toBe(shorts);
      expect(listed.fills.map(({ cause }) => cause)).toEqual(expect.arrayContaining(['verdict', 'stop']));

      for (const { at, decidedAt, side, price, value, fee, cause } of listed.fills) {
        expect(Number(fee)).toBeCloseTo(Number(value) * 0.001, 6);
        expect(decidedAt < at).toBe(true);
        if (cause !== 'verdict') continue;
        const { open } = candles.find(({ time }) => time === Date.parse(at));
        expect(Number(price) / open).toBeCloseTo(side === 'buy' ? 1.0005 : 0.9995, 8);
        const decision = rows.find(({ asset, asOf }) => asset === listed.asset && asOf === decidedAt);
        expect(decision.verdict).toBe(side.toUpperCase());
      }
    }
    expect(total.toNumber() / 10_000 - 1).toBeCloseTo(report.performance.strategy.return, 6);
  });

  it('say what each price was multiplied by for later dividends', async () => {
    const [core, candles] = [testCore(), candlesOf({ weekdaysOnly: true })];
    const rows = candles.map(({ time, open, high, low, close }, day) =>
      [isoDate(time), open, high, low, close, (close * (day < 130 ? 0.95 : 1)).toFixed(6), 1000].join(),
    );
    const file = asFile('XYZ.csv', ['Date,Open,High,Low,Close,Adj Close,Volume', ...rows].join('\n'));
    const { id, report } = await backtestToEnd(core, { assets: [{ file }], slippageBps: 0 });
    const listed = await core.backtests.fills(id, 'XYZ');
    const ordered = listed.fills.filter(({ cause }) => cause === 'verdict');
    expect(new Set(ordered.map(({ adjustment }) => adjustment))).toEqual(new Set([0.95, 1]));
    for (const { at, price, adjustment } of ordered) {
      const { open } = candles.find(({ time }) => isoDate(time) === at.slice(0, 10));
      expect(Number(price) / adjustment).toBeCloseTo(open, 2);
    }
    const equity = equityFrom(listed, candles.at(-1).close);
    expect(equity.div(listed.capital).toNumber() - 1).toBeCloseTo(report.byAsset[0].return, 6);
  });

  it('are printed with enough digits to work the return out by hand', async () => {
    const [cli, candles] = [commandLine(), candlesOf()];
    const file = cli.write('AAA-USDT.csv', toCsv(candles));
    const run = await cli.json('backtest', file, '--capital=10000', '--shorts', '--fills');
    const { stdout } = await cli.run('backtests', 'show', run.id, '--fills');
    const fills = [...stdout.replaceAll(',', '').matchAll(/^[\d-]{10} +(buy|sell) .*$/gm)].map(([line]) => {
      const [, side, , , units, price, , fee] = line.split(/ +/);
      return { side, units, price, fee };
    });
    expect(fills).toHaveLength(run.fillList[0].fills.length);
    const equity = equityFrom({ capital: 10_000, fills }, candles.at(-1).close);
    expect(Math.abs(run.return)).toBeGreaterThan(0.01);
    expect(equity.toNumber() / 10_000 - 1).toBeCloseTo(run.return, 4);
  });
});
