import type { ReactNode } from 'react';
import type { BacktestSummary } from '../../../shared/backtest/views';
import {
  counted,
  describeProgress,
  gain,
  periodOf,
  share,
  titleOf,
  variantOf,
} from '../../../shared/backtest/wording';
import { localDate } from '../../../shared/time';
import { orpc, useQuery } from '../../engine';
import { linkTo } from '../../route';
import { QueryStatus } from '../../ui/states';
import { TableHead } from '../../ui/table';

const REFRESH_MS = 2000;
const FIGURES = ['Calls', 'Right', 'Always BUY', 'Return', 'Buy and hold'];
const STATUS_NAMES = { running: 'Running', stopped: 'Stopped', failed: 'Failed', done: 'Done' };

function Figures({ summary }: { summary: BacktestSummary }): ReactNode {
  const { headline, status } = summary;
  if (!headline) {
    return (
      <td colSpan={FIGURES.length} className="figure muted">
        {STATUS_NAMES[status]}: {describeProgress(summary)}
      </td>
    );
  }
  const { calls, hitRate, baselines } = headline;
  const cells = [
    counted(calls),
    share(hitRate),
    share(baselines.alwaysBuy.hitRate),
    gain(headline.return),
    gain(baselines.buyAndHold.return),
  ];
  return cells.map((cell, index) => (
    <td key={index} className="figure">
      {cell}
    </td>
  ));
}

export function PastBacktests(): ReactNode {
  const query = useQuery(orpc.backtests.list.queryOptions({ refetchInterval: REFRESH_MS }));
  if (!query.data) return <QueryStatus query={query}>Loading past backtests…</QueryStatus>;
  if (query.data.length === 0) {
    return <p className="state">No backtests yet. Type a symbol or add a price file above, and run one.</p>;
  }
  return (
    <section className="card" aria-label="Past backtests">
      <h2>Past backtests</h2>
      <table className="past-backtests">
        <TableHead heading={['Assets', 'Period', 'Run on', ...FIGURES]} figures={{ from: 3 }} />
        <tbody>
          {query.data.map((summary) => (
            <tr key={summary.id}>
              <td>
                <a href={linkTo('record', 'backtests', summary.id)}>{titleOf(summary)}</a>
                <small>
                  {variantOf(summary)}
                  {summary.kind === 'model-replay' && '; a model may remember what happened'}
                </small>
              </td>
              <td>{periodOf(summary)}</td>
              <td>{localDate(Date.parse(summary.createdAt))}</td>
              <Figures summary={summary} />
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
