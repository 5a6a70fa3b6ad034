import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { symbolFromFileName } from '../../../../src/main/sources/files/price-file';
import { barLabel } from '../../../../src/shared/timeframe';
import { hasTestData, testData } from '../../../support/test-data';
import { read } from './price-files';

const filesIn = (folder) =>
  hasTestData ? readdirSync(testData(folder)).filter((name) => name.endsWith('.csv')) : [folder];

describe.skipIf(!hasTestData)('real files', () => {
  it.each(filesIn('raw-exports'))('reads the export %s', (name) => {
    const expected = JSON.parse(readFileSync(testData('raw-exports', 'expected.json'), 'utf8'))[name];
    const bytes = readFileSync(testData('raw-exports', name));
    const { candles, timeframe, notes, instrument } = read(bytes, { name, symbol: expected.symbol });
    const last = candles.at(-1);
    expect(expected).toMatchObject({
      interval: timeframe,
      rows: candles.length,
      skippedRows: Number(/Skipped (\d+)/.exec(notes.join())?.[1] ?? 0),
      firstDate: barLabel(candles[0].time, timeframe),
      lastDate: barLabel(last.time, timeframe),
      lastOpen: last.open,
      lastClose: last.close,
      lastVolume: last.volume,
    });
    expect(instrument.assetClass).toBe(/BTC|XBT|ETH/.test(name) ? 'crypto' : 'stock');
  });

  it.each(filesIn('prices'))('reads every value of %s', (name) => {
    const text = readFileSync(testData('prices', name), 'utf8');
    const { candles, timeframe, instrument } = read(text, { name, symbol: symbolFromFileName(name) });
    const rows = candles.map((c) =>
      [barLabel(c.time, timeframe), c.open, c.high, c.low, c.close, c.volume].join(),
    );
    const lines = text.trim().split(/\r?\n/).slice(1);
    const plain = (line) => line.replaceAll(/(?<=,)[^,]+/g, (cell) => String(Number(cell)));
    expect(rows).toEqual(lines.map(plain));
    expect(instrument.assetClass).toBe(name.includes('-USD') ? 'crypto' : 'stock');
  });
});
