import type { ReactNode } from 'react';
import type { Comparison, SubjectComparison } from '../../shared/review/comparison/compare';
import {
  describeSubject,
  subjectTables,
  termTable,
  verdictTable,
  type ComparisonTable,
} from '../../shared/review/comparison/tables';
import { orpc, useQuery } from '../engine';
import { linkTo } from '../route';
import { SessionStatus } from '../ui/states';
import { ScrollingTable } from '../ui/table';
import './review.css';

function Part({ table, of = '' }: { table: ComparisonTable; of?: string }): ReactNode {
  const { title, rows, note } = table;
  return (
    <section className="card" aria-label={`${title}${of}`}>
      <h2>{title}</h2>
      {rows.length > 0 && <ScrollingTable className="text-table" {...table} />}
      {(note || rows.length === 0) && (
        <p className="muted">
          {rows.length === 0 && 'None.'} {note}
        </p>
      )}
    </section>
  );
}

function Position({ subject }: { subject: SubjectComparison }): ReactNode {
  const { symbol, decision } = subject;
  const tables = subjectTables(subject);
  if (tables.length === 0) return <p className="position">{describeSubject(subject)}</p>;
  return (
    <details className="position" open={decision?.a !== decision?.b}>
      <summary>{describeSubject(subject)}</summary>
      {tables.map((table) => (
        <Part key={table.title} table={table} of={` on ${symbol}`} />
      ))}
    </details>
  );
}

function SideBySide({ comparison }: { comparison: Comparison }): ReactNode {
  const { sessions, notes, subjects } = comparison;
  return (
    <>
      <div className="pair">
        {sessions.map(({ id, title, format }, index) => (
          <p key={id} className="row">
            <span className="tag">{'AB'[index]}</span>
            <b>{title}</b>
            <a href={linkTo(format === 'harvest' || format === 'imported' ? 'harvest' : 'debate', id)}>
              Open {'AB'[index]}
            </a>
            <a href={linkTo('replay', id)}>Replay {'AB'[index]}</a>
          </p>
        ))}
      </div>
      {notes.length > 0 && <p className="callout">{notes.join(' ')}</p>}
      <Part table={verdictTable(comparison)} />
      {subjects.map((subject) =>
        subject.decision ? (
          <Position key={subject.symbol} subject={subject} />
        ) : (
          subjectTables(subject).map((table) => <Part key={table.title} table={table} />)
        ),
      )}
      <Part table={termTable(comparison)} />
    </>
  );
}

export function CompareScreen({ ids: [a, b] }: { ids: [string, string] }): ReactNode {
  const query = useQuery(orpc.review.compare.queryOptions({ input: { a, b } }));
  return (
    <main className="page compare">
      <header className="row">
        <h1 className="grow">Two sessions side by side</h1>
        <a className="button" href={linkTo('compare', b, a)}>
          Swap A and B
        </a>
      </header>
      {query.data && <SideBySide comparison={query.data} />}
      <SessionStatus query={query}>Comparing…</SessionStatus>
    </main>
  );
}
