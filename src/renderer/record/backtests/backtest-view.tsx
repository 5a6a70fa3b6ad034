import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { BacktestSummary } from '../../../shared/backtest/views';
import {
  describeCounts,
  describeJumps,
  describeReturn,
  describeTerms,
  labelOf,
  titleOf,
} from '../../../shared/backtest/wording';
import { plural } from '../../../shared/figures';
import { describeUsage } from '../../../shared/model-wording';
import { orpc } from '../../engine';
import { go, linkTo } from '../../route';
import { QueryStatus } from '../../ui/states';
import { withoutFlags } from '../../ui/without-flags';
import { DecisionList } from './decision-list';
import { FillList } from './fill-list';
import { ReportView } from './report-view';
import { DeleteButton, RunProgress } from './run-controls';
import { SkippedAssets } from './skipped-assets';

const REFRESH_MS = 400;

function DataNotes({ assets }: Pick<BacktestSummary, 'assets'>): ReactNode {
  const notes = assets.flatMap(({ name, notes: own }) => own.map((note) => `${name}: ${withoutFlags(note)}`));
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
      refetchInterval: ({ state }) => (state.data && state.data.status !== 'done' ? REFRESH_MS : false),
    }),
  );
  const back = <a href={linkTo('record', 'backtests')}>← All backtests</a>;
  if (!query.isSuccess) {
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
