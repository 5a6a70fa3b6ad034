import { Decimal } from '../../../../shared/decimal';
import { buffer } from 'node:stream/consumers';
import { badInput, RostrumError } from '../../../../shared/errors';
import type { Sheet, SheetRow } from './sheet';

/** Excel keeps 15 digits, and writes 40.2 as 40.200000000000003. */
const EXCEL_DIGITS = 15;
const MAX_UNPACKED_MB = 128;
const MAX_CELLS = 10_000_000;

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

/** The reader fills in the whole rectangle up to the farthest cell that has a value. */
function areaOf(xml: string): number {
  let [width, height] = [0, 0];
  for (const [, letters = '', row] of xml.matchAll(/\sr="([A-Z]{1,7})(\d+)"[^<>/]{0,200}>/g)) {
    let column = 0;
    for (const letter of letters) column = column * 26 + parseInt(letter, 36) - 9;
    [width, height] = [Math.max(width, column), Math.max(height, Number(row))];
  }
  return width * height;
}

/**
 * A small workbook can unpack to more than memory holds. Throws a plain `Error` if the archive is damaged.
 * yauzl stops at a part that outgrows its stated size, which the reader's own unzipper would inflate to the end.
 */
async function refuseHugeWorkbook(name: string, zip: Buffer): Promise<void> {
  const { fromBufferPromise } = await import('yauzl');
  const archive = await fromBufferPromise(zip, { decodeStrings: false });
  let [bytes, cells] = [0, 0];
  for await (const part of archive.eachEntry()) {
    bytes += part.uncompressedSize;
    if (bytes > MAX_UNPACKED_MB * 1024 * 1024) {
      throw badInput(`${name} unpacks to more than ${MAX_UNPACKED_MB} MB: save its table as CSV.`);
    }
    const xml = await buffer(await archive.openReadStreamPromise(part));
    cells += areaOf(xml.toString('latin1'));
    if (cells > MAX_CELLS) {
      throw badInput(
        `${name} spans too many cells (the limit is ${MAX_CELLS / 1e6} million): delete those far from its table, or save it as CSV.`,
      );
    }
  }
}

export async function readWorkbook(bytes: Uint8Array, name: string): Promise<Sheet[]> {
  const { default: readExcelFile } = await import('read-excel-file/universal');
  try {
    await refuseHugeWorkbook(name, asBuffer(bytes));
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
