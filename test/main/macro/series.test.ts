import { readFileSync, readdirSync } from 'node:fs';
import { createRouterClient } from '@orpc/server';
import { describe, expect, it } from 'vitest';
import { createRouter } from '../../../src/main/app/router';
import { readSeriesFile } from '../../../src/main/sources/files/series-file';
import { doubtAbout, isInRange } from '../../../src/main/sources/series/plausibility';
import { SERIES_NAMES } from '../../../src/shared/series';
import { isoDate } from '../../../src/shared/time';
import { commandLine } from '../../support/cli';
import { tempFolder } from '../../support/temp-folder';
import { asFile, testCore } from '../../support/test-core';
import { hasTestData, testData } from '../../support/test-data';
import { NOW, csv, daysTo, endOf, importRows, monthsTo } from './rig';

const read = (name, text, asked = null) =>
  readSeriesFile(asFile(name, text), asked, Date.parse(NOW)).map(({ series, rows }) => [
    series,
    ...rows.map(([day, value]) => `${isoDate(day)} ${value}`),
  ]);

describe('a file', () => {
  it.each([
    [
      'DGS10 (1).csv',
      'date,value\n2024-01-03,3.9\n2024-01-02,4\n2024-01-01,.',
      [['DGS10', '2024-01-02 4', '2024-01-03 3.9']],
    ],
    [
      'fredgraph.csv',
      'observation_date,DGS2,GDP,DGS10\n2024-01-02,4.3,1,4',
      [
        ['DGS2', '2024-01-02 4.3'],
        ['DGS10', '2024-01-02 4'],
      ],
    ],
    ['alfredgraph.csv', 'DATE,UNRATE_20240301\n2024-01-01,3.7', [['UNRATE', '2024-01-01 3.7']]],
    [
      'ism.csv',
      'My notes\nMonth;Wert\n01.02.2024;47,8\n01.03.2024;50,3\nTotal;98,1',
      [['PMI', '2024-02-01 47.8', '2024-03-01 50.3']],
    ],
    ['UNRATE.csv', '2024-01-31,3.7%', [['UNRATE', '2024-01-01 3.7']]],
    ['DX-Y.NYB.csv', 'Date,Open,Close\n2024-01-02,101,102.2', [['DXY', '2024-01-02 102.2']]],
  ])('%s is read', (name, text, expected) => expect(read(name, text)).toEqual(expected));

  it.each([
    ['fear-greed.csv', 'date,value\n2024-01-02,40', null, /--as with one of DGS3MO, .*crypto-fear-greed/],
    ['services-pmi.csv', 'date,value\n2024-01-01,52', null, /--as/],
    ['x.csv', 'DATE,DTWEXBGS\n2024-01-02,120', 'DXY', /holds DTWEXBGS, not DXY/],
    ['x.csv', csv({ '2023-07-03': 119, '2024-09-03': 122 }), 'DXY', /about 119 for 2023-07/],
    ['T10Y2Y.csv', 'date,value\n2024-01-02,-38', null, /line 2 has -38, outside -4 to 4/],
    ['FEDFUNDS.csv', 'date,value\n2024-01-01,0.0533', null, /fractions/],
    ['x.csv', csv(monthsTo('2024-06', [49, 48, 50, 49, 48, 48])), 'GACDFSA066MSFRBPHI', /centre on 48.5/],
    ['x.csv', csv(daysTo('2024-06-10', [0.4, 0.5, 0.6, 0.4, 0.5, 0.6])), 'cnn-fear-greed', /centre on 0.5/],
    ['DGS10.csv', csv(monthsTo('2024-06', [4, 4.1, 4.2])), null, /days apart/],
    ['FEDFUNDS.csv', csv(daysTo('2024-06-10', [5.3, 5.33])), null, /second value for the same month/],
    ['DGS10.csv', 'date,value\n2024-01-02,4\n2024-02-30,4', null, /Line 3.*not a date/],
    ['DGS10.csv', 'date,value\n2024-01-02,four', null, /Line 2.*not a number/],
    ['DGS10.csv', 'date,value\n2024-01-02,4,25', null, /more cells/],
    ['DGS10.csv', 'date,value\n2031-01-02,4', null, /future/],
    ['DGS10.csv', 'date,value\n01/02/2024,4', null, /--date-order/],
    ['DGS10.csv', 'date,value\n', null, /no row/],
  ])('%s is refused: case %#', (name, text, asked, message) =>
    expect(() => read(name, text, asked)).toThrow(message),
  );
});

