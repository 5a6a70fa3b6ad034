import { expect, it } from 'vitest';
import { whenKnown } from '../../../../src/main/features/documents/known-at';
import { librarySymbol } from '../../../../src/main/sources/documents/library-symbol';
import { addDocumentSchema } from '../../../../src/shared/documents/api';
import { testCore } from '../../../support/test-core';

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
  expect(() => known('1850-01-01')).toThrow('too long ago');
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

it('adds documents under any name that a price file could have, and under no path', () => {
  const isTaken = (symbol: string) => addDocumentSchema.shape.symbol.safeParse(symbol).success;
  expect(
    ['$nvda', '^GSPC', 'BTC/USDT:USDT', 'M&M.NS', 'my own fund', '台積電'].filter((one) => !isTaken(one)),
  ).toEqual([]);
  expect(['../x', 'a/../x', '/etc', 'C:\\x', '=1+1', '<b>', 'A\u001b[2J'].filter(isTaken)).toEqual([]);
});

const COVER =
  'Securities and Exchange Commission\n\nForm 10-Q\n\nFor the quarterly period ended March 31, 2024\n\nKettles sold well.';
const SIGNATURE = 'Kettle has duly caused this report to be signed by its clerk.\n\nDate: May 2, 2024';
const RELEASE =
  'Kettle Reports First Quarter Results\n\nLEEDS, April 25, 2024 — Kettles sold well. A dividend is due on June 3, 2024.';

it.each([
  ['a signed report', `${COVER}\n\n${SIGNATURE}`, '2024-03-31', '2024-05-02'],
  ['a part of a report', COVER, '2024-01-01', '2024-03-31'],
  ['a release', RELEASE, '2024-03-31', '2024-04-25'],
  [
    'a release with its day on a line',
    RELEASE.replace(/LEEDS, (.*?) — /, '$1\n\n'),
    '2024-03-31',
    '2024-04-25',
  ],
  ['a release that came out later', RELEASE, '2024-04-26', '2024-04-26'],
  ['a note on what is to come', 'My plan for May 2, 2024 — sell the kettles.', '2024-03-31', '2024-03-31'],
])('knows %s from no earlier than the day that it bears', async (_, text, date, day) => {
  const file = { name: 'kettle.txt', base64: Buffer.from(text).toString('base64') };
  const added = await testCore().documentLibrary.add({ file, symbol: 'KETL', date });
  expect(added).toMatchObject(known(day));
});
