import type { ReactNode } from 'react';
import type { Exhibit } from '../../../shared/dossier/desk';
import { Table } from '../../ui/table';
import { formatIn } from './plot';

type Cells = Pick<Extract<Exhibit, { kind: 'table' }>, 'columns' | 'rows' | 'ownRow'>;

/** A figure or a date, with at most a short unit. */
const FIGURE = /^[+-]?\d[\d,.-]*\S?( \w{1,4})?$/;

function tableOf(exhibit: Exhibit): Cells {
  if (exhibit.kind === 'table') return exhibit;
  const figure = (value: number | null = null): string | null =>
    value === null ? null : formatIn(exhibit.unit, value);
  if (exhibit.kind === 'histogram') {
    const rows = exhibit.bins.map(({ from, to, count }) => [figure(from), figure(to), String(count)]);
    return { columns: ['From', 'To', 'Count'], rows };
  }
  const { labels, series } = exhibit;
  return {
    columns: ['At', ...series.map(({ name }) => name)],
    rows: labels.map((label, index) => [label, ...series.map(({ values }) => figure(values[index]))]),
  };
}

/** A table, or the numbers behind a plot. */
export function ExhibitTable({ exhibit }: { exhibit: Exhibit }): ReactNode {
  const { columns, rows, ownRow } = tableOf(exhibit);
  const figures = [...columns.keys()].filter((column) =>
    rows.every((row) => !row[column] || FIGURE.test(row[column])),
  );
  const cells = rows.map((row) => row.map((cell) => cell ?? <small key="missing">missing</small>));
  return (
    <div className="scroller" role="group" aria-label={exhibit.title} tabIndex={0}>
      <Table heading={columns} rows={cells} figures={figures} currentRow={ownRow} />
    </div>
  );
}
