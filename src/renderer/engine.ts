import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import {
  QueryClient,
  notifyManager,
  // oxlint-disable-next-line no-restricted-imports -- the window's own hook is built on it
  useQuery as useCachedQuery,
  type QueryFunction,
  type QueryKey,
  type UseQueryOptions,
} from '@tanstack/react-query';
import { useState } from 'react';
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

export interface Query<Data> {
  /** Undefined while there is an error, so that an old figure is never shown as current. */
  data: Data | undefined;
  /** The last answer, even if a later call failed. */
  lastData: Data | undefined;
  /** It stays until a call succeeds, or until `retry`. */
  error: Error | null;
  isLoading: boolean;
  retry(): void;
}

/** TanStack's hook, with this window's rules for a failed call. */
export function useQuery<Data>(options: UseQueryOptions<Data>): Query<Data> {
  const { data, error: failure, isLoading, errorUpdateCount } = useCachedQuery(options);
  // TanStack clears the error of a query with no answer at each new call, so a failing poll would flicker.
  const [lastFailure, setLastFailure] = useState(failure);
  if (failure && failure !== lastFailure) setLastFailure(failure);
  const error = isLoading && errorUpdateCount > 0 ? lastFailure : failure;
  return {
    data: error ? undefined : data,
    lastData: data,
    error,
    isLoading: isLoading && !error,
    retry: () => void queryClient.resetQueries({ queryKey: options.queryKey, exact: true }),
  };
}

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
