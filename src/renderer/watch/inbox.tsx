import { partialMatchKey, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, orpc } from '../engine';
import { Toggle } from '../ui/fields';
import { InlineError, QueryStatus } from '../ui/states';
import { useNow } from '../ui/time';
import { AlertCard } from './alert-card';
import { POLLED, changing, useMonitorStatus } from './watch-store';

const PAGE_SIZE = 30;

export function Inbox(): ReactNode {
  const [unreadOnly, setUnreadOnly] = useState(false);
  const [limit, setLimit] = useState(PAGE_SIZE);
  const now = useNow();
  const unread = useMonitorStatus()?.unread ?? 0;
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
  const alerts = query.isSuccess ? query.data : undefined;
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
