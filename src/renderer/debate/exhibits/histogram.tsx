import type { ReactNode } from 'react';
import type { Exhibit } from '../../../shared/dossier/desk';
import { formatPercent } from '../../../shared/figures';
import { Plot, formatIn, percentOf } from './plot';

type HistogramExhibit = Extract<Exhibit, { kind: 'histogram' }>;

const MARKER_LINE_PX = 12;

export function Histogram({ exhibit }: { exhibit: HistogramExhibit }): ReactNode {
  const { title, unit, bins } = exhibit;
  if (bins.length === 0) return <p className="muted">There are no values to draw.</p>;
  // Left to right above the bars, each label a line lower than the last, so that no line crosses a label.
  const markers = exhibit.markers
    .toSorted((a, b) => a.value - b.value)
    .map(({ label, value }) => ({
      value,
      text: `${label} ${unit === '%' ? formatPercent(value) : formatIn(unit, value)}`,
    }));
  const edges = [...bins.flatMap(({ from, to }) => [from, to]), ...markers.map(({ value }) => value)];
  const [low, high] = [Math.min(...edges), Math.max(...edges)];
  const most = Math.max(1, ...bins.map(({ count }) => count));
  const [x, y] = [percentOf(low, high), percentOf(most, 0)];
  const clearsZero = low < 0 && high > 0 && Math.abs(x(0) - 50) < 32;
  const baseline = (order: number): number => (order + 1 - markers.length) * MARKER_LINE_PX - 4;
  const span = `from ${formatIn(unit, low)} to ${formatIn(unit, high)}`;
  return (
    <Plot
      headroomPx={markers.length * MARKER_LINE_PX}
      description={[`${title}, ${span}`, ...markers.map(({ text }) => text)].join('; ')}
      across={[low, ...(clearsZero ? [0] : []), high].map((at) => ({ at: x(at), label: formatIn(unit, at) }))}
      down={[most, 0].map((count) => ({ at: y(count), label: String(count) }))}
    >
      {bins.map(({ from, to, count }) => (
        <rect
          key={from}
          className="bin"
          x={`${x(from)}%`}
          width={`${x(to) - x(from)}%`}
          y={`${y(count)}%`}
          height={`${100 - y(count)}%`}
        >
          <title>{`${formatIn(unit, from)} to ${formatIn(unit, to)}: ${count}`}</title>
        </rect>
      ))}
      {markers.map(({ value, text }, order) => (
        <g key={text} className="marker">
          <line x1={`${x(value)}%`} x2={`${x(value)}%`} y1={baseline(order) - 9} y2="100%" />
          <text x={`${x(value)}%`} dx="3" y={baseline(order)}>
            {text}
          </text>
        </g>
      ))}
    </Plot>
  );
}
