import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { gatePrices } from '../../../src/main/analysis/price-gate/gate';
import { haltedBars } from '../../../src/main/analysis/price-gate/halt';
import { symbolFromFileName } from '../../../src/main/sources/files/price-file';
import { hasTestData, testData } from '../../support/test-data';
import { read } from '../sources/files/price-files';

const filesIn = (folder) =>
  (hasTestData ? readdirSync(testData(folder)) : ['none.csv'])
    .filter((name) => name.endsWith('.csv'))
    .map((name) => [folder, name]);

const open = (folder, name) =>
  read(readFileSync(testData(folder, name)), { name, symbol: symbolFromFileName(name) });
const findings = (history) => {
  const { notes, doubts } = gatePrices({ ...history, notes: [] }, new Map());
  return [...notes, ...doubts.map(({ question }) => question)];
};

describe.skipIf(!hasTestData)('real prices', () => {
  it.each([...filesIn('prices'), ...filesIn('universe')])(
    '%s/%s keeps its crashes, as of any day',
    (folder, name) => {
      const history = open(folder, name);
      const { candles } = history;
      const isWide = (bar, at) =>
        at > 0 && Math.max(bar.high / candles[at - 1].close, candles[at - 1].close / bar.low) > 1.15;
      const ends = new Set(
        candles.flatMap((bar, at) => (isWide(bar, at) ? [1, 2, 3, 4, 5, 6].map((after) => at + after) : [])),
      );
      for (const end of [...ends, candles.length]) {
        const adjusted = history.adjusted?.slice(0, end);
        expect(findings({ ...history, candles: candles.slice(0, end), adjusted })).toEqual([]);
      }
      // Before it was listed in New York, this share went whole weeks with no trade.
      expect(candles.some((_, at) => haltedBars(candles, at) > 0)).toBe(name === 'SW.csv');
    },
  );

  it.each(filesIn('raw-exports'))('%s/%s is mended only for a real bonus issue', (folder, name) => {
    const bonus = expect.stringContaining('Restated the prices before 2024-10-28 for a 2-for-1 split');
    expect(findings(open(folder, name))).toEqual(name === 'nse-RELIANCE.csv' ? [bonus] : []);
  });
});
