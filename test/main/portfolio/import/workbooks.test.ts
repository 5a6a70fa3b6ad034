import { afterEach, describe, expect, it, vi } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { entriesOf, keysOf, read, told } from './reading';

const HEADER = ['date', 'type', 'symbol', 'quantity', 'price'];

const cellOf = (value) => (value instanceof Date ? { value, type: Date, format: 'dd/mm/yyyy hh:mm' } : value);

function workbook(sheets: Record<string, unknown[][]>) {
  return writeExcelFile(
    Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cellOf)) })),
  ).toBuffer();
}

describe('a workbook', () => {
  const trades = [HEADER, [new Date('2025-03-04T16:07:14Z'), 'buy', 'OAK', 1.234, 0.1 + 0.2]];
  afterEach(() => void vi.unstubAllEnvs());

  it.each(['America/Denver', 'Asia/Kolkata'])(
    'gives true dates and numbers from any sheet, in %s',
    async (zone) => {
      const bytes = await workbook({ Notes: [['Remember the fees']], Trades: trades });
      vi.stubEnv('TZ', zone);
      const file = await read(bytes, { name: 'misnamed.csv' });
      expect(entriesOf(file)).toMatchObject([
        { date: '2025-03-04', time: '16:07:14', quantity: '1.234', amount: '0.3702' },
      ]);
      expect(keysOf(file)).toEqual(keysOf(await read(`${HEADER}\n2025-03-04 16:07:14,buy,OAK,1.234,0.3`)));
      expect(file.warnings).toEqual([expect.stringContaining('"Notes"')]);
    },
  );

  it('reads true numbers beside text with decimal commas', async () => {
    const file = await read(
      await workbook({ Trades: [HEADER, ['2025-03-04', 'buy', 'OAK', 1.125, '8,00']] }),
    );
    expect(told(file)).toEqual(['2025-03-04 buy 1.125 OAK 9']);
  });

  it('adds up its sheets, but not a copy', async () => {
    const later = [HEADER, ['2026-01-05', 'sell', 'OAK', 1, 2]];
    const file = await read(await workbook({ First: trades, Second: later, Copy: trades }));
    expect(entriesOf(file).map(({ type }) => type)).toEqual(['buy', 'sell']);
    expect(file.warnings).toEqual([expect.stringMatching(/"Copy".*counted once/)]);
  });

  it('is refused when it is cut short, or too large once unpacked', async () => {
    const bytes = await workbook({ Trades: trades });
    await expect(read(bytes.subarray(0, -30))).rejects.toThrow('workbook that cannot be read');
    bytes.writeUInt32LE(2 ** 30, bytes.indexOf('PK\x01\x02', 0, 'latin1') + 24);
    await expect(read(bytes)).rejects.toThrow('unpacks to more than 128 MB');
  });

  it('is refused when stray cells make its sheet vast', async () => {
    const wide = [...Array(4000).fill(null), 'stray'];
    const bytes = await workbook({ Trades: [wide, ...Array.from({ length: 3000 }, () => ['note'])] });
    await expect(read(bytes)).rejects.toThrow('spans too many cells');
  });
});
