import type { ReactNode } from 'react';
import type { Performance } from '../../../shared/paper/performance';
import {
  REGIME_NOTE,
  describePeriod,
  describeWins,
  figureRows,
  regimeRows,
  yearRows,
} from '../../../shared/paper/wording';
import { Table } from '../../ui/table';
import { CurvePlot } from './curve-plot';

function FigureTable({ label, rows: [heading, ...rows] }: { label: string; rows: string[][] }): ReactNode {
  return (
    <Table
      className="figure-table"
      label={label}
      heading={heading}
      rows={rows}
      figures={{ from: 1 }}
      rowHeadings
    />
  );
}

export function PerformanceView({ performance }: { performance: Performance }): ReactNode {
  const notes = <p className="muted">{performance.notes.join(' ')}</p>;
  if (performance.from === null) return notes;
  const curves = [
    { name: 'Verdicts', points: performance.curves.strategy },
    { name: 'Buy and hold', points: performance.curves.buyAndHold },
  ];
  return (
    <section className="card performance" aria-label="Performance">
      <h2>Trading the verdicts</h2>
      <p className="muted">{describePeriod(performance)}</p>
      <div className="beside">
        <FigureTable label="Figures beside buy and hold" rows={figureRows(performance)} />
        <div>
          <CurvePlot curves={curves} shows="equity" />
          <CurvePlot curves={curves} shows="drawdown" />
        </div>
      </div>
      <p>
        {performance.comparison.words} {describeWins(performance.trades)}
      </p>
      <h3>By regime</h3>
      <FigureTable label="By regime" rows={regimeRows(performance)} />
      <p className="muted">{REGIME_NOTE}</p>
      <h3>By year</h3>
      <FigureTable label="By year" rows={yearRows(performance)} />
      {notes}
    </section>
  );
}
