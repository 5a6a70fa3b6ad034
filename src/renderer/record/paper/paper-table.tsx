import { useState, type ReactNode } from 'react';
import type { Columns } from '../../../shared/paper/account-wording';
import { linkTo } from '../../route';
import { TableHead, cellClass } from '../../ui/table';

const PAGE = 50;

interface PaperTableProps<Row> {
  title: string;
  rows: Row[];
  columns: Columns<Row>;
  sessionOf(row: Row): string | null;
  action?(row: Row): ReactNode;
  note?: string;
}

export function PaperTable<Row extends { symbol: string; id?: number }>(
  props: PaperTableProps<Row>,
): ReactNode {
  const { title, rows, columns, sessionOf, action, note } = props;
  const [shown, setShown] = useState(PAGE);
  if (rows.length === 0) return null;
  const cells = Object.entries(columns.cells);

  return (
    <section className="card" aria-label={title}>
      <h2>{title}</h2>
      <table className="paper-table">
        <TableHead
          heading={[...Object.keys(columns.cells), 'Verdict', ...(action ? [null] : [])]}
          figures={columns.figures}
        />
        <tbody>
          {rows.slice(0, shown).map((row, index) => (
            <tr key={row.id ?? `${row.symbol} ${index}`}>
              {cells.map(([name, cell], column) => (
                <td key={name} className={cellClass(columns.figures, column)}>
                  {cell(row)}
                </td>
              ))}
              <td>{sessionOf(row) && <a href={linkTo('debate', sessionOf(row))}>Debate</a>}</td>
              {action && <td className="figure">{action(row)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <div className="row">
          <button onClick={() => setShown(shown + PAGE)}>Show earlier</button>
        </div>
      )}
      {note && <p className="muted">{note}</p>}
    </section>
  );
}
