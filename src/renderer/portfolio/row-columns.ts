import { ROW_HEADINGS } from '../../shared/portfolio/row-wording';
import type { Column } from '../ui/virtual-table';

const SHAPES: Omit<Column, 'title'>[] = [
  { width: 100 },
  { width: 105 },
  {},
  {},
  { figure: true },
  { figure: true },
];

/** For the cells of `rowCells`. */
export const ROW_COLUMNS: Column[] = ROW_HEADINGS.map((title, at) => ({ title, ...SHAPES[at] }));
