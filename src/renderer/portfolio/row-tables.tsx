import type { ReactNode } from 'react';
import type { SkippedRow } from '../../shared/portfolio/broker-file';
import { ROW_HEADINGS, SKIPPED_TITLES } from '../../shared/portfolio/wording';
import { VirtualTable, type Column } from '../ui/virtual-table';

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

const COLUMNS = [
  { title: 'Line', width: 60, figure: true },
  { title: 'Kind', width: 140 },
  { title: 'Why' },
  { title: 'As written' },
];

export function SkippedTable({ label, rows }: { label: string; rows: SkippedRow[] }): ReactNode {
  return (
    <VirtualTable
      label={label}
      columns={COLUMNS}
      rows={rows}
      cells={({ line, kind, why, text }) => [String(line), SKIPPED_TITLES[kind], why, text]}
    />
  );
}
