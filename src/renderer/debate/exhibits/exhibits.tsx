import { memo, useState, type ReactNode } from 'react';
import type { Exhibit } from '../../../shared/dossier/desk';
import { Table } from '../../ui/table';
import { useDossier } from '../dossier-scope';
import { Histogram } from './histogram';
import { LinePlot } from './line-plot';
import { formatIn } from './plot';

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
