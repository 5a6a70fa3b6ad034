import type { ReactNode } from 'react';
import { formatNumber } from '../../../shared/figures';
import type { Rate, Scorecard } from '../../../shared/record/scorecard';
import {
  NO_FIGURE,
  describeMethod,
  describeMix,
  describeReturnRange,
  describeRulings,
  describeStanding,
  formatRange,
  formatRate,
  formatReturn,
} from '../../../shared/record/wording';
import { OddsTable } from './odds-table';
import { AgentTable, BaselineTable } from './rate-tables';
import './scorecard.css';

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
  return (
    <div className="scorecard">
      {scorecard.odds && <OddsTable scorecard={scorecard} odds={scorecard.odds} />}
      <section className="card" aria-label="Scorecard">
        <h2 className="standing">{describeStanding(scorecard)}</h2>
        {scorecard.verdicts > 0 && <Figures scorecard={scorecard} />}
        <small>{describeMethod(scorecard)}</small>
      </section>
      {scorecard.baselines.length > 0 && <BaselineTable baselines={scorecard.baselines} />}
      {scorecard.agents.length > 0 && <AgentTable scorecard={scorecard} />}
    </div>
  );
}
