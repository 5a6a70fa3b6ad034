import type { ReactNode } from 'react';
import type { SkippedRow } from '../../shared/portfolio/broker-file';
import { SKIPPED_TITLES } from '../../shared/portfolio/wording';
import { VirtualTable } from '../ui/virtual-table';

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
