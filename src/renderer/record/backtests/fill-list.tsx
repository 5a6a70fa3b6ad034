import { useState, type ReactNode } from 'react';
import { FILL_WORD_COLUMNS, describeEnd, fillColumns } from '../../../shared/backtest/fill-wording';
import type { AssetFills, BacktestSummary } from '../../../shared/backtest/views';
import { isIntraday } from '../../../shared/timeframe';
import { orpc, useQuery } from '../../engine';
import { Select } from '../../ui/fields';
import { QueryStatus } from '../../ui/states';
import { VirtualTable } from '../../ui/virtual-table';

function FillTable({ listed, hasTimes }: { listed: AssetFills; hasTimes: boolean }): ReactNode {
  const cells = fillColumns(listed, hasTimes);
  const dateWidth = hasTimes ? 130 : 96;
  const widths = [dateWidth, 48, 70, dateWidth];
  return (
    <VirtualTable
      label={`Fills of ${listed.asset}`}
      columns={Object.keys(cells).map((title, index) => ({
        title,
        width: widths[index],
        figure: index >= FILL_WORD_COLUMNS,
      }))}
      rows={listed.fills}
      cells={(row) => Object.values(cells).map((cell) => cell(row))}
    />
  );
}

export function FillList({ summary: { id, assets } }: { summary: BacktestSummary }): ReactNode {
  const [chosen, choose] = useState('');
  const { name: asset = '', timeframe = '1d' } =
    assets.find(({ name }) => name === chosen) ?? assets[0] ?? {};
  const query = useQuery(orpc.backtests.fills.queryOptions({ input: { id, asset } }));
  const { data } = query;
  return (
    <section className="card" aria-label="Fills">
      <h2>Fills</h2>
      {assets.length > 1 && (
        <div className="row">
          <Select label="Asset" value={asset} options={assets.map(({ name }) => name)} onChange={choose} />
        </div>
      )}
      <QueryStatus query={query}>Loading the fills…</QueryStatus>
      {data && <p>{describeEnd(data)}</p>}
      {data && data.fills.length > 0 && <FillTable listed={data} hasTimes={isIntraday(timeframe)} />}
    </section>
  );
}
