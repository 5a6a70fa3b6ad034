import { useMemo, type ReactNode } from 'react';
import type { StoredSession } from '../../shared/debate/any-session';
import { seatName } from '../../shared/debate/seats';
import { analyse, type Analysis } from '../../shared/review/analysis/analyse';
import {
  NO_CAUSE,
  NO_SWINGS,
  describeAgreement,
  describeConvergence,
  describeSwing,
  formatSpread,
  measureNames,
} from '../../shared/review/analysis/wording';
import { ScrollingTable } from '../ui/table';
import { RoundPlot } from './round-plot';
import { SeatCourses } from './seat-courses';

const WIDEST_GAP: Record<Analysis['format'], number> = {
  'bull-bear': 100,
  'war-room': 2,
  harvest: 1,
  imported: 1,
};

function Agreement({ analysis }: { analysis: Analysis }): ReactNode {
  const { rounds, format } = analysis;
  const names = measureNames(analysis);
  const plots = [
    {
      title: names.agreement,
      top: 100,
      unit: '%',
      values: rounds.map(({ agreement }) => agreement && agreement.rate * 100),
    },
    {
      title: names.position,
      top: WIDEST_GAP[format],
      unit: '',
      values: rounds.map(({ spread }) => spread && spread.position),
    },
    {
      title: names.confidence,
      top: 1,
      unit: '',
      values: rounds.map(({ spread }) => spread && spread.confidence),
    },
  ];
  return (
    <section className="card" aria-label="Agreement and convergence">
      <h2>Agreement and convergence</h2>
      <p>{describeConvergence(analysis)}</p>
      <div className="measure-plots">
        {plots.map(({ title, top, unit, values }) => (
          <figure key={title}>
            <figcaption>{title}</figcaption>
            <RoundPlot
              title={title}
              rounds={rounds.map(({ number }) => number)}
              values={values}
              levels={[top, top / 2, 0].map((level) => [level, `${level}${unit}`] as const)}
            />
          </figure>
        ))}
      </div>
      <ScrollingTable
        className="text-table"
        title="Measures by round"
        heading={['Round', ...plots.map(({ title }) => title)]}
        rows={rounds.map(({ number, complete, agreement, spread }) => [
          `${number}${complete ? '' : ' (unfinished)'}`,
          describeAgreement(agreement),
          formatSpread(spread?.position),
          formatSpread(spread?.confidence),
        ])}
        figures={[1, 2, 3]}
      />
      <small>
        A gap is the mean distance between two seats
        {format === 'bull-bear' && '; sizes are taken without their sign, as the judge takes them'}
        {format === 'war-room' && '; BUY to HOLD is 1, and BUY to SELL is 2'}
        {WIDEST_GAP[format] === 1 && ' on one position; harvest to keep is 1'}. Seats with no vote are left
        out.
      </small>
    </section>
  );
}

function SwingFactors({ analysis: { swingFactors, format } }: { analysis: Analysis }): ReactNode {
  const most = Math.max(...swingFactors.map(({ swings }) => swings.length));
  const hasPositions = format === 'harvest' || format === 'imported';
  return (
    <section className="card" aria-label="Swing factors">
      <h2>Swing factors</h2>
      {swingFactors.length === 0 && <p className="muted">{NO_SWINGS}</p>}
      {swingFactors.map(({ symbol, cause, swings }, index) => (
        <div key={index} className="swing">
          <span className="count">
            <i style={{ width: `${(swings.length / most) * 40}px` }} /> {swings.length}
          </span>
          <div>
            <p>
              {hasPositions && symbol && <span className="tag">{symbol}</span>}{' '}
              <b>{cause ? `${seatName(cause.agent)}:` : `${NO_CAUSE}.`}</b> {cause?.text}
            </p>
            {swings.map((swing, place) => (
              <p key={place} className="muted">
                {describeSwing(swing)} {swing.said && <q>{swing.said}</q>}
              </p>
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}

/** The measures of the rounds that the replay has reached. */
export function AnalysisView({ session }: { session: StoredSession }): ReactNode {
  const analysis = useMemo(() => analyse(session), [session]);
  if (analysis.seats.length === 0) {
    return (
      <p className="state">Nobody has spoken by this step. Choose a later one to see how the debate moved.</p>
    );
  }
  return (
    <>
      <Agreement analysis={analysis} />
      <SeatCourses analysis={analysis} />
      <SwingFactors analysis={analysis} />
    </>
  );
}
