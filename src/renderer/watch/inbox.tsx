import { partialMatchKey, useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { listed } from '../../shared/figures';
import { TRIGGER_LABELS } from '../../shared/watch/triggers';
import type { Alert, Changes } from '../../shared/watch/views';
import { inWindow } from '../../shared/message';
import { storedMessage } from '../../shared/old-sentences';
import { api, orpc, useQuery } from '../engine';
import { linkTo } from '../route';
import { ActionBadge } from '../ui/action-badge';
import { Toggle } from '../ui/fields';
import { InlineError, QueryStatus } from '../ui/states';
import { Table } from '../ui/table';
import { localTime, useNow } from '../ui/time';
import { POLLED, changing, useMonitorStatus } from './watch-store';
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

function AlertCard({ alert, isNewest, now, onRead }: AlertCardProps): ReactNode {
  const { symbol, at, title, body, reasons, changes, sessionId, action, outlook, models, note, read } = alert;
  return (
    <article className={read ? 'alert' : 'alert unread'} aria-label={title}>
      <header className="row">
        <h3>{symbol}</h3>
        {action && reasons.some(({ plan }) => plan) && <small>new debate:</small>}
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
      {reasons.length === 0 && <p>{inWindow(storedMessage(body, alert.parts))}</p>}
      {reasons.map(({ trigger, text, plan }, index) => (
        <p key={index}>
          <small>{TRIGGER_LABELS[trigger].label}</small> {text}{' '}
          {plan && (
            <a href={linkTo('debate', plan.sessionId)} onClick={onRead}>
              Open the plan
            </a>
          )}
        </p>
      ))}
      {outlook && (
        <p>
          <small>This debate</small> {outlook}
        </p>
      )}
      {changes && <ChangeTable changes={changes} isNew={isNewest && !read} />}
      {note && reasons.length > 0 && <small>{inWindow(storedMessage(note, alert.parts))}</small>}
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

const PAGE_SIZE = 30;

export function Inbox(): ReactNode {
  const [unreadOnly, setUnreadOnly] = useState(false);
  const [limit, setLimit] = useState(PAGE_SIZE);
  const now = useNow();
  const unread = useMonitorStatus().data?.unread ?? 0;
  const query = useQuery(
    orpc.watch.alerts.queryOptions({
      input: { unreadOnly, limit: limit + 1 },
      // The alerts stay in place while older ones load, but not when the filter changes.
      placeholderData: (shown, asked) =>
        asked && partialMatchKey(asked.queryKey, orpc.watch.alerts.key({ input: { unreadOnly } }))
          ? shown
          : undefined,
      ...POLLED,
    }),
  );
  const alerts = query.data;
  const marking = useMutation({ mutationFn: (ids?: number[]) => changing(api.watch.markRead({ ids })) });
  return (
    <section className="card inbox" aria-label="Alerts">
      <header className="row">
        <h2>Alerts</h2>
        {unread > 0 && <small>{unread} unread</small>}
        <span className="grow" />
        <Toggle label="Unread only" checked={unreadOnly} onChange={setUnreadOnly} />
        <button disabled={unread === 0} onClick={() => marking.mutate(undefined)}>
          Mark all read
        </button>
      </header>
      <InlineError error={marking.error} />
      <QueryStatus query={query}>Loading alerts…</QueryStatus>
      {alerts?.length === 0 && (
        <p className="state">
          {unreadOnly
            ? 'You have read them all.'
            : 'No alerts yet. One comes when a trigger fires, and says what changed.'}
        </p>
      )}
      <div className="alerts">
        {alerts?.slice(0, limit).map((alert, index) => (
          <AlertCard
            key={alert.id}
            alert={alert}
            isNewest={index === 0}
            now={now}
            onRead={() => marking.mutate([alert.id])}
          />
        ))}
        {alerts && alerts.length > limit && (
          <button onClick={() => setLimit(limit + PAGE_SIZE)}>Show older</button>
        )}
      </div>
    </section>
  );
}
