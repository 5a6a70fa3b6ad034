import { create } from 'zustand';
import type { BacktestOptions, BacktestRequest } from '../../../shared/backtest/request';
import type { FileHints, UserFile } from '../../../shared/requests';
import { RULES_PANEL, type Panel } from '../../../shared/debate/seats';
import { sizeOf } from '../../../shared/file-pieces';
import { readUserFile } from '../../ui/user-files';

/** A run's files go in one request, and a larger one would be refused. */
const MOST_MB = 48;

export interface BacktestDraft {
  prices: UserFile[];
  news: UserFile[];
  symbols: string;
  hints: FileHints;
  withModels: boolean;
  options: BacktestOptions;
}

/** Kept while the window is open, so that a run can be tried again with one thing changed. */
export const useDraft = create<BacktestDraft>(() => ({
  prices: [],
  news: [],
  symbols: '',
  hints: {},
  withModels: false,
  options: {},
}));

export function changeOptions(change: BacktestOptions): void {
  useDraft.setState(({ options }) => ({ options: { ...options, ...change } }));
}

/** A file that is chosen again takes the place of its earlier copy. */
export async function addFiles(kind: 'prices' | 'news', files: File[]): Promise<void> {
  const added = await Promise.all(files.map(readUserFile));
  useDraft.setState((draft) => ({
    [kind]: [...draft[kind].filter((old) => added.every(({ name }) => name !== old.name)), ...added],
  }));
}

export function removeFile(kind: 'prices' | 'news', name: string): void {
  useDraft.setState((draft) => ({ [kind]: draft[kind].filter((file) => file.name !== name) }));
}

/** `panel` is null when rule agents speak. */
export function requestOf(
  { prices, news, symbols, hints, options }: BacktestDraft,
  panel: Panel | null,
): BacktestRequest {
  const bytes = [...prices, ...news].reduce((sum, file) => sum + sizeOf(file), 0);
  if (bytes > MOST_MB * 2 ** 20)
    throw new Error(`The files come to more than ${MOST_MB} MB; remove some, or export a shorter period.`);
  const { budgetUsd: _budget, plainCall: _plain, ...forRules } = options;
  return {
    ...(panel ? options : forRules),
    panel: panel ?? RULES_PANEL,
    assets: [
      ...prices.map((file) => ({ file: { ...file, ...hints } })),
      ...symbols.split(/[\s,;]+/).flatMap((symbol) => (symbol ? [{ symbol }] : [])),
    ],
    news: news.map((file) => ({ ...file, ...hints })),
  };
}
