import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RostrumError } from '../../../../src/shared/errors';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { DATE_STYLES, HEADER, NUMBER_STYLES, endOf, linesOf, read, refusalOf } from './price-files';

const style = fc.record({
  date: fc.constantFrom(...Object.keys(DATE_STYLES)),
  number: fc.constantFrom(...Object.keys(NUMBER_STYLES)),
  separator: fc.constantFrom(...',;|\t'),
});

const market = fc
  .record({
    seed: fc.nat(1000),
    start: fc.integer({ min: 16_000, max: 19_500 }).map((day) => DATE_STYLES.iso(day * 86_400_000)),
    price: fc.constantFrom(0.5, 45, 250_000),
    weekdaysOnly: fc.boolean(),
  })
  .map((options) => generatedCandles({ ...options, count: 90 }));

const headerFor = ({ separator }) => HEADER.replaceAll(',', separator);

it('reads a plain file', () => {
  const candles = generatedCandles({ count: 30 });
  expect(read(toCsv(candles), { symbol: 'BTC/USDT' })).toEqual({
    instrument: { symbol: 'BTC/USDT', name: null, assetClass: 'crypto', currency: 'USDT' },
    timeframe: '1d',
    candles,
    origin: { kind: 'file', label: 'prices.csv', exchange: null, cachedAt: null },
    notes: [],
  });
});

describe('a file in a Windows code page', () => {
  const withPrices = (header: string, spell: (price: number) => string) => {
    const rows = [13, 14].map((day) => [`2024-03-${day}`, ...[110, 112, 109, 111].map(spell)].join(';'));
    return Buffer.from([header, ...rows].join('\r\n'), 'latin1');
  };

  it('is read with Polish headings', () => {
    const file = withPrices('Data;Otwarcie;Najwy\xbfszy;Najni\xbfszy;Zamkni\xeacie', String);
    expect(read(file).candles[0]).toMatchObject({ open: 110, high: 112, low: 109, close: 111 });
  });

  it('is read with French amounts', () => {
    const file = withPrices('Date;Open;High;Low;Close', (price) => `1\xa0${price},50 \x80`);
    expect(read(file).candles[0]).toMatchObject({ open: 1110.5, close: 1111.5 });
  });

  it('is refused with the cure when its signs are taken for letters', () => {
    const file = withPrices('Date;Open;High;Low;Close', (price) => `${price},50\xa0\x80`);
    expect(refusalOf(() => read(file))).toMatch(/not a number.*save the file as UTF-8/);
  });

  const CAUSE_AND_CURE = /^(?=.*CSV UTF-8).*text encoding was not recognised/;

  it.each([
    ['złoty in its cells', 'Date;Open;High;Low;Close', ' z\xb3'],
    ['złoty in its headings', 'Date;Open (z\xb3);High (z\xb3);Low (z\xb3);Close (z\xb3)', ''],
    ['UTF-8 euros and a corrupt byte', 'Date;Open;High;Low;Close;\xff', ' \xe2\x82\xac'],
  ])('is refused with the cause and the cure for %s', (_, header, sign) => {
    const file = withPrices(header, (price) => `${price},50${sign}`);
    expect(refusalOf(() => read(file))).toMatch(CAUSE_AND_CURE);
  });

  it('names the cause and the cure of a skipped row and of a lost volume', () => {
    const rows = ['2024-03-13;9;9;9;9;5 z\xb3', '2024-03-14;9;9;9;9;5', '2024-03-15;9;9;9;9 z\xb3;5'];
    const { candles, notes } = read(
      Buffer.from(['Date;Open;High;Low;Close;Volume', ...rows].join('\n'), 'latin1'),
    );
    expect(candles.map(({ volume }) => volume)).toEqual([null, 5]);
    expect(notes.filter((note) => CAUSE_AND_CURE.test(note))).toEqual([
      expect.stringContaining('Skipped 1 row'),
      expect.stringContaining('The volume of 1 row'),
    ]);
  });
});

describe('an abbreviated heading', () => {
  const GERMAN = [
    '"Datum","Zuletzt","Eröffn.","Hoch","Tief","Vol.","+/- %"',
    '"14.03.2024","1.210,50","1.201,00","1.215,25","1.198,75","1,5K","0,79%"',
    '"13.03.2024","1.201,00","1.190,00","1.205,00","1.188,50","2,5K","0,92%"',
  ].join('\r\n');

  it.each(['utf8', 'latin1'] as const)("is read in Investing.com's German export, in %s", (encoding) => {
    expect(read(Buffer.from(GERMAN, encoding)).candles).toMatchObject([
      { open: 1190, high: 1205, low: 1188.5, close: 1201, volume: 2500 },
      { open: 1201, high: 1215.25, low: 1198.75, close: 1210.5, volume: 1500 },
    ]);
  });

  it('gives way to a name in full, and never names an optional column', () => {
    const rows = ['2024-03-13,5,10,12,9,11,7,8', '2024-03-14,5,10,12,9,11,7,8'];
    const history = read(['Date,Apert.,Open,High,Low,Close,Tot.,Adj.', ...rows]);
    expect(history.candles[0]).toMatchObject({ open: 10, close: 11, volume: null });
    expect(history.adjusted).toBeUndefined();
  });

  it('is not guessed at when it could name two columns', () => {
    expect(() => read(['Date,Open,High,Low,Pri.', '2024-03-13,10,12,9,11'])).toThrow('no close column');
  });
});

