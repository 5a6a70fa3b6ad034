import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';
import { toCsv } from '../../../support/generated-candles';
import { testCore } from '../../../support/test-core';
import { assetOf, backtestToEnd, candlesOf, linesOf } from './support';

const read = (path: string) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('backtest --decisions FILE', () => {
  it('writes what a debate gives on each day, in the prices of that day', async () => {
    const cli = commandLine();
    // The file is not adjusted for its split of ten for one, which the price gate mends for later days only.
    const candles = candlesOf({ weekdaysOnly: true, price: 900 }).map((bar, index) => {
      const [open, high, low, close] = [bar.open, bar.high, bar.low, bar.close].map((price) => price / 10);
      return index < 150 ? bar : { ...bar, open, high, low, close, volume: bar.volume * 10 };
    });
    const [file, out] = [cli.write('AAA.csv', toCsv(candles)), `${cli.home}-lines/run.jsonl`];
    const split = `--jump=AAA@${new Date(candles[150].time).toISOString().slice(0, 10)}=10:1`;
    const run = await cli.json('backtest', file, split, '--no-learning', '--every=4', '--decisions', out);
    const lines = read(out);
    expect(run).not.toHaveProperty('decisionList');
    expect(lines).toHaveLength(run.decisions);
    expect(lines.map(({ close }) => close)).toEqual(lines.map((_, at) => candles[59 + 4 * at].close));
    expect(lines.find(({ action }) => action === 'HOLD').plan).toBeNull();
    for (const line of [lines.find(({ plan }) => plan), lines.at(-1)]) {
      const { verdict } = await cli.json(
        'debate',
        'AAA',
        '--prices',
        file,
        '--as-of',
        line.asOf.slice(0, 10),
      );
      const { action, plan, odds } = verdict;
      expect(line).toEqual({ symbol: 'AAA', asOf: line.asOf, close: line.close, action, plan, odds });
    }

    const again = ['backtests', 'show', run.id, '--decisions', cli.write('again.jsonl', 'mine')];
    expect(await cli.run(...again)).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
    expect(readFileSync(again[4], 'utf8')).toBe('mine');
    await cli.run(...again, '--force');
    expect(read(again[4])).toEqual(lines);
  });

  it('refuses a place that it cannot write before it starts, and writes nothing for an estimate', async () => {
    const cli = commandLine();
    const [file, out] = [cli.prices(), `${cli.home}.jsonl`];
    expect(await cli.run('backtest', file, '--decisions', `${file}/run.jsonl`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('could not be written'),
    });
    await cli.run('backtest', file, '--decisions', out, '--estimate');
    expect([await cli.json('backtests', 'list'), existsSync(out)]).toEqual([[], false]);
  });

  it("puts a blind run back on the file's prices", async () => {
    const [core, candles] = [testCore(), candlesOf()];
    const { id } = await backtestToEnd(core, { assets: [assetOf('AAA-USDT.csv')], every: 4, blind: true });
    const lines = await linesOf(core, id);
    expect(lines.some(({ plan }) => plan)).toBe(true);
    for (const [at, { close, plan, odds }] of lines.entries()) {
      expect(close).toBe(candles[59 + 4 * at].close);
      expect(odds.range.p50 / close).toBeCloseTo(1, 1);
      expect(plan?.entry ?? close).toBeCloseTo(close, 3);
    }
  });
});
