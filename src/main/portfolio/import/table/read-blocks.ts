import { badInput } from '../../../../shared/errors';
import type { BrokerFile } from '../../../../shared/portfolio/broker-file';
import { plainText, quoteCell } from '../../../sources/files/table/cells';
import { currencyOfHeading } from '../currencies';
import type { ReadOptions } from '../options';
import { Collector } from '../record/collector';
import type { Block } from './blocks';
import { Line } from './line';
import { notationOf } from './notation';
import { filledCells, textOf, type Sheet, type SheetRow } from './sheet';

const TOP_ROWS = 40;
const TOTAL = /^((account|transactions|grand) |sub ?)?totals?(:| of .*)?$/i;
const DATE = /\d[/.-]\d\d?[/.-]\d/;
const FOOTER = /^\W*(date downloaded|(generated|exported|downloaded|printed) (on|at|by)\b|# )/i;
/** A record that has lost its separators, or was cut off in its first cell. */
const BROKEN_RECORD = /^\W?\d+[/.-]\d|^\d{1,5}$|^([^,;\t|]*[,;\t|](?! )){3}|\b(buy|sell|bought|sold) \d/i;

/** Why a row is no record at all; null if it may be one. */
function whyNoRecord(row: SheetRow): string | null {
  const cells = filledCells(row);
  const [first = ''] = cells;
  if (cells.length === 1 && !BROKEN_RECORD.test(first)) return 'A title or a note.';
  if (FOOTER.test(first) || cells.every((cell) => /^:?-+:?$/.test(cell))) return 'A title or a note.';
  // Total is also a company and a ticker.
  const isRecord = first === 'TOTAL' ? cells.length > 3 : cells.some((cell) => DATE.test(cell));
  return TOTAL.test(first) && !isRecord ? 'A total.' : null;
}

function skipRow(out: Collector, sheet: Sheet, row: SheetRow, why: string, isRecord = false): void {
  const source = { line: row.line, written: textOf(row, sheet.separator) };
  out.skip(source, isRecord ? 'to-mend' : 'irrelevant', why);
}

function skipOutsideTables(sheets: readonly Sheet[], blocks: readonly Block[], out: Collector): void {
  for (const sheet of sheets) {
    const first = blocks.find((block) => block.sheet === sheet);
    if (!first && sheet.rows.length > 0) {
      out.note(`The sheet ${quoteCell(sheet.name ?? '')} has no table that Rostrum knows, and is not read.`);
    }
    for (const row of sheet.rows.filter(({ line }) => line <= (first?.above?.line ?? 0))) {
      const isRecord = filledCells(row).length >= (first?.columns.size ?? 0) && /\d/.test(row.cells.join());
      const isTyped = first?.layout.broker === null;
      skipRow(out, sheet, row, 'It stands above the header.', isRecord && isTyped);
    }
  }
}

/** Workbooks often have a combined sheet, or a copy of one, which would double every row. */
function repeatFinder(): (sheet: Sheet, row: SheetRow) => Sheet | null {
  const firstSeenIn = new Map<string, Sheet>();
  return (sheet, row) => {
    if (sheet.name === null) return null;
    const text = filledCells(row).join('\n');
    const first = firstSeenIn.get(text) ?? sheet;
    firstSeenIn.set(text, first);
    return first === sheet ? null : first;
  };
}

export function readBlocks(
  sheets: readonly Sheet[],
  blocks: readonly Block[],
  options: ReadOptions,
): BrokerFile {
  const out = new Collector(options);
  const layouts = new Set(blocks.map(({ layout }) => layout.name));
  const notation = notationOf(blocks, options);
  const earlierSheetWith = repeatFinder();
  skipOutsideTables(sheets, blocks, out);
  for (const block of blocks) {
    const { sheet, above, headings, columns, twins = [] } = block;
    const twin = headings[columns.get(twins[0] ?? '') ?? -1];
    if (twin) {
      throw badInput(
        `${options.name} has two columns named ${quoteCell(twin)}: delete or rename one, or map its columns.`,
      );
    }
    const table = { ...block, currencies: headings.map((heading) => currencyOfHeading(plainText(heading))) };
    const lines: Line[] = [];
    for (const row of block.rows) {
      const why = whyNoRecord(row);
      const earlier = why ? null : earlierSheetWith(sheet, row);
      if (earlier) {
        const [here, there] = [sheet, earlier].map(({ name }) => quoteCell(name ?? ''));
        out.note(`Rows of the sheet ${here} that repeat those of ${there} are counted once.`);
        skipRow(out, sheet, row, `It repeats a row of the sheet ${there}.`);
      } else if (why) skipRow(out, sheet, row, why);
      else lines.push(new Line(row, table, notation));
    }
    const title = above ? filledCells(above).join(' ') : '';
    const top = sheet.rows.slice(0, TOP_ROWS);
    const { separator } = sheet;
    block.layout.read({ lines, rows: block.rows, headings, columns, separator, title, top, layouts }, out);
  }
  return out.finish([...layouts].join(', '));
}
