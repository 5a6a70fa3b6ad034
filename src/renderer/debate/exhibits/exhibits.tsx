import { memo, useState, type ReactNode } from 'react';
import type { Exhibit } from '../../../shared/dossier/desk';
import { formatPercent } from '../../../shared/figures';
import { Table } from '../../ui/table';
import { useDossier } from '../dossier-scope';
import { Plot, formatIn, percentOf } from './plot';

type HistogramExhibit = Extract<Exhibit, { kind: 'histogram' }>;

const MARKER_LINE_PX = 12;

function Histogram({ exhibit }: { exhibit: HistogramExhibit }): ReactNode {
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

function LinePlot({ exhibit }: { exhibit: LineExhibit }): ReactNode {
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

type Cells = Pick<Extract<Exhibit, { kind: 'table' }>, 'columns' | 'rows' | 'ownRow'>;

/** A figure or a date, with at most a short unit. */
const FIGURE = /^[+-]?\d[\d,.-]*\S?( \w{1,4})?$/;

function tableOf(exhibit: Exhibit): Cells {
  if (exhibit.kind === 'table') return exhibit;
  const figure = (value: number | null = null): string | null =>
    value === null ? null : formatIn(exhibit.unit, value);
  if (exhibit.kind === 'histogram') {
    const rows = exhibit.bins.map(({ from, to, count }) => [figure(from), figure(to), String(count)]);
    return { columns: ['From', 'To', 'Count'], rows };
  }
  const { labels, series } = exhibit;
  return {
    columns: ['At', ...series.map(({ name }) => name)],
    rows: labels.map((label, index) => [label, ...series.map(({ values }) => figure(values[index]))]),
  };
}

/** A table, or the numbers behind a plot. */
function ExhibitTable({ exhibit }: { exhibit: Exhibit }): ReactNode {
  const { columns, rows, ownRow } = tableOf(exhibit);
  const figures = [...columns.keys()].filter((column) =>
    rows.every((row) => !row[column] || FIGURE.test(row[column])),
  );
  const cells = rows.map((row) => row.map((cell) => cell ?? <small key="missing">missing</small>));
  return (
    <div className="scroller" role="group" aria-label={exhibit.title} tabIndex={0}>
      <Table heading={columns} rows={cells} figures={figures} currentRow={ownRow} />
    </div>
  );
}

const MOST_COLUMNS_BESIDE_TEXT = 4;

function Figure({ exhibit, folded = false }: { exhibit: Exhibit; folded?: boolean }): ReactNode {
  const [asTable, setAsTable] = useState(false);
  const isWide = exhibit.kind === 'table' && exhibit.columns.length > MOST_COLUMNS_BESIDE_TEXT;
  return (
    <figure className={`exhibit ${isWide ? 'wide' : ''}`}>
      {!folded && <figcaption>{exhibit.title}</figcaption>}
      {asTable || exhibit.kind === 'table' ? (
        <ExhibitTable exhibit={exhibit} />
      ) : exhibit.kind === 'line' ? (
        <LinePlot exhibit={exhibit} />
      ) : (
        <Histogram exhibit={exhibit} />
      )}
      <small>
        Source: {exhibit.source}.{' '}
        {exhibit.kind !== 'table' && (
          <button className="link" onClick={() => setAsTable(!asTable)}>
            {asTable ? 'Show the plot' : 'Show the numbers'}
          </button>
        )}
      </small>
    </figure>
  );
}

/** A desk's first picture, with the others folded under it. It fills the cells of a `.desk` grid. */
export const Exhibits = memo(function Exhibits({ exhibits }: { exhibits: Exhibit[] }): ReactNode {
  const [first, ...others] = exhibits;
  return (
    <>
      {first && <Figure exhibit={first} />}
      {others.map((exhibit) => (
        <details key={exhibit.title} className="wide">
          <summary>{exhibit.title}</summary>
          <Figure exhibit={exhibit} folded />
        </details>
      ))}
    </>
  );
});

/** The headlines behind the regime, where no News seat presents them. */
export function NewsCard(): ReactNode {
  const exhibits = useDossier().dossier.desks.news?.exhibits ?? [];
  if (exhibits.length === 0) return null;
  return (
    <section className="card desk" aria-label="News">
      <Exhibits exhibits={exhibits} />
    </section>
  );
}
