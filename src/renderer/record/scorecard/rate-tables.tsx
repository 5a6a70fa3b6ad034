import type { ReactNode } from 'react';
import { seatName, voiceName } from '../../../shared/debate/seats';
import { regimeNameSchema } from '../../../shared/dossier/dossier';
import { formatNumber } from '../../../shared/figures';
import {
  FEWEST_CALLS,
  type AgentScore,
  type Comparison,
  type Rate,
  type Scorecard,
} from '../../../shared/record/scorecard';
import {
  BASELINE_NAMES,
  describeDifference,
  FINDINGS,
  formatRange,
  formatRate,
  formatReturn,
} from '../../../shared/record/wording';

export function RateCell({ rate }: { rate: Rate }): ReactNode {
  return (
    <td className="figure rate">
      <span className={rate.count < FEWEST_CALLS ? 'muted' : undefined}>{formatRate(rate)}</span>{' '}
      <small>{rate.count > 0 && `of ${formatNumber(rate.count, 0)} (${formatRange(rate)})`}</small>
    </td>
  );
}

export function BaselineTable({ baselines }: { baselines: readonly Comparison[] }): ReactNode {
  return (
    <section className="card" aria-label="Baselines">
      <h2>Against simpler ways to decide, on the same dates and costs</h2>
      <table>
        <thead>
          <tr>
            <th>Baseline</th>
            <th className="figure">Its mean return</th>
            <th className="figure rate">It was right</th>
            <th className="figure rate">The panel was right</th>
            <th className="figure">The panel&apos;s lead, in points</th>
            <th>Finding</th>
          </tr>
        </thead>
        <tbody>
          {baselines.map(({ name, meanReturn, hitRate, panelHitRate, difference, finding }) => (
            <tr key={name}>
              <th scope="row">{BASELINE_NAMES[name]}</th>
              <td className="figure">{formatReturn(meanReturn)}</td>
              <RateCell rate={hitRate} />
              <RateCell rate={panelHitRate} />
              <td className="figure">{describeDifference(difference)}</td>
              <td className={`finding ${finding}`}>{FINDINGS[finding]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Scores({ votes, hitRate, byRegime }: Pick<AgentScore, 'votes' | 'hitRate' | 'byRegime'>): ReactNode {
  return (
    <>
      <td className="figure">{formatNumber(votes, 0)}</td>
      <RateCell rate={hitRate} />
      {regimeNameSchema.options.map((regime) => (
        <RateCell key={regime} rate={byRegime[regime]} />
      ))}
    </>
  );
}

export function AgentTable({ scorecard }: { scorecard: Scorecard }): ReactNode {
  return (
    <section className="card" aria-label="Agents">
      <h2>Each agent&apos;s own votes</h2>
      <table>
        <thead>
          <tr>
            <th>Agent</th>
            <th className="figure">Votes</th>
            <th className="figure rate">BUY or SELL right</th>
            {regimeNameSchema.options.map((regime) => (
              <th key={regime} className="figure rate">
                In a {regime} market
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">
              <b>The verdict</b>
            </th>
            <Scores votes={scorecard.verdicts} hitRate={scorecard.hitRate} byRegime={scorecard.byRegime} />
          </tr>
          {scorecard.agents.map(({ agent, model, ...scores }) => (
            <tr key={`${agent} ${model}`}>
              <th scope="row">
                {seatName(agent)} <small>{voiceName(model)}</small>
              </th>
              <Scores {...scores} />
            </tr>
          ))}
        </tbody>
      </table>
      <small>
        A rate on fewer than {FEWEST_CALLS} votes is dimmed: it is too early. Among this many rates, a few
        will look good or bad by luck.
      </small>
    </section>
  );
}
