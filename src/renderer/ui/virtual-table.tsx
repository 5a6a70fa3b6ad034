import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';

const ROW_PX = 32;

export interface Column {
  title: string;
  /** Columns without one share what is left. */
  width?: number;
  figure?: boolean;
  /** Makes the heading a button. `order` is set on the column that the rows are sorted by. */
  sort?: { order: 'ascending' | 'descending' | undefined; onSort(): void };
}

/** The width of a column of figures that must not be cut short, such as prices. */
export const widthFor = (cells: readonly string[]): number =>
  18 + 7.5 * cells.reduce((most, { length }) => Math.max(most, length), 0);

interface VirtualTableProps<Row> {
  label: string;
  columns: readonly Column[];
  rows: readonly Row[];
  cells(row: Row): ReactNode[];
  classOf?(row: Row): string | undefined;
  rowPx?: number;
}

/** A table of one-line rows, of which only those in sight are drawn. */
export function VirtualTable<Row>({
  label,
  columns,
  rows,
  cells,
  classOf,
  rowPx = ROW_PX,
}: VirtualTableProps<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowPx,
    overscan: 20,
  });
  const shown = virtualizer.getVirtualItems();
  const gap = (height: number): ReactNode => height > 0 && <tr aria-hidden style={{ height }} />;
  return (
    <div className="virtual" ref={scroller} role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map(({ title, width, figure, sort }) => (
              <th
                key={title}
                style={{ width }}
                className={figure ? 'figure' : undefined}
                aria-sort={sort?.order}
              >
                {sort ? <button onClick={sort.onSort}>{title}</button> : title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {gap(shown[0]?.start ?? 0)}
          {shown.map(({ index }) => {
            const row = rows[index];
            return (
              row && (
                <tr
                  key={index}
                  aria-rowindex={index + 2}
                  className={classOf?.(row)}
                  style={{ height: rowPx }}
                >
                  {cells(row).map((cell, at) => (
                    <td
                      key={at}
                      className={columns[at]?.figure ? 'figure' : undefined}
                      title={typeof cell === 'string' ? cell : undefined}
                    >
                      {cell}
                    </td>
                  ))}
                </tr>
              )
            );
          })}
          {gap(virtualizer.getTotalSize() - (shown.at(-1)?.end ?? 0))}
        </tbody>
      </table>
    </div>
  );
}
