import { hash } from 'node:crypto';
import { badInput } from '../../../shared/errors';
import { MAPPED_FIELDS, type ColumnMapping, type UnmappedFile } from '../../../shared/portfolio/broker-file';
import type { HeaderFinder } from './table/blocks';
import { columnsNamed, isWordy, spellingsOf, squash } from './table/headings';
import { filledCells, type Sheet, type SheetRow } from './table/sheet';
import { TYPED_COLUMNS } from './typed/columns';
import { meaningOf } from './typed/words';

export interface UnknownTable {
  sheet: Sheet;
  above: SheetRow | undefined;
  /** All different and none empty, so that a mapping can name any column. */
  headings: string[];
  rows: SheetRow[];
  signature: string;
}

const HEAD_ROWS = 100;
const MIN_HEADINGS = 3;
const SAMPLE_ROWS = 8;
const MAX_WORDS = 40;

/** Tried on headings that no usual name matched. */
const LOOSE_NAMES: Record<(typeof MAPPED_FIELDS)[number], RegExp> = {
  date: /date|time|when|fecha/,
  type: /type|action|side|direction|kind/,
  symbol: /symbol|ticker|code|epic|product/,
  quantity: /quantity|qty|shares|units|anzahl|stück|cantidad/,
  price: /price|kurs|preis|prix|precio/,
  amount: /amount|total|consideration|betrag|montant/,
  fee: /fee|commission|charge|gebühr/,
  account: /account|konto|depot/,
  currency: /currency|währung|devise/,
  ratio: /ratio$/,
};

function distinctHeadings(cells: readonly string[]): string[] {
  const used = cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
  return used.map((cell, at) =>
    cell && cells.indexOf(cell) === at ? cell : `${cell || 'Column'} ${at + 1}`,
  );
}

/** Takes the row with the most words, and no figures, as the header. */
export function unknownTableIn(sheets: readonly Sheet[], finder: HeaderFinder, name: string): UnknownTable {
  const [best] = sheets
    .flatMap((sheet) =>
      sheet.rows.slice(0, HEAD_ROWS).flatMap((row, at) => {
        const cells = filledCells(row);
        const words = cells.filter(isWordy).length;
        const isHeader = words >= MIN_HEADINGS && !cells.some((cell) => /^[\W\d]*\d[\W\d]*$/.test(cell));
        return isHeader ? [{ sheet, row, at, score: words + finder.countKnown(cells) }] : [];
      }),
    )
    .toSorted((a, b) => b.score - a.score);
  if (!best) {
    throw badInput(
      `${name} has no row of column names: add one, such as date, type, symbol, quantity, price.`,
    );
  }
  const { sheet, row, at } = best;
  const headings = distinctHeadings(row.cells);
  return {
    sheet,
    above: sheet.rows[at - 1],
    headings,
    rows: sheet.rows.slice(at + 1).filter(({ cells }) => cells.join() !== row.cells.join()),
    signature: hash('sha256', headings.map(squash).toSorted().join()).slice(0, 16),
  };
}

function suggestColumns(headings: readonly string[]): ColumnMapping['columns'] {
  const spellings = headings.map(spellingsOf);
  const columns: ColumnMapping['columns'] = {};
  const take = (field: keyof typeof LOOSE_NAMES, candidates: number[]): void => {
    const free = candidates
      .map((at) => headings[at])
      .find((heading) => !Object.values(columns).includes(heading ?? ''));
    if (free && !columns[field]) columns[field] = free;
  };
  for (const field of MAPPED_FIELDS)
    take(field, columnsNamed(spellings, TYPED_COLUMNS[field].split('|').map(squash)));
  for (const field of MAPPED_FIELDS) {
    take(
      field,
      spellings.flatMap(([full], at) => (LOOSE_NAMES[field].test(full) ? [at] : [])),
    );
  }
  return columns;
}

function suggestTypes(words: readonly string[]): ColumnMapping['types'] {
  return Object.fromEntries(
    words.flatMap((word): [string, ColumnMapping['types'][string]][] => {
      const meaning = meaningOf(word);
      if (meaning === 'dividend') return [[word, 'ignore']];
      const offered = (['buy', 'sell', 'reinvest', 'split', 'bonus', 'ignore'] as const).find(
        (type) => type === meaning,
      );
      return offered ? [[word, offered]] : [];
    }),
  );
}

export function describeUnmapped({ headings, rows, signature }: UnknownTable): UnmappedFile {
  const records = rows.filter((row) => filledCells(row).length > 1);
  const words = headings
    .map((heading, at): [string, string[]] => [
      heading,
      [...new Set(records.flatMap(({ cells }) => cells[at] || []))],
    ])
    .filter(([, values]) => values.length <= MAX_WORDS);
  const columns = suggestColumns(headings);
  const typeColumn =
    words.find(([heading]) => heading === columns.type) ??
    words.find(([, values]) => values.some((value) => value.length > 1 && meaningOf(value) === 'buy'));
  return {
    signature,
    headings,
    sampleRows: records.slice(0, SAMPLE_ROWS).map(({ cells }) => headings.map((_, at) => cells[at] ?? '')),
    words: Object.fromEntries(words),
    suggested: {
      columns: { ...columns, ...(typeColumn && { type: typeColumn[0] }) },
      types: suggestTypes(typeColumn?.[1] ?? []),
    },
  };
}
