// oxlint-disable-next-line no-restricted-imports -- the last view stays on screen, marked as loading or failed
import { useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import type { Note } from '../../shared/portfolio/notes';
import type { RowForm } from '../../shared/portfolio/row-fields';
import type { PortfolioView, StoredRow } from '../../shared/portfolio/views';
import { api, orpc, queryClient, refetch } from '../engine';

export type Tab = 'holdings' | 'mend' | 'harvest' | 'realised' | 'trades' | 'accounts' | 'imports';

export interface Editing {
  form: RowForm;
  /** Absent for a new trade. */
  row?: StoredRow;
  /** The unread row that the new trade stands for. */
  mends?: { id: string; text: string };
}

interface PortfolioState {
  tab: Tab;
  /** Filters the trades. */
  symbol: string;
  editing: Editing | null;
}

export const usePortfolio = create<PortfolioState>(() => ({ tab: 'holdings', symbol: '', editing: null }));

/** Shows what the price cache knows, and then the markets' answers, so that a slow market holds nothing up. */
export function usePortfolioView(): { view?: PortfolioView; error: Error | null; refreshing: boolean } {
  // A large portfolio is slow to work out, so on coming back to the screen it stays in view while it is refreshed.
  const stored = useQuery(orpc.portfolio.view.queryOptions({ input: { live: false }, gcTime: Infinity }));
  const live = useQuery(
    orpc.portfolio.view.queryOptions({
      input: { live: true },
      queryKey: ['portfolio at live prices', stored.dataUpdatedAt],
      enabled: stored.isSuccess && !stored.isFetching && !stored.data.offline,
    }),
  );
  const refreshing = stored.isFetching || live.isFetching;
  return {
    view: live.data ?? stored.data,
    error: refreshing ? null : (stored.error ?? live.error),
    refreshing,
  };
}

/** Resolves once the view with cached prices is shown. */
export function refresh(): Promise<void> {
  void queryClient.resetQueries({ queryKey: orpc.portfolio.realised.key() });
  // The trades are reloaded in place, so that an edit keeps the list where it was scrolled to.
  void refetch(orpc.portfolio.rows.key());
  return refetch(orpc.portfolio.view.key());
}

export async function changing(work: Promise<unknown>): Promise<void> {
  await work;
  await refresh();
}

export const saveNote = (note: Note): Promise<void> => changing(api.portfolio.note(note));

export function showTrades(symbol: string): void {
  usePortfolio.setState({ tab: 'trades', symbol });
}

/** Opens the editor on a new trade. */
export function addTrade(known: Partial<RowForm> = {}, mends?: Editing['mends']): void {
  usePortfolio.setState({ editing: { form: { type: 'buy', asset: 'share', ...known }, mends } });
}
