import { readFileSync, readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readBrokerFile } from '../../src/main/portfolio/import';
import { readNewsFile } from '../../src/main/sources/files/news-file';
import { readPriceFile } from '../../src/main/sources/files/price-file';
import { readSeriesFile } from '../../src/main/sources/files/series-file';
import { readTable } from '../../src/main/sources/files/table/table';
import { entrySchema, holdingSchema } from '../../src/shared/portfolio/ledger';
import { generatedCandles, toCsv } from '../support/generated-candles';
import { asFile } from '../support/test-core';
import { hasTestData, testData } from '../support/test-data';
import { PATIENCE, expectSound, slipsIn } from './fuzzing';

const nowMs = Date.parse('2026-12-15');
const DAILY = toCsv(generatedCandles({ count: 20, price: 200 }));

/** The first lines of each table in a folder of real files. */
const realHeads = (folder: string) =>
  readdirSync(testData(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.csv'))
    .sort()
    .map((name) => readFileSync(testData(folder, name), 'utf8').split('\n', 30).join('\n'));

const expectRising = (times: number[]) =>
  expect(times.filter((time, at) => time <= times[at - 1])).toEqual([]);

const ORIGINS = ['invented', 'real'];

const PRICES = [
  DAILY,
  DAILY.replaceAll(',', ';')
    .replaceAll('.', ',')
    .replace(/(\d{4})-(\d\d)-(\d\d)/g, '$3.$2.$1'),
  DAILY.replace(/.*\n/, ''),
  toCsv(generatedCandles({ count: 20, timeframe: '1h' as never })),
];

const TRADES = [
  `date,type,symbol,quantity,price,fee,currency,ratio,account
2025-01-06,buy,OAK,10,50.25,1,USD,,Main
2025-02-13,split,OAK,,,,,2:1,Main
2025-03-14,sell,OAK,5,"1,030.10",1,USD,,Main`,
  `Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount
07/19/2025,Name Change,NEWT,NEWT CO,20,,,
07/19/2025,Name Change,OAK,OAK CO,-20,,,
06/09/2025 as of 06/06/2025,Stock Split,OAK,OAK CO,10,$15.00,,
02/03/2025,Buy,OAK,OAK CO,10,$30.00,$1.00,-$301.00`,
  '[{"symbol":"OAK","quantity":10,"cost_basis":30.5,"current_price":"25","holding_days":40,"loss_amount":55}]',
];

describe('a file with slips in it', PATIENCE, () => {
  it('as a table, in any encoding or none', () => {
    const encoded = fc
      .tuple(slipsIn(DAILY, 'a;"b\n""c""";d\n1;2;3'), fc.constantFrom('utf8', 'utf16le', 'latin1'))
      .map(([text, encoding]) => Buffer.from(text, encoding));
    return expectSound(
      fc.oneof(encoded, fc.uint8Array({ maxLength: 200 })),
      200,
      (bytes) => readTable(bytes, { name: 'table.csv', countKnownColumns: (cells) => cells.length }),
      ({ preamble, rows }) => {
        expectRising([...preamble, ...rows].map(({ line }) => line));
        expect(rows.filter(({ cells }) => !cells.some(Boolean))).toEqual([]);
      },
    );
  });

  it.for(ORIGINS)('of prices: %s', (origin, { skip }) => {
    skip(origin === 'real' && !hasTestData);
    const texts = origin === 'real' ? realHeads('raw-exports') : PRICES;
    return expectSound(
      slipsIn(...texts),
      150,
      (text) => readPriceFile(Buffer.from(text), { name: 'prices.csv', symbol: 'OAK', nowMs }),
      ({ candles }) => {
        expect(candles).not.toEqual([]);
        expectRising(candles.map(({ time }) => time));
        const unsound = candles.filter(
          ({ time, closedAt, open, high, low, close, volume }) =>
            !(time < closedAt && closedAt <= nowMs && low > 0 && (volume ?? 0) >= 0) ||
            !(low <= Math.min(open, close) && high >= Math.max(open, close)),
        );
        expect(unsound).toEqual([]);
      },
    );
  });

  it.for(ORIGINS)('of trades or positions: %s', (origin, { skip }) => {
    skip(origin === 'real' && !hasTestData);
    const texts = origin === 'real' ? realHeads('brokers') : TRADES;
    return expectSound(
      slipsIn(...texts),
      150,
      (text) => readBrokerFile(Buffer.from(text), { name: 'trades.csv', today: '2026-12-15' }),
      (file) => {
        if ('signature' in file) return;
        for (const { entry } of file.entries) entrySchema.parse(entry);
        for (const { holding } of file.holdings) holdingSchema.parse(holding);
        const accounts = file.accounts.map(({ name }) => name);
        expect(file.entries.filter(({ entry }) => !accounts.includes(entry.account))).toEqual([]);
      },
    );
  });

  it('of a series', () =>
    expectSound(
      slipsIn(
        'observation_date,UNRATE\n2024-01-01,3.7\n2024-02-01,3.9\n2024-03-01,3.9\n2024-04-01,3.9',
        'DATE,DGS10,DGS2\n2024-01-16,4.07,4.22\n2024-01-17,4.10,4.34\n2024-01-18,.,.\n2024-01-19,4.15,4.39',
      ),
      150,
      (text) => readSeriesFile(asFile('series.csv', text), null, nowMs),
      (read) => {
        for (const { rows } of read) expectRising(rows.map(([day]) => day));
        expect(read.filter(({ rows }) => rows.length === 0)).toEqual([]);
      },
    ));

  it('of headlines', () => {
    const span = { symbol: 'OAK', fromMs: Date.parse('2024-11-01'), asOfMs: Date.parse('2024-11-20') };
    return expectSound(
      slipsIn(`date,source,headline
2024-11-13,Wire,"Oak beats estimates, raises outlook"
2024-11-14T09:30:00-05:00,Daily,Oak &amp; Elm <b>cut</b> 10% of jobs &#8212; report
2024-11-25,Wire,Oak recalls its acorns`),
      150,
      (text) => readNewsFile(asFile('news.csv', text), span),
      ({ reports }) => {
        const outside = reports.filter(({ knownMs }) => !(knownMs > span.fromMs && knownMs <= span.asOfMs));
        expect(outside).toEqual([]);
      },
    );
  });
});
