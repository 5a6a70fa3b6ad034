import { expect, it } from 'vitest';
import { whenKnown } from '../../../../src/main/features/documents/known-at';
import { librarySymbol } from '../../../../src/main/sources/documents/library-symbol';

const NOW = '2025-08-05T18:00:00.000Z';
const known = (date, symbol = 'NVDA') => whenKnown(date, symbol, Date.parse(NOW));

it.each([
  ['2025-02-26', 'NVDA', '2025-02-27T04:59:59.999Z'],
  ['2025-07-01', 'BRK-B', '2025-07-02T03:59:59.999Z'],
  ['2025-03-09', 'NVDA', '2025-03-10T03:59:59.999Z'],
  ['2025-02-26', '7203.T', '2025-02-27T00:00:00.000Z'],
  ['2025-02-26', 'BP.L', '2025-02-27T00:00:00.000Z'],
  ['2025-02-26', 'BTC/USDT', '2025-02-26T23:59:59.999Z'],
  ['2025-02-26T16:20:00-05:00', 'NVDA', '2025-02-26T21:20:00.000Z'],
  ['2025-08-05', 'NVDA', NOW],
])('knows a document of %s on %s from %s', (date, symbol, knownAt) => {
  expect(known(date, symbol)).toEqual({ knownAt, day: date.slice(0, 10) });
});

it('knows an undated document from now, and refuses what is no date or lies ahead', () => {
  expect(known(undefined)).toEqual({ knownAt: NOW });
  for (const date of ['2025-08-07', '2025-08-05T18:01:00Z'])
    expect(() => known(date)).toThrow('in the future');
  for (const date of ['', '02/03/2025', '2025-02-30', '2025-02-26T16:20:00'])
    expect(() => known(date)).toThrow('is not a date');
});

it.each([
  [' $nvda', 'NVDA'],
  ['brk.b', 'BRK-B'],
  ['700.hk', '0700.HK'],
  ['btc', 'BTC/USDT'],
  ['BTC-USD', 'BTC/USDT'],
  ['LINK', 'LINK'],
  ['link/eur', 'LINK/USDT'],
  ['my own fund', 'MY OWN FUND'],
])('keeps the documents of "%s" under %s', (typed, kept) => {
  expect(librarySymbol(typed)).toBe(kept);
  expect(librarySymbol(kept)).toBe(kept);
});
