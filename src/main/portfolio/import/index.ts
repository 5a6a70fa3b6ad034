import { refuseOversize } from '../../../shared/file-size';
import type { BrokerFile, UnmappedFile } from '../../../shared/portfolio/broker-file';
import { readTable } from '../../sources/files/table/table';
import { jsonIn, readPositionsJson } from './json-positions';
import { LAYOUTS } from './layouts';
import { mappedBlock } from './mapping';
import type { ReadOptions } from './options';
import { HeaderFinder } from './table/blocks';
import { isWordy } from './table/headings';
import { readBlocks } from './table/read-blocks';
import type { Sheet } from './table/sheet';
import { isWorkbook, readWorkbook } from './table/workbook';
import { describeUnmapped, unknownTableIn } from './unmapped';

export type { ReadOptions } from './options';

function readCsv(bytes: Uint8Array, name: string, finder: HeaderFinder): Sheet {
  // Where no heading is known, the separator that gives the most words is the right one.
  const countKnownColumns = (cells: readonly string[]): number =>
    finder.countKnown(cells) * 100 + cells.filter(isWordy).length;
  const { preamble, header, rows, separator } = readTable(bytes, { name, countKnownColumns });
  const line = (preamble.at(-1)?.line ?? 0) + 1;
  const headerRows = header ? [{ line, cells: header, hasQuotes: false }] : [];
  return { name: null, separator, rows: [...preamble, ...headerRows, ...rows] };
}

/**
 * Reads a broker's export, a hand-typed table or a JSON list of positions, recognised by content.
 * Throws `badInput` for a file that is none of these, or whose numbers or dates are ambiguous.
 */
export async function readBrokerFile(
  bytes: Uint8Array,
  options: ReadOptions,
): Promise<BrokerFile | UnmappedFile> {
  const { name, mappings } = options;
  refuseOversize(name, bytes.length);
  const json = jsonIn(bytes);
  if (json !== null) return readPositionsJson(json, options);

  const finder = new HeaderFinder(LAYOUTS, name);
  const sheets = isWorkbook(bytes) ? await readWorkbook(bytes, name) : [readCsv(bytes, name, finder)];
  const blocks = sheets.flatMap((sheet) => finder.blocksOf(sheet));
  if (blocks.length > 0) return readBlocks(sheets, blocks, options);

  const table = unknownTableIn(sheets, finder, name);
  const mapping = mappings?.[table.signature];
  return mapping ? readBlocks(sheets, [mappedBlock(table, mapping, name)], options) : describeUnmapped(table);
}
