import type { ReactNode } from 'react';
import { channelProblems } from '../../shared/delivery/channels';
import { api } from '../engine';
import { linkTo } from '../route';
import { Loading, Retry } from '../ui/states';
import { Inbox } from './inbox';
import { ListPanel } from './list-panel';
import { ListTabs } from './list-tabs';
import { MonitorLine } from './monitor-line';
import { useWatch, useWatchQuery } from './watch-store';
import './watch.css';

function ChannelProblems(): ReactNode {
  const { data: channels = [] } = useWatchQuery('channels', () => api.delivery.channels());
  return channelProblems(channels).map((line) => (
    <div key={line} className="callout outcome">
      <p>{line}</p>
      <a href={linkTo('settings')}>Open Settings</a>
    </div>
  ));
}

export function WatchScreen(): ReactNode {
  const { data: view, error, reload } = useWatchQuery('view', () => api.watch.view());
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
        {error && <Retry message={error} onRetry={reload} />}
        {!error && !view && <Loading>Loading your lists…</Loading>}
        {view && <ListTabs list={list} view={view} />}
        {view && <ListPanel key={listId} list={list} view={view} />}
      </div>
      <Inbox />
    </main>
  );
}
