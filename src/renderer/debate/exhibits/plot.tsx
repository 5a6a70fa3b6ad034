import type { ReactNode } from 'react';

/** `at` is a percentage of the plot, from its left or its top. */
interface Tick {
  at: number;
  label: string;
}

/** Maps a range onto 0 to 100. */
export const percentOf =
  (from: number, to: number) =>
  (value: number): number =>
    from === to ? 50 : ((value - from) / (to - from)) * 100;

export function formatIn(unit: string, value: number): string {
  const figure = value.toLocaleString('en-US', { maximumFractionDigits: 2, signDisplay: 'negative' });
  return unit === '%' ? `${figure}%` : figure;
}

interface PlotProps {
  /** What the picture shows, for those who can't see it. */
  description: string;
  /** Kept free above the plot, for labels. */
  headroomPx?: number;
  across: Tick[];
  down: Tick[];
  children: ReactNode;
}

/** Everything is placed in percentages, so a plot takes any width and its text keeps its size. */
export function Plot({ description, headroomPx, across, down, children }: PlotProps): ReactNode {
  return (
    <div className="plot" style={{ marginTop: headroomPx }}>
      <svg role="img" aria-label={description}>
        {down.map(({ at, label }) => (
          <g key={at}>
            <line className="rule" x1="0" x2="100%" y1={`${at}%`} y2={`${at}%`} />
            <text x="-6" y={`${at}%`} dy="0.35em" textAnchor="end">
              {label}
            </text>
          </g>
        ))}
        {across.map(({ at, label }) => (
          <text
            key={at}
            x={`${at}%`}
            y="100%"
            dy="15"
            textAnchor={at > 95 ? 'end' : at < 5 ? 'start' : 'middle'}
          >
            {label}
          </text>
        ))}
        {children}
      </svg>
    </div>
  );
}
