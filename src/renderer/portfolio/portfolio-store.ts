import { create } from 'zustand';
import { messageOf } from '../../shared/errors';
import type { Note } from '../../shared/portfolio/notes';
import type { RowForm } from '../../shared/portfolio/row-fields';
import type { PortfolioView, StoredRow } from '../../shared/portfolio/views';
import { api } from '../engine';

export type Tab = 'holdings' | 'mend' | 'harvest' | 'realised' | 'trades' | 'accounts' | 'imports';

export interface Editing {
  form: RowForm;
  /** Absent for a new trade. */
  row?: StoredRow;
  /** The unread row that the new trade stands for. */
  mends?: { id: string; text: string };
}

interface PortfolioState {
  view: PortfolioView | null;
  error: string | null;
  refreshing: boolean;
  /** Counts changes, for the lists that load for themselves. */
  revision: number;
  tab: Tab;
  /** Filters the trades. */
  symbol: string;
  editing: Editing | null;
}

export const usePortfolio = create<PortfolioState>(() => ({
  view: null,
  error: null,
  refreshing: false,
  revision: 0,
  tab: 'holdings',
  symbol: '',
  editing: null,
}));

async function load(revision: number, live: boolean): Promise<boolean> {
  const outcome = await api.portfolio.view({ live }).then(
    (view) => ({ view, error: null }),
    (error: unknown) => ({ error: messageOf(error) }),
  );
  if (usePortfolio.getState().revision !== revision) return false;
  const goesOn = !live && 'view' in outcome && !outcome.view.offline;
  usePortfolio.setState({ ...outcome, refreshing: goesOn });
  return goesOn;
}

/** Resolves once what the cache knows is shown. The markets' answers follow, so a slow one holds nothing up. */
export async function refresh(): Promise<void> {
  const revision = usePortfolio.getState().revision + 1;
  usePortfolio.setState({ revision, refreshing: true, error: null });
  if (await load(revision, false)) void load(revision, true);
}

export async function changing(work: Promise<unknown>): Promise<void> {
  await work;
  await refresh();
}

export const tell = (note: Note): Promise<void> => changing(api.portfolio.note(note));

export function showTrades(symbol: string): void {
  usePortfolio.setState({ tab: 'trades', symbol });
}

/** Opens the editor on a new trade. */
export function addTrade(known: Partial<RowForm> = {}, mends?: Editing['mends']): void {
  const { view } = usePortfolio.getState();
  const account = known.account ?? (view?.accounts[1] ? '' : (view?.accounts[0]?.name ?? 'Main'));
  usePortfolio.setState({ editing: { form: { type: 'buy', asset: 'share', ...known, account }, mends } });
}
