import { useState, type ReactNode } from 'react';
import type { Analysis } from '../../shared/review/analysis/analyse';
import { isHeld, UNNAMED_POSITION, describeStance } from '../../shared/review/analysis/stances';
import { seatName } from '../../shared/debate/seats';
import { Select } from '../ui/fields';
import { ScrollingTable } from '../ui/table';
import { RoundPlot, type Levels } from './round-plot';

const HARVEST: Levels = [
  [1, 'Harvest'],
  [0, 'Keep'],
];
const POSITIONS: Record<Analysis['format'], Levels> = {
  'bull-bear': [
    [100, '+100'],
    [0, '0'],
    [-100, '-100'],
  ],
  'war-room': [
    [1, 'BUY'],
    [0, 'HOLD'],
    [-1, 'SELL'],
  ],
  harvest: HARVEST,
  imported: HARVEST,
};
const CONFIDENCE: Levels = [
  [1, '1'],
  [0.5, '0.5'],
  [0, '0'],
];

/** A pair of plots for each seat, since lines of eight votes would lie on top of each other. */
export function SeatCourses({ analysis: { seats, rounds, format } }: { analysis: Analysis }): ReactNode {
  const bySymbol = Map.groupBy(seats, ({ symbol }) => symbol ?? UNNAMED_POSITION);
  const symbols = [...bySymbol.keys()];
  const [chosen, choose] = useState('');
  const symbol = bySymbol.has(chosen) ? chosen : (symbols[0] ?? '');
  const courses = bySymbol.get(symbol) ?? [];
  const numbers = rounds.map(({ number }) => number);
  return (
    <section className="card" aria-label="Seats by round">
      <header className="row bottom">
        <h2 className="grow">Position and conviction by round</h2>
        {symbols.length > 1 && <Select label="Position" value={symbol} options={symbols} onChange={choose} />}
      </header>
      <div className="seat-plots">
        {courses
          .filter(({ stances }) => stances.some(isHeld))
          .map(({ agent, stances }) => (
            <figure key={agent}>
              <figcaption>{seatName(agent)}</figcaption>
              <small>position</small>
              <small>conviction</small>
              {(['position', 'confidence'] as const).map((measure) => (
                <RoundPlot
                  key={measure}
                  title={`${seatName(agent)}, ${measure}`}
                  rounds={numbers}
                  values={stances.map((stance) => stance[measure])}
                  levels={measure === 'position' ? POSITIONS[format] : CONFIDENCE}
                />
              ))}
            </figure>
          ))}
      </div>
      <ScrollingTable
        className="text-table"
        title="Positions and convictions"
        heading={['Seat', ...numbers.map((number) => `Round ${number}`)]}
        rows={courses.map(({ agent, stances }) => [seatName(agent), ...stances.map(describeStance)])}
      />
    </section>
  );
}
