import type { ReactNode } from 'react';
import type { Exhibit } from '../../../shared/dossier/desk';
import { Plot, formatIn, percentOf } from './plot';

type LineExhibit = Extract<Exhibit, { kind: 'line' }>;

const MOST_LABELS = 6;
const MOST_DOTS = 31;
/** The styles in exhibits.css, which differ by their dashes as well as their colour. */
const STYLES = 3;

function describe({ title, unit, labels, series }: LineExhibit): string {
  const courses = series.map(({ name, values }) => {
    const known = values.flatMap((value, index) =>
      value === null ? [] : `${formatIn(unit, value)} at ${labels[index]}`,
    );
    return `${name}: ${known.length > 1 ? `from ${known[0]} to ${known.at(-1)}` : (known[0] ?? 'no values')}.`;
  });
  return `${title}. ${courses.join(' ')}`;
}

export function LinePlot({ exhibit }: { exhibit: LineExhibit }): ReactNode {
  const { unit, labels, series } = exhibit;
  const known = series.flatMap(({ values }) => values).filter((value) => value !== null);
  if (known.length === 0) return <p className="muted">There are no values to draw.</p>;
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const [x, y] = [percentOf(0, labels.length - 1), percentOf(high, low)];
  const clearsZero = low < 0 && high > 0 && Math.abs(y(0) - 50) < 35;
  const levels = new Set([high, ...(clearsZero ? [0] : []), low]);
  const across = labels
    .map((label, index) => ({ at: x(index), label }))
    .filter(({ at }) => labels.length <= MOST_LABELS || at === 0 || at === 100);
  return (
    <>
      <Plot
        description={describe(exhibit)}
        across={across}
        down={[...levels].map((level) => ({ at: y(level), label: formatIn(unit, level) }))}
      >
        {series.map(({ name, values }, order) => {
          const isGap = (index: number): boolean => (values[index] ?? null) === null;
          const steps = values.map((value, index) =>
            value === null ? '' : `${isGap(index - 1) ? 'M' : 'L'}${x(index)} ${y(value)}`,
          );
          return (
            <g key={name} className={`series-${order % STYLES}`}>
              <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                <path d={steps.join('')} />
              </svg>
              {values.map(
                (value, index) =>
                  value !== null &&
                  (labels.length <= MOST_DOTS || (isGap(index - 1) && isGap(index + 1))) && (
                    <circle key={index} cx={`${x(index)}%`} cy={`${y(value)}%`} r="2.2">
                      <title>{`${name}, ${labels[index]}: ${formatIn(unit, value)}`}</title>
                    </circle>
                  ),
              )}
            </g>
          );
        })}
      </Plot>
      {series.length > 1 && (
        <p className="legend" aria-hidden>
          {series.map(({ name }, order) => (
            <span key={name}>
              <svg className={`series-${order % STYLES}`} width="22" height="8">
                <path d="M0 4H22" />
                <circle cx="11" cy="4" r="2.2" />
              </svg>{' '}
              {name}
            </span>
          ))}
        </p>
      )}
    </>
  );
}