it('imports once, corrects, lists and removes, and a failed import changes nothing', async () => {
  const api = createRouterClient(createRouter(testCore({ now: NOW }))).series;
  const yields = (values, until = '2024-01-10') => asFile('DGS10.csv', csv(daysTo(until, values)));
  const files = [yields([4, 4, 4, 4, 4])];
  expect(await api.import({ files })).toMatchObject([{ added: 5, changed: 0 }]);
  expect(await api.import({ files })).toMatchObject([{ added: 0, changed: 0, rows: 5 }]);
  expect(await api.import({ files: [yields([4.1, 4.2], '2024-01-11')] })).toMatchObject([
    { added: 1, changed: 1 },
  ]);

  const vix = asFile('vix.csv', 'date,value\n2024-01-02,14');
  await expect(api.import({ files: [vix, yields([2, 2, 2, 2, 2])] })).rejects.toThrow('on 5 of 5 dates');
  await expect(api.import({ files: [vix], as: 'GDP' })).rejects.toThrow('the names are');
  const stored = { name: 'DGS10', rows: 6, first: '2024-01-06', last: '2024-01-11' };
  expect(await api.list()).toMatchObject([stored]);
  expect(await api.remove({ name: 'dgs10' })).toMatchObject(stored);
  await expect(api.remove({ name: 'DGS10' })).rejects.toThrow('has not been imported');
});

it('has commands', async () => {
  const cli = commandLine();
  const files = [
    cli.write('a.csv', 'date,value\n01/02/2024,49'),
    cli.write('b.csv', 'date,value\n2024-03-01,50'),
  ];
  const summary = { name: 'PMI', first: '2024-02-01', rows: 2 };
  expect(
    (await cli.json('series', 'import', ...files, '--as', 'pmi', '--date-order', 'dmy'))[1],
  ).toMatchObject(summary);
  expect((await cli.run('series', 'list')).stdout).toMatch(/^PMI .* 2024-03-01 +2$/m);
  expect(await cli.json('series', 'remove', 'PMI')).toMatchObject(summary);
}, 30_000);

it('parses a series once, and again when another process changes it', () => {
  const home = tempFolder();
  const [core, other] = [testCore({ home, now: NOW }), testCore({ home, now: NOW })];
  importRows(other, { DXY: { '2024-01-02': 100 } });
  expect(core.series.points('DXY')).toBe(core.series.points('DXY'));
  other.series.delete('DXY');
  importRows(other, { DXY: { '2024-01-02': 101 } });
  expect(core.series.at('DXY', endOf('2024-01-09')).latest.value).toBe(101);
  expect(core.series.at('DXY', endOf('2024-01-10'))).toBeNull();
});

it('holds back a release that a shutdown delayed', () => {
  const core = testCore({ now: '2026-01-05' });
  importRows(core, { UNRATE: monthsTo('2025-09', [4, 5]) });
  const valueOn = (date) => core.series.at('UNRATE', endOf(date))?.latest.value;
  expect(['2025-10-15', '2025-11-19', '2025-11-20'].map(valueOn)).toEqual([4, undefined, 5]);
});

describe.skipIf(!hasTestData)('each real series', () => {
  const paths = hasTestData
    ? ['macro', 'sentiment'].flatMap((folder) => readdirSync(testData(folder)).map((file) => [file, folder]))
    : [];
  it.each(paths)('%s is read whole, and passes for no other', (file, folder) => {
    const text = readFileSync(testData(folder, file), 'utf8');
    const [{ series, rows }] = readSeriesFile(asFile(file, text), null, Infinity);
    expect([`${series}.csv`, rows.length]).toEqual([file, text.trim().split('\n').length - 1]);
    const fits = (name) => rows.every(([, value]) => isInRange(name, value)) && !doubtAbout(name, rows);
    expect(SERIES_NAMES.filter(fits)).toEqual([series]);
  });
});
