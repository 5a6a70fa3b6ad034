import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import { QueryClient, notifyManager, type QueryFunction, type QueryKey } from '@tanstack/react-query';
import { create } from 'zustand';
import { connect, type ConnectionStatus } from './connection';

export const useConnection = create<{ status: ConnectionStatus | 'connecting' }>(() => ({
  status: 'connecting',
}));

export const api = connect((status) => {
  useConnection.setState({ status });
  // These calls wait for the connection, so every screen catches up as soon as it is back.
  if (status === 'reconnecting') void refetch();
});

export const orpc = createTanstackQueryUtils(api);

/** The engine runs on this machine, so a call needs no network, and one that failed would only fail again. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: false,
      // An answer is dropped once no screen shows it, so a screen never opens on an old figure.
      gcTime: 0,
      // Some queries ask a market or a model's provider.
      refetchOnWindowFocus: false,
      // A hidden page still announces alerts.
      refetchIntervalInBackground: true,
    },
    // A mutation's input may be a key or a large file, so it is not kept for long.
    mutations: { networkMode: 'always', gcTime: 1000 },
  },
});

// With the default timer, a field that was just saved would show its old value for a frame.
notifyManager.setScheduler(queueMicrotask);

/** Loads the queries under a key again, or all of them. A call under way may predate a change, so it is dropped. */
export function refetch(queryKey?: QueryKey): Promise<void> {
  void queryClient.cancelQueries({ queryKey });
  return queryClient.invalidateQueries({ queryKey });
}

/** Makes a query wait before it calls, so that no call is made for input that changes meanwhile. */
export function debounced<Options extends { queryFn: QueryFunction }>(
  delayMs: number,
  options: Options,
): Options {
  const queryFn: QueryFunction = async (context) => {
    const { signal } = context;
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    signal.throwIfAborted();
    return options.queryFn(context);
  };
  return { ...options, queryFn };
}
