import type { ReactNode } from 'react';
import type { AssetResult, BacktestSummary } from '../../../shared/backtest/views';
import {
  ASSET_HEADINGS,
  INTERVAL_HEADING,
  assetCells,
  describeCounts,
  describeJumps,
  describeReturn,
  describeTerms,
  labelOf,
  titleOf,
} from '../../../shared/backtest/wording';
import { plural } from '../../../shared/figures';
import { describeUsage } from '../../../shared/model-wording';
import { inWindow } from '../../../shared/message';
import { messageIn } from '../../../shared/old-sentences';
import { orpc, useQuery } from '../../engine';
import { go, linkTo } from '../../route';
import { QueryStatus } from '../../ui/states';
import { VirtualTable } from '../../ui/virtual-table';
import { PerformanceView } from '../performance/performance-view';
import { ScorecardView } from '../scorecard/scorecard-view';
import { DecisionList } from './decision-list';
import { FillList } from './fill-list';
import { DeleteButton, RunProgress } from './run-controls';
import { SkippedAssets } from './skipped-assets';

const COLUMNS = ASSET_HEADINGS.map((title, index) => ({
  title,
  figure: index > 0,
  ...(title === INTERVAL_HEADING && { width: 130 }),
}));

function ByAsset({ results }: { results: AssetResult[] }): ReactNode {
  return (
    <section className="card">
      <h2>By asset</h2>
      <VirtualTable label="Results by asset" columns={COLUMNS} rows={results} cells={assetCells} />
    </section>
  );
}

function ReportView({ id }: { id: string }): ReactNode {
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

const REFRESH_MS = 400;

function DataNotes({ assets }: Pick<BacktestSummary, 'assets'>): ReactNode {
  const notes = assets.flatMap((asset) =>
    asset.notes.map((note) => `${asset.name}: ${inWindow(messageIn(asset, note))}`),
  );
  if (notes.length === 0) return null;
  return (
    <details>
      <summary>{plural(notes.length, 'note')} on the prices</summary>
      {notes.map((note, index) => (
        <p key={index} className="muted">
          {note}
        </p>
      ))}
    </details>
  );
}

export function BacktestView({ id }: { id: string }): ReactNode {
  const query = useQuery(
    orpc.backtests.summary.queryOptions({
      input: { id },
      refetchInterval: ({ state }) => (state.data?.status === 'done' ? false : REFRESH_MS),
    }),
  );
  const back = <a href={linkTo('record', 'backtests')}>← All backtests</a>;
  if (!query.data) {
    return (
      <>
        {back}
        <QueryStatus query={query}>Loading the backtest…</QueryStatus>
      </>
    );
  }
  const summary = query.data;
  const { status, kind, headline, estimate, usage, skipped, assets, decided } = summary;
  return (
    <>
      {back}
      <section className="card" aria-label="Backtest">
        <div className="row">
          <h2>{titleOf(summary)}</h2>
          <span className={kind === 'model-replay' ? 'tag warn' : 'tag'}>{labelOf(summary)}</span>
          <span className="grow" />
          {status !== 'running' && <DeleteButton id={id} />}
        </div>
        <p className="muted">
          {describeTerms(summary)} {estimate && `Spent: ${describeUsage(usage)}.`}
        </p>
        {headline && <p>{describeCounts(headline)}</p>}
        {headline && <p>{describeReturn(headline)}</p>}
        {describeJumps(summary).map((jump) => (
          <p key={jump} className="callout">
            {jump}
          </p>
        ))}
        <SkippedAssets skipped={skipped} onAnswered={() => go('record', 'backtests')} />
        <DataNotes assets={assets} />
      </section>
      {status === 'done' ? <ReportView id={id} /> : <RunProgress summary={summary} />}
      {status !== 'running' && decided > 0 && <DecisionList key={decided} summary={summary} />}
      {status === 'done' && <FillList summary={summary} />}
    </>
  );
}
