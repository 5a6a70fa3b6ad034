import { useState, type ReactNode } from 'react';
import { listed } from '../../shared/figures';
import { TRIGGER_LABELS } from '../../shared/watch/triggers';
import type { Alert, Changes } from '../../shared/watch/views';
import { linkTo } from '../route';
import { ActionBadge } from '../ui/action-badge';
import { Table } from '../ui/table';
import { localTime } from '../ui/time';
import { withoutFlags } from '../ui/without-flags';
import { Age } from './when';

function ChangeTable({
  changes: { since, votes, facts },
  isNew,
}: {
  changes: Changes;
  isNew: boolean;
}): ReactNode {
  // Marking it read must not fold it under the reader.
  const [startsOpen] = useState(isNew);
  const rows = [...votes.map(({ seat, ...vote }) => ({ label: seat, ...vote })), ...facts];
  if (rows.length === 0) return null;
  return (
    <details open={startsOpen}>
      <summary>
        Since the debate of {localTime(since.at)}
        {since.by && `, by ${since.by}`}
      </summary>
      <Table
        heading={[
          'What',
          <a key="then" href={linkTo('debate', since.sessionId)}>
            Then
          </a>,
          'Now',
        ]}
        figures={{ from: 1 }}
        rows={rows.map(({ label, before, after }) => [
          label,
          <span key="before" className="muted">
            {before}
          </span>,
          after,
        ])}
      />
    </details>
  );
}

interface AlertCardProps {
  alert: Alert;
  /** Only the newest starts with its changes unfolded, so that the rest can be scanned. */
  isNewest: boolean;
  now: number;
  onRead(): void;
}

export function AlertCard({ alert, isNewest, now, onRead }: AlertCardProps): ReactNode {
  const { symbol, at, title, body, reasons, changes, sessionId, action, models, note, read } = alert;
  return (
    <article className={read ? 'alert' : 'alert unread'} aria-label={title}>
      <header className="row">
        <h3>{symbol}</h3>
        {action && <ActionBadge action={action} />}
        {!read && <span className="tag">New</span>}
        <span className="grow" />
        {!read && (
          <button className="link" onClick={onRead}>
            Mark read
          </button>
        )}
        <small>
          <Age at={at} now={now} />
        </small>
      </header>
      {reasons.length === 0 && <p>{withoutFlags(body)}</p>}
      {reasons.map(({ trigger, text }, index) => (
        <p key={index}>
          <small>{TRIGGER_LABELS[trigger].label}</small> {text}
        </p>
      ))}
      {changes && <ChangeTable changes={changes} isNew={isNewest && !read} />}
      {note && reasons.length > 0 && <small>{withoutFlags(note)}</small>}
      {sessionId && (
        <footer className="row">
          <a href={linkTo('debate', sessionId)} onClick={onRead}>
            Open debate
          </a>
          <small>by {listed(models) || 'rule agents'}, on closed bars</small>
        </footer>
      )}
    </article>
  );
}
