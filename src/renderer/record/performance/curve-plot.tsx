import type { ReactNode } from 'react';
import { formatAmount } from '../../../shared/figures';
import type { CurvePoint } from '../../../shared/paper/performance';
import { fall, money } from '../../../shared/paper/wording';
import { DAY_MS, isoDate, isoTime } from '../../../shared/time';
import { Plot, percentOf } from '../../debate/exhibits/plot';
import './performance.css';

interface Curve {
  name: string;
  points: readonly CurvePoint[];
}

const STEPS = [0, 0.25, 0.5, 0.75, 1];
/** Over a wider range than this, a straight scale flattens the early years. */
const LOG_BEYOND = 5;

export function CurvePlot({ curves, shows }: { curves: Curve[]; shows: 'equity' | 'drawdown' }): ReactNode {
  const all = curves.flatMap(({ points }) => points);
  const isEquity = shows === 'equity';
  const [values, times] = [all.map((point) => point[shows]), all.map(({ time }) => time)];
  const [low, high, first, last] = [
    Math.min(...values),
    Math.max(...values),
    Math.min(...times),
    Math.max(...times),
  ];
  const isLog = isEquity && low > 0 && high / low > LOG_BEYOND;
  const scaled = isLog ? Math.log : (value: number) => value;
  const x = percentOf(first, last);
  const down = isEquity ? percentOf(scaled(high), scaled(low)) : percentOf(0, high || 1);
  const y = (value: number): number => down(scaled(value));
  const levels = new Set(
    [0, 0.5, 1].map((step) => (isLog ? low * (high / low) ** step : low + (high - low) * step)),
  );
  const label = isEquity ? (high - low < 10 ? money : formatAmount) : fall;
  const when = (time: number): string =>
    last - first < 5 * DAY_MS ? isoTime(time).slice(5, 16).replace('T', ' ') : isoDate(time);
  const title = isEquity ? `Equity${isLog ? ' (log scale)' : ''}` : 'Drawdown';
  const courses = curves.map(({ name, points }) =>
    isEquity
      ? `${name}: from ${money(points[0]?.equity ?? 0)} to ${money(points.at(-1)?.equity ?? 0)}.`
      : `${name}: at worst ${fall(Math.max(...points.map(({ drawdown }) => drawdown)))}.`,
  );
  return (
    <figure className={`curve ${shows}`}>
      <figcaption>
        <b>{title}</b>
        {curves.length > 1 &&
          curves.map(({ name }, order) => (
            <span key={name} aria-hidden>
              <svg className={`series-${order}`} width="22" height="8">
                <path d="M0 4H22" />
              </svg>{' '}
              {name}
            </span>
          ))}
      </figcaption>
      <Plot
        description={`${title}, ${isoDate(first)} to ${isoDate(last)}. ${courses.join(' ')}`}
        across={STEPS.map((step) => ({ at: step * 100, label: when(first + (last - first) * step) }))}
        down={[...levels].map((level) => ({ at: y(level), label: label(level) }))}
      >
        {curves.map(({ name, points }, order) => (
          <svg key={name} className={`series-${order}`} viewBox="0 0 100 100" preserveAspectRatio="none">
            <path d={`M${points.map((point) => `${x(point.time)} ${y(point[shows])}`).join('L')}`} />
          </svg>
        ))}
      </Plot>
    </figure>
  );
}
