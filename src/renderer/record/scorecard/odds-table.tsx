import type { ReactNode } from 'react';
import {
  ODDS_FINDINGS,
  describeMiss,
  describeOddsMethod,
  describeOddsStanding,
  oddsRows,
} from '../../../shared/record/odds-wording';
import type { OddsScore, Scorecard } from '../../../shared/record/scorecard';
import { RateCell } from './rate-tables';

export function OddsTable({ scorecard, odds }: { scorecard: Scorecard; odds: OddsScore }): ReactNode {
  return (
    <section className="card" aria-label="Odds">
      <h2 className="standing">{describeOddsStanding(odds)}</h2>
      <table>
        <thead>
          <tr>
            <th>The odds that</th>
            <th className="figure">Stated</th>
            <th className="figure rate">Happened</th>
            <th>Finding</th>
            <th className="figure">Ended below</th>
            <th className="figure">Ended above</th>
          </tr>
        </thead>
        <tbody>
          {oddsRows(odds).map(({ name, stated, happened, finding, below, above }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td className="figure">{stated}</td>
              <RateCell rate={happened} />
              <td className={`finding ${finding}`}>{ODDS_FINDINGS[finding]}</td>
              <td className="figure">{describeMiss(below)}</td>
              <td className="figure">{describeMiss(above)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>{describeOddsMethod(scorecard, odds)}</small>
    </section>
  );
}
