import { useMutation } from '@tanstack/react-query';
import type { Filters } from '../../shared/library/query';
import type { LibraryPage } from '../../shared/library/views';
import { api, debounced, orpc, queryClient, refetch, useQuery } from '../engine';

const PAGE = 50;
const TYPING_MS = 150;
const REFRESH_MS = 3000;

const LISTS = ['session list'];

/** A fresh first page, followed by what was loaded beyond it. */
function joined(fresh: LibraryPage, old: LibraryPage | undefined): LibraryPage {
  const at = old?.items.findIndex(({ id }) => id === fresh.items.at(-1)?.id) ?? -1;
  // Pages that were loaded during indexing may have gaps.
  if (!old || at < 0 || fresh.next === null || old.unindexed > 0) return fresh;
  return { ...fresh, items: [...fresh.items, ...old.items.slice(at + 1)], next: old.next };
}

interface Pages {
  /** All that is loaded so far. */
  list: LibraryPage | undefined;
  error: Error | null;
  more(): void;
}

/** The sessions that match, a page at a time. Only the newest page is polled; an infinite query would poll them all. */
export function usePages(filters: Filters): Pages {
  const queryKey = [...LISTS, filters];
  const older = useMutation({
    async mutationFn(before: NonNullable<LibraryPage['next']>) {
      const page = await api.library.page({ ...filters, before, limit: PAGE });
      queryClient.setQueryData<LibraryPage>(queryKey, (old) =>
        old?.next === before ? { ...page, items: [...old.items, ...page.items] } : old,
      );
    },
  });
  const queryFn = async (): Promise<LibraryPage> => {
    const newest = await api.library.page({ ...filters, limit: PAGE });
    // The failure to load more is shown until the newest page has been read again.
    if (older.isError) older.reset();
    return joined(newest, queryClient.getQueryData(queryKey));
  };
  const delayMs = filters.text || filters.symbol ? TYPING_MS : 0;
  const { lastData: list, error } = useQuery(
    debounced(delayMs, { queryKey, queryFn, refetchInterval: REFRESH_MS }),
  );
  return {
    list,
    error: error ?? older.error,
    more: () => list?.next && !older.isPending && older.mutate(list.next),
  };
}

/** Drops deleted sessions from the older pages, and reads the newest page again. */
export function dropFromList(ids: readonly string[]): void {
  queryClient.setQueriesData<LibraryPage>(
    { queryKey: LISTS },
    (list) => list && { ...list, items: list.items.filter(({ id }) => !ids.includes(id)) },
  );
  void refetch(LISTS);
  void refetch(orpc.library.facets.key());
}

/** Goes back to the newest page alone. */
export function restartList(): void {
  void queryClient.resetQueries({ queryKey: LISTS });
  void refetch(orpc.library.facets.key());
}