it('reads the same candles from any spelling, encoding and row order', async () => {
  const orders = fc.constantFrom(
    (lines) => lines,
    (lines) => lines.toReversed(),
    (lines) => lines.map((_, at) => lines[(at * 37) % lines.length]),
  );
  const endings = fc.constantFrom('\n', '\r\n', '\r');
  const encodings = fc.constantFrom('utf8', 'utf16le');
  await fc.assert(
    fc.property(market, style, orders, endings, encodings, (candles, habits, reorder, ending, encoding) => {
      const lines = [
        'Prices of XYZ',
        '',
        headerFor(habits),
        ...reorder(linesOf(candles, habits)),
        'Source: us',
      ];
      expect(read(Buffer.from(`\ufeff${lines.join(ending)}`, encoding))).toMatchObject({
        candles,
        notes: [],
      });
    }),
    { seed: 2, numRuns: 300 },
  );
});

it('gives sound candles or a message for any damage', async () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('\0\n",;.-09e'), 0xff)), {
    maxLength: 30,
  });
  await fc.assert(
    fc.property(market, style, edits, (candles, habits, changes) => {
      const bytes = Buffer.from([headerFor(habits), ...linesOf(candles, habits)].join('\n'));
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const isSound = (bar, at, bars) =>
        bar.low > 0 &&
        bar.low <= bar.close &&
        bar.close <= bar.high &&
        (at === 0 || bar.time > bars[at - 1].time);
      let isAcceptable;
      try {
        isAcceptable = read(bytes).candles.every(isSound);
      } catch (error) {
        isAcceptable = error instanceof RostrumError;
      }
      expect(isAcceptable).toBe(true);
    }),
    { seed: 3, numRuns: 300 },
  );
});

describe('the as-of time', () => {
  const damage = fc.constantFrom(
    (line) => line,
    () => '',
    (line) => `"${line}`,
    (line) => `?${line}`,
    (line) => `${line}\n${line}9`,
    (line, separator) => line.split(separator).slice(0, 3).join(separator),
    (line, separator) => [line.split(separator)[0], '€1', '"2,5"', '3.5', '-4', 'x', 'y'].join(separator),
    () => '\0\u00ff garbage',
  );

  it('hides later rows, however they are changed', async () => {
    const damages = fc.array(damage, { minLength: 1, maxLength: 5 });
    const kept = fc.integer({ min: 35, max: 89 });
    await fc.assert(
      fc.property(market, style, kept, damages, fc.boolean(), fc.boolean(), (...args) => {
        const [candles, habits, count, spoilers, isNewestFirst, hasHeader] = args;
        const lines = linesOf(candles, habits);
        const past = lines.slice(0, count).toSpliced(5, 0, lines[5]);
        const future = lines
          .slice(count)
          .map((line, at) => spoilers[at % spoilers.length](line, habits.separator));
        const readRows = (rows) => {
          const top = hasHeader ? headerFor(habits) : 'Prices';
          return read([top, ...(isNewestFirst ? rows.toReversed() : rows)], {
            asOfMs: candles[count - 1].closedAt,
          });
        };
        expect(readRows(past).candles).toEqual(candles.slice(0, count));
        expect(readRows([...past, ...future])).toEqual(readRows(past));
      }),
      { seed: 4, numRuns: 500 },
    );
  });

  it('keeps later weekends, hours and splits from changing what is inferred', () => {
    const past = generatedCandles({ count: 20, start: '2024-01-01', weekdaysOnly: true });
    const future = generatedCandles({ count: 500, start: '2024-01-27', price: 7, timeframe: '1h' });
    const options = { asOfMs: endOf('2024-01-26') };
    expect(read(toCsv([...past, ...future]), options)).toEqual(read(toCsv(past), options));
  });

  it('drops a bar that is still open, by whichever is earlier of it and now', () => {
    const weeks = generatedCandles({ count: 10, start: '2024-01-01', timeframe: '1w' });
    const [early, late] = [weeks[4].closedAt - 1, weeks[8].closedAt];
    expect(read(toCsv(weeks), { asOfMs: early, nowMs: late }).candles).toEqual(weeks.slice(0, 4));
    expect(read(toCsv(weeks), { asOfMs: late, nowMs: early }).candles).toEqual(weeks.slice(0, 4));
    expect(read(toCsv(weeks), { nowMs: late }).candles).toEqual(weeks.slice(0, 9));
  });

  it.each(['iso', 'dayFirst'])('says when it is before the first bar of a file with %s dates', (date) => {
    const lines = [HEADER, ...linesOf(generatedCandles({ count: 40, start: '2023-06-01' }), { date })];
    expect(() => read(lines, { asOfMs: endOf('2023-03-01') })).toThrow(
      /no bar .* 2023-03-01: choose a later/,
    );
  });
});

it.each([
  ['AAPL.csv', 'MSFT', ['The file is named for AAPL, not MSFT: check that it is the right file.']],
  ['BTC-USDT.1h.csv', 'ETH/USDT', [expect.stringContaining('named for BTC/USDT')]],
  ['BTC-USD.csv', 'BTC/USDT', []],
  ['RELIANCE.NS.csv', 'RELIANCE', []],
  ['BRK-B.csv', 'BRK.B', []],
  ['DATA.csv', 'MSFT', []],
  ['apple.csv', 'AAPL', []],
])('notes whether %s is named for another symbol than %s', (name, symbol, notes) => {
  expect(read(toCsv(generatedCandles({ count: 30 })), { name, symbol }).notes).toEqual(notes);
});
