import { useState, type ReactNode } from 'react';
import { plural } from '../../shared/figures';
import { ROWS_PER_PAGE } from '../../shared/portfolio/api';
import { formOf } from '../../shared/portfolio/row-form';
import { rowCells } from '../../shared/portfolio/wording';
import { rowState } from '../../shared/portfolio/views';
import { orpc, useQuery } from '../engine';
import { QueryStatus } from '../ui/states';
import { VirtualTable } from '../ui/virtual-table';
import { usePortfolio } from './portfolio-store';
import { ROW_COLUMNS } from './row-tables';

const COLUMNS = [...ROW_COLUMNS, { title: 'State', width: 84 }, { title: 'Change', width: 68 }];

export function TradesTab({ repeatedRows }: { repeatedRows: number[] }): ReactNode {
  const symbol = usePortfolio((state) => state.symbol);

  const [page, setPage] = useState(0);
  const query = useQuery(orpc.portfolio.rows.queryOptions({ input: { symbol: symbol.trim(), page } }));
  const { data } = query;
  return (
    <div className="card">
      <div className="row">
        <input
          type="search"
          aria-label="Filter by symbol"
          placeholder="Filter by symbol"
          value={symbol}
          onChange={(event) => {
            setPage(0);
            usePortfolio.setState({ symbol: event.target.value });
          }}
        />
        <span className="muted grow">{data && `${plural(data.total, 'row')}, newest first`}</span>
        {page > 0 && <button onClick={() => setPage(page - 1)}>Newer</button>}
        {data && data.total > (page + 1) * ROWS_PER_PAGE && (
          <button onClick={() => setPage(page + 1)}>Older</button>
        )}
      </div>
      <QueryStatus query={query}>Loading trades…</QueryStatus>
      {data?.total === 0 && (
        <p className="state">No row has such a symbol. Clear the filter, or add a trade.</p>
      )}
      {data && data.total > 0 && (
        <VirtualTable
          label="Trades"
          columns={COLUMNS}
          rows={data.rows}
          classOf={({ id, removed }) =>
            removed ? 'removed' : repeatedRows.includes(id) ? 'muted' : undefined
          }
          cells={(row) => [
            ...rowCells(row.item),
            rowState(row, repeatedRows),
            <button
              key="edit"
              className="link"
              onClick={() => usePortfolio.setState({ editing: { row, form: formOf(row.item) } })}
            >
              Edit
            </button>,
          ]}
        />
      )}
    </div>
  );
}
