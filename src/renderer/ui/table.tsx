import type { ReactNode } from 'react';

interface Columns {
  /** Null heads a column of buttons. */
  heading?: readonly ReactNode[];
  /** The columns that hold figures, or the first of them where all the rest do. */
  figures?: readonly number[] | { from: number };
}

interface TableProps extends Columns {
  rows: readonly (readonly ReactNode[])[];
  /** Makes the first cell of each row its heading. */
  rowHeadings?: boolean;
  currentRow?: number | undefined;
  label?: string;
  className?: string;
}

export function cellClass(figures: Columns['figures'] = [], column: number): string | undefined {
  return ('from' in figures ? column >= figures.from : figures.includes(column)) ? 'figure' : undefined;
}

export function TableHead({ heading = [], figures }: Columns): ReactNode {
  return (
    <thead>
      <tr>
        {heading.map((name, column) =>
          name === null ? (
            <td key={column} />
          ) : (
            <th key={column} scope="col" className={cellClass(figures, column)}>
              {name}
            </th>
          ),
        )}
      </tr>
    </thead>
  );
}

/** For a table short enough to be drawn whole. A long one is a `VirtualTable`. */
export function Table(props: TableProps): ReactNode {
  const { heading, figures, rows, rowHeadings, currentRow, label, className } = props;
  return (
    <table aria-label={label} className={className}>
      {heading && <TableHead heading={heading} figures={figures} />}
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row} aria-current={row === currentRow || undefined}>
            {cells.map((cell, column) =>
              rowHeadings && column === 0 ? (
                <th key={column} scope="row">
                  {cell}
                </th>
              ) : (
                <td key={column} className={cellClass(figures, column)}>
                  {cell}
                </td>
              ),
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A table with row headings, in a box that the keyboard can scroll. */
export function ScrollingTable({ title, ...table }: TableProps & { title: string }): ReactNode {
  return (
    <div className="scrolls" role="group" aria-label={title} tabIndex={0}>
      <Table rowHeadings {...table} />
    </div>
  );
}

/** Figures side by side, each under its name. */
export function FigureList(props: {
  figures: readonly (readonly ReactNode[])[];
  className?: string;
}): ReactNode {
  return (
    <dl className={props.className}>
      {props.figures.map(([name, figure], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
