import type { ReactNode } from 'react';
import { groupProblems } from '../../shared/watch/problems';
import type { Problem } from '../../shared/watch/views';
import { inWindow, textOf } from '../../shared/message';

export interface Report {
  summary: string;
  problems?: readonly Problem[];
  failed?: boolean;
}

export function Problems({ problems = [] }: Pick<Report, 'problems'>): ReactNode {
  if (problems.length === 0) return null;
  return (
    <ul className="problems" tabIndex={0} aria-label="Problems">
      {groupProblems(problems).map(({ symbols, message }) => (
        <li key={textOf(message)}>
          <b>{symbols}</b> {inWindow(message)}
        </li>
      ))}
    </ul>
  );
}

/** How a piece of work on many symbols ended. */
export function ReportCallout({
  summary,
  problems,
  failed,
  onClose,
}: Report & { onClose(): void }): ReactNode {
  const kind = failed ? 'failure' : problems?.length ? '' : 'done';
  return (
    <div className={`callout outcome ${kind}`} role={failed ? 'alert' : 'status'}>
      <p>{summary}</p>
      <button className="link" onClick={onClose}>
        Dismiss
      </button>
      <Problems problems={problems} />
    </div>
  );
}
