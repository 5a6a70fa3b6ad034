import { badInput } from '../../../shared/errors';
import { refuseOversize } from '../../../shared/file-size';
import type { BrokerFile, UnmappedFile } from '../../../shared/portfolio/broker-file';
import { textOfFile } from '../../sources/files/table/file-text';
import { parseTable } from '../../sources/files/table/table';
import { jsonIn, readPositionsJson } from './json-positions';
import { LAYOUTS } from './layouts';
import { isLooseMatch } from './layouts/hand-typed';
import { amended, hasColumnsOf, readMapped, saysNothing } from './mapping/read-mapped';
import { describeTable } from './mapping/suggestions';
import { tablesIn } from './mapping/tables';
import { isOfx } from './ofx/parse';
import { readOfx } from './ofx/read-ofx';
import type { ReadOptions } from './options';
import { HeaderFinder } from './table/blocks';
import { isWordy } from './table/headings';
import { readBlocks } from './table/read-blocks';
import type { Sheet } from './table/sheet';
import { isWorkbook, readWorkbook } from './table/workbook';

export type { ReadOptions } from './options';

function readCsv(text: string, name: string, finder: HeaderFinder): Sheet {
  // Where no heading is known, the separator that gives the most words is the right one.
  const countKnownColumns = (cells: readonly string[]): number =>
    finder.countKnown(cells) * 100 + cells.filter(isWordy).length;
  const { preamble, header, rows, separator } = parseTable(text, { name, countKnownColumns });
  const line = (preamble.at(-1)?.line ?? 0) + 1;
  const headerRows = header ? [{ line, cells: header, hasQuotes: false }] : [];
  return { name: null, separator, rows: [...preamble, ...headerRows, ...rows] };
}

/**
 * Reads a broker's export, a hand-typed table or a JSON list of positions. The user's mapping comes before
 * recognition. Throws `badInput` for a file that is none of these, or whose numbers or dates are ambiguous.
 */
export async function readBrokerFile(
  bytes: Uint8Array,
  options: ReadOptions,
): Promise<BrokerFile | UnmappedFile> {
  const { name, mapping: given, mappings = {} } = options;
  refuseOversize(name, bytes.length);
  const text = isWorkbook(bytes) ? null : textOfFile(name, bytes);
  const json = jsonIn(text ?? '');
  if (text !== null && (json !== null || isOfx(text))) {
    if (given)
      throw badInput(`${name} is no table, so it has no columns to map: import it without a mapping.`);
    return json === null ? readOfx(text, options) : readPositionsJson(json, options);
  }

  const finder = new HeaderFinder(LAYOUTS);
  const sheets = text === null ? await readWorkbook(bytes, name) : [readCsv(text, name, finder)];
  const blocks = sheets.flatMap((sheet) => finder.blocksOf(sheet));
  const tables = tablesIn(sheets, blocks, finder);
  const table =
    tables.find((one) => (given ? hasColumnsOf(one, given) : Object.hasOwn(mappings, one.signature))) ??
    tables[0];
  if (!table) {
    throw badInput(
      `${name} has no row of column names: add one, such as date, type, symbol, quantity, price.`,
    );
  }
  const remembered = mappings[table.signature];
  if (given && saysNothing(given)) return describeTable(table, remembered);
  const mapping = given && remembered ? amended(remembered, given) : (given ?? remembered);
  if (mapping) return readMapped(sheets, blocks, table, mapping, options);

  if (!table.known || isLooseMatch(table.known)) return describeTable(table);
  return readBlocks(sheets, blocks, options);
}
