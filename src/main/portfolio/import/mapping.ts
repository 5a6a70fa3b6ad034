import { badInput } from '../../../shared/errors';
import type { ColumnMapping } from '../../../shared/portfolio/broker-file';
import { quoteCell } from '../../sources/files/table/cells';
import type { Block } from './table/blocks';
import { squash } from './table/headings';
import { typedLayout } from './typed/table';
import { meaningOf } from './typed/words';
import type { UnknownTable } from './unmapped';

function columnOf(heading: string, headings: readonly string[], name: string): number {
  const exact = headings.indexOf(heading);
  const column = exact >= 0 ? exact : headings.map(squash).indexOf(squash(heading));
  if (column < 0) throw badInput(`${name} has no column ${quoteCell(heading)}: map its columns again.`);
  return column;
}

/** Without a type column, a negative quantity is a sale. */
export function mappedBlock(table: UnknownTable, mapping: ColumnMapping, name: string): Block {
  const columns = new Map(
    Object.entries(mapping.columns)
      .filter(([, heading]) => heading)
      .map(([field, heading]) => [field, columnOf(heading, table.headings, name)]),
  );
  const lacking = ['date', 'symbol', 'quantity'].find((field) => !columns.has(field));
  if (lacking || !(columns.has('price') || columns.has('amount'))) {
    throw badInput(`The mapping for ${name} has no ${lacking ?? 'price or amount'} column: choose one.`);
  }
  const types = new Map(Object.entries(mapping.types).map(([word, type]) => [word.toLowerCase(), type]));
  const layout = typedLayout('Mapped columns', (line) => {
    if (!line.has('type')) return line.needNumber('quantity').lt(0) ? 'sell' : 'buy';
    return types.get(line.text('type').toLowerCase()) ?? meaningOf(line.text('type'));
  });
  return { ...table, layout, columns };
}
