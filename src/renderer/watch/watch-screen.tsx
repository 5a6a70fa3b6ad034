import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { channelProblems } from '../../shared/delivery/channels';
import { orpc } from '../engine';
import { linkTo } from '../route';
import { QueryStatus } from '../ui/states';
import { Inbox } from './inbox';
import { ListPanel } from './list-panel';
import { ListTabs } from './list-tabs';
import { MonitorLine } from './monitor-line';
import { POLLED, useWatch } from './watch-store';
import './watch.css';

function ChannelProblems(): ReactNode {
  const { data: channels = [] } = useQuery(orpc.delivery.channels.queryOptions(POLLED));
  return channelProblems(channels).map((line) => (
    <div key={line} className="callout outcome">
      <p>{line}</p>
      <a href={linkTo('settings')}>Open Settings</a>
    </div>
  ));
}

export function WatchScreen(): ReactNode {
  const query = useQuery(orpc.watch.view.queryOptions(POLLED));
  const view = query.isSuccess ? query.data : undefined;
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
