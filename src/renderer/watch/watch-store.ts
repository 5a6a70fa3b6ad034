import { orpc, refetch, useQuery, type Query } from '../engine';
import { create } from 'zustand';
import type { MonitorStatus } from '../../shared/watch/views';
import { saveGroup, type GroupChange } from '../settings/settings-store';
import type { Sort } from './sorting';

/** The watch is polled, since the monitor may be another process. */
export const POLLED = { refetchInterval: 3000 };

/** Kept while the user visits a debate. */
export const useWatch = create<{ listId: number | null; sort: Sort }>(() => ({
  listId: null,
  sort: { by: 'symbol', order: 'ascending' },
}));

/** Waits for a change that the page asked for, then has everything on screen load again. */
export async function changing<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } finally {
    void refetch(orpc.watch.key());
    void refetch(orpc.delivery.channels.key());
  }
}

export function useMonitorStatus(): Query<MonitorStatus> {
  return useQuery(orpc.watch.status.queryOptions(POLLED));
}

export const saveDelivery = (change: GroupChange<'delivery'>): Promise<unknown> =>
  changing(saveGroup('delivery', change));
