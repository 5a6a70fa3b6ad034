import { useState, type ReactNode } from 'react';
import { channelProblems } from '../../shared/watch/delivery/channels';
import { plural } from '../../shared/figures';
import { describeSchedule } from '../../shared/watch/lists';
import type { MonitorStatus, WatchList, WatchView } from '../../shared/watch/views';
import { orpc, useQuery } from '../engine';
import { linkTo } from '../route';
import { useSettings } from '../settings/settings-store';
import { InlineError, QueryStatus } from '../ui/states';
import { useNow } from '../ui/time';
import { ListEditor, NewList, RemoveList } from './editor/list-editor';
import { Inbox } from './inbox';
import { ListPanel } from './list-panel';
import { POLLED, useMonitorStatus, useWatch } from './watch-store';
import { Due } from './when';
import './watch.css';

const WHO: Record<MonitorStatus['monitor'], string> = {
  here: 'This Rostrum is monitoring',
  elsewhere: 'Another Rostrum is monitoring',
  nobody: 'Nothing is monitoring',
};

function MonitorLine(): ReactNode {
  const { data: status, error } = useMonitorStatus();
  const now = useNow();
  const { debatesPerDay } = useSettings().watch;
  if (!status?.watched) return <InlineError error={error} about="The monitor's state" />;
  const { monitor, watched, paused, failing, offline, nextCheckAt, modelDebatesToday, pending } = status;
  return (
    <p className={`monitor ${monitor}`}>
      <span>
        {WHO[monitor]} {monitor === 'nobody' ? 'at the moment' : plural(watched - paused, 'symbol')}
      </span>
      {offline && monitor === 'here' && (
        <span className="fault">Offline, so only price files are checked</span>
      )}
      {failing > 0 && <span className="fault">{failing} failing</span>}
      {paused > 0 && <span>{paused} paused</span>}
      {nextCheckAt && monitor !== 'nobody' && (
        <span>
          Next check <Due at={nextCheckAt} now={now} />
        </span>
      )}
      {modelDebatesToday > 0 && <span>{`${modelDebatesToday} of ${debatesPerDay} model debates today`}</span>}
      {pending > 0 && <span>{plural(pending, 'model debate')} to come</span>}
    </p>
  );
}

function ListTabs({ list, view }: { list: WatchList | undefined; view: WatchView }): ReactNode {
  const [dialog, setDialog] = useState<'new' | 'edit' | 'remove' | null>(null);
  const close = (): void => setDialog(null);
  const sizeOf = (id: number): number => view.entries.filter(({ listId }) => listId === id).length;
  return (
    <div className="lists">
      <div className="page-tabs" role="group" aria-label="Lists">
        {view.lists.map(({ id, name }) => (
          <button
            key={id}
            aria-current={id === list?.id ? 'page' : undefined}
            onClick={() => useWatch.setState({ listId: id })}
          >
            {name} <small>{sizeOf(id)}</small>
          </button>
        ))}
        <button onClick={() => setDialog('new')}>+ New list</button>
      </div>
      {list && (
        <div className="row">
          <small>{describeSchedule(list.schedule)}</small>
          <button className="link" onClick={() => setDialog('edit')}>
            Schedule and triggers
          </button>
          <button className="link" onClick={() => setDialog('remove')}>
            Delete list
          </button>
        </div>
      )}
      {dialog === 'new' && <NewList onClose={close} />}
      {dialog === 'edit' && list && <ListEditor list={list} onClose={close} />}
      {dialog === 'remove' && list && <RemoveList list={list} size={sizeOf(list.id)} onClose={close} />}
    </div>
  );
}

function ChannelProblems(): ReactNode {
  const { data: channels, error } = useQuery(orpc.delivery.channels.queryOptions(POLLED));
  if (!channels) return <InlineError error={error} about="The alert channels" />;
  return channelProblems(channels).map((line) => (
    <div key={line} className="callout outcome">
      <p>{line}</p>
      <a href={linkTo('settings')}>Open Settings</a>
    </div>
  ));
}

export function WatchScreen(): ReactNode {
  const query = useQuery(orpc.watch.view.queryOptions(POLLED));
  const view = query.data;
  const listId = useWatch((state) => state.listId);
  const list = view?.lists.find(({ id }) => id === listId) ?? view?.lists[0];
  return (
    <main className="page watch">
      <header className="row">
        <h1>Watchlist</h1>
        <MonitorLine />
      </header>
      <div className="stack">
        <ChannelProblems />
        <QueryStatus query={query}>Loading your lists…</QueryStatus>
        {view && <ListTabs list={list} view={view} />}
        {view && <ListPanel key={listId} list={list} view={view} />}
      </div>
      <Inbox />
    </main>
  );
}
