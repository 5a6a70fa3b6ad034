import { Decimal } from '../../../../shared/decimal';
import { badInput, RostrumError } from '../../../../shared/errors';
import type { Sheet, SheetRow } from './sheet';
import { refuseHugeWorkbook } from './workbook-size';

/** Excel keeps 15 digits, and writes 40.2 as 40.200000000000003. */
const EXCEL_DIGITS = 15;

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function isWorkbook(bytes: Uint8Array): boolean {
  return (
    bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && asBuffer(bytes).includes('xl/workbook.xml')
  );
}

/** A date cell has no zone, and arrives as if in UTC. One before 1900 is a time of day alone. */
function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) return '#DATE';
  const iso = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString();
  const [day, time] = [iso.slice(0, 10), iso.slice(11, 19)];
  if (day < '1900') return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

function rowOf(values: readonly unknown[], index: number): SheetRow {
  const numberCells = new Set<number>();
  const cells = values.map((value, column) => {
    if (value instanceof Date) return dateText(value);
    if (!Decimal.isDecimal(value)) return String(value ?? '').trim();
    numberCells.add(column);
    return Math.abs(value.e) > 40 ? value.toString() : value.toFixed();
  });
  return { line: index + 1, cells, hasQuotes: false, numberCells };
}

function parseNumber(text: string): Decimal {
  const value = new Decimal(text);
  return value.isInteger() ? value : value.toSignificantDigits(EXCEL_DIGITS);
}

export async function readWorkbook(bytes: Uint8Array, name: string): Promise<Sheet[]> {
  const { default: readExcelFile } = await import('read-excel-file/universal');
  try {
    refuseHugeWorkbook(name, asBuffer(bytes));
    const sheets = await readExcelFile(bytes, { parseNumber });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      separator: null,
      rows: data.map(rowOf).filter(({ cells }) => cells.some((cell) => cell !== '')),
    }));
  } catch (error) {
    if (error instanceof RostrumError) throw error;
    throw badInput(`${name} is a workbook that cannot be read: download it again, or save it as CSV.`);
  }
}
