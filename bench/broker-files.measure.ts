import { expect, it } from 'vitest';
import { readBrokerFile } from '../src/main/portfolio/import';
import { report } from './report';

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const at = (row: number) => new Date(Date.UTC(2015, 0, 1) + row * 3_000_000).toISOString();
const usDate = (row: number) => at(row).replace(/^(\d+)-(\d+)-(\d+).*/, '$2/$3/$1');

const FILES: Record<string, [header: string, row: (row: number) => string]> = {
  'hand-typed': [
    'date,type,symbol,quantity,price',
    (row) =>
      `${at(row).slice(0, 10)},${row % 3 ? 'buy' : 'sell'},S${row % 200},${1 + (row % 7)},${10 + row / 100}`,
  ],
  Schwab: [
    '"Date","Action","Symbol","Description","Quantity","Price","Fees & Comm","Amount"',
    (row) => `"${usDate(row)}","Buy","S${row % 200}","SOME CO","2","$${row + 1}.25","","-$${2 * row + 2}.50"`,
  ],
  Kraken: [
    'txid,refid,time,type,asset,amount,fee,balance',
    (row) =>
      `L${row},T${row >> 1},${at(row - (row % 2))},trade,${row % 2 ? `XXBT,1,0,${(row + 1) / 2}` : 'ZEUR,-90.5,0.2,0'}`,
  ],
};

it.each(Object.entries(FILES))('reads a long %s file', async (name, [header, row]) => {
  const msFor = async (length: number) => {
    const bytes = Buffer.from([header, ...Array.from({ length }, (_, index) => row(index))].join('\n'));
    const startMs = cpuMs();
    const result = await readBrokerFile(bytes, { name, today: '2026-12-15' });
    const ms = cpuMs() - startMs;
    expect('entries' in result && result.entries.length).toBeGreaterThanOrEqual(length / 2);
    return ms;
  };
  await msFor(10_000);
  const [short, long] = [await msFor(10_000), await msFor(100_000)];
  report(`Reading a ${name} file`, [
    { what: '100,000 rows (ms of processor time)', value: long, atMost: 5000 },
    { what: 'against 10,000 rows (times)', value: long / short, atMost: 13 },
  ]);
});
