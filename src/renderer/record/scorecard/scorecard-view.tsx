import type { ReactNode } from 'react';
import { formatNumber } from '../../../shared/figures';
import type { Calibration, Rate, ReliabilityBin, Scorecard } from '../../../shared/record/scorecard';
import {
  NO_FIGURE,
  describeBrier,
  describeMethod,
  describeMix,
  describeRate,
  describeReturnRange,
  describeRulings,
  describeStanding,
  formatRange,
  formatRate,
  formatReturn,
  wholePercent,
} from '../../../shared/record/wording';
import { Plot } from '../../debate/exhibits/plot';
import { AgentTable, BaselineTable } from './rate-tables';
import './scorecard.css';

const TICKS = [0, 25, 50, 75, 100];

const describeBin = ({ forecast, hitRate }: ReliabilityBin): string =>
  `At ${wholePercent(forecast)}, right ${describeRate(hitRate)}.`;

const fromTop = (fraction: number): string => `${100 - fraction * 100}%`;

function ReliabilityChart({ title, bins }: { title: string; bins: readonly ReliabilityBin[] }): ReactNode {
  return (
    <figure className="exhibit">
      <figcaption>{title}</figcaption>
      <Plot
        description={`${title}. ${bins.map(describeBin).join(' ')}`}
        across={TICKS.map((at) => ({ at, label: `${at}%` }))}
        down={TICKS.map((at) => ({ at: 100 - at, label: `${at}%` }))}
      >
        <line className="ideal" x1="0" y1="100%" x2="100%" y2="0" />
        {bins.map((bin) => {
          const [x, { value, interval }] = [`${bin.forecast * 100}%`, bin.hitRate];
          return (
            <g key={bin.forecast} className="series-0">
              <title>{describeBin(bin)}</title>
              {interval && (
                <line
                  className="range"
                  x1={x}
                  x2={x}
                  y1={fromTop(interval.low)}
                  y2={fromTop(interval.high)}
                />
              )}
              {value !== null && <circle cx={x} cy={fromTop(value)} r="3" />}
            </g>
          );
        })}
      </Plot>
    </figure>
  );
}

function Reliability({ calibration }: { calibration: Calibration }): ReactNode {
  return (
    <section className="card" aria-label="Reliability">
      <h2>Does confidence mean anything?</h2>
      <p>{describeBrier(calibration)}</p>
      <div className="reliability">
        <ReliabilityChart title="Share right, by stated confidence" bins={calibration.stated} />
        {calibration.mapped.length > 0 && (
          <ReliabilityChart title="Share right, by mapped probability" bins={calibration.mapped} />
        )}
      </div>
      <small>A forecast that can be taken at its word lies on the dashed line. Bars are 95% intervals.</small>
    </section>
  );
}

const basisOf = (rate: Rate): string =>
  rate.count === 0
    ? 'none yet'
    : `${formatNumber(rate.hits, 0)} of ${formatNumber(rate.count, 0)} (${formatRange(rate)})`;

function Figures({ scorecard }: { scorecard: Scorecard }): ReactNode {
  const { hitRate, byAction, meanReturn, callRate, passRate } = scorecard;
  const ofRate = (rate: Rate, ...more: string[]): string[] => [formatRate(rate), basisOf(rate), ...more];
  const figures = {
    'Calls right': ofRate(hitRate),
    'BUY right': ofRate(byAction.BUY),
    'SELL right': ofRate(byAction.SELL),
    'Mean return a call': meanReturn
      ? [formatReturn(meanReturn.value), describeReturnRange(meanReturn)]
      : [NO_FIGURE],
    'Makes a call': ofRate(callRate, describeMix(scorecard)),
    'Passes the constitution': ofRate(passRate, describeRulings(scorecard)),
  };
  return (
    <dl className="score-figures">
      {Object.entries(figures).map(([name, [figure, ...notes]]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <b>{figure}</b>
            {notes.map((note) => (
              <small key={note}>{note}</small>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function ScorecardView({ scorecard }: { scorecard: Scorecard }): ReactNode {
  const hasCalls = scorecard.hitRate.count > 0;
  return (
    <div className="scorecard">
      <section className="card" aria-label="Scorecard">
        <h2 className="standing">{describeStanding(scorecard)}</h2>
        {scorecard.verdicts > 0 && <Figures scorecard={scorecard} />}
        <small>{describeMethod(scorecard)}</small>
      </section>
      {scorecard.baselines.length > 0 && <BaselineTable baselines={scorecard.baselines} />}
      {scorecard.agents.length > 0 && <AgentTable scorecard={scorecard} />}
      {hasCalls && <Reliability calibration={scorecard.calibration} />}
    </div>
  );
}
