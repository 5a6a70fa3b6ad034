import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { AssetResult } from '../../../shared/backtest/views';
import { ASSET_HEADINGS, assetCells } from '../../../shared/backtest/wording';
import { orpc } from '../../engine';
import { QueryStatus } from '../../ui/states';
import { VirtualTable } from '../../ui/virtual-table';
import { PerformanceView } from '../performance/performance-view';
import { ScorecardView } from '../scorecard/scorecard-view';

const COLUMNS = ASSET_HEADINGS.map((title, index) => ({
  title,
  figure: index > 0,
  ...(title.includes('interval') && { width: 130 }),
}));

function ByAsset({ results }: { results: AssetResult[] }): ReactNode {
  return (
    <section className="card">
      <h2>By asset</h2>
      <VirtualTable label="Results by asset" columns={COLUMNS} rows={results} cells={assetCells} />
    </section>
  );
}

export function ReportView({ id }: { id: string }): ReactNode {
  const query = useQuery(orpc.backtests.report.queryOptions({ input: { id } }));
  const report = query.data;
  if (!report) return <QueryStatus query={query}>Loading the report…</QueryStatus>;

  return (
    <>
      <PerformanceView performance={report.performance} />
      <ScorecardView scorecard={report.scorecard} />
      {report.byAsset.length > 1 && <ByAsset results={report.byAsset} />}
    </>
  );
}
