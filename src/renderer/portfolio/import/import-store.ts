import { create } from 'zustand';
import { messageOf } from '../../../shared/errors';
import type { GivenFile } from '../../../shared/portfolio/imports';
import type { UnmappedFile } from '../../../shared/portfolio/broker-file';
import type { FileOutcome, FileRead } from '../../../shared/portfolio/imports';
import { api } from '../../engine';
import { go } from '../../route';
import { pickFiles, readUserFile } from '../../ui/user-files';
import { refresh, usePortfolio } from '../portfolio-store';

/** A file on its way in. */
export interface Draft {
  file: GivenFile;
  /** Both are null while it is being read. */
  outcome: FileOutcome | null;
  error: string | null;
  /** Kept, so that a mapping can be corrected after it has been tried. */
  unmapped: UnmappedFile | null;
}

interface ImportState {
  drafts: Draft[];
  error: string | null;
  imported: FileRead[];
}

export const useImport = create<ImportState>(() => ({ drafts: [], error: null, imported: [] }));

/** Each file is previewed alone, so that one that is refused does not hide the others. */
export async function preview(file: GivenFile, replacing?: Draft): Promise<void> {
  const draft: Draft = { file, outcome: null, error: null, unmapped: replacing?.unmapped ?? null };
  const swap = (old: Draft, fresh: Draft): void =>
    useImport.setState(({ drafts }) => ({ drafts: drafts.map((one) => (one === old ? fresh : one)) }));
  if (replacing) swap(replacing, draft);
  else useImport.setState(({ drafts }) => ({ drafts: [...drafts, draft] }));
  try {
    const [outcome = null] = await api.portfolio.preview({ files: [file] });
    swap(draft, {
      ...draft,
      outcome,
      ...(outcome && 'unmapped' in outcome && { unmapped: outcome.unmapped }),
    });
  } catch (error) {
    swap(draft, { ...draft, error: messageOf(error) });
  }
}

export async function openBrokerFiles(files: File[]): Promise<void> {
  useImport.setState({ error: null, imported: [] });
  for (const file of files) {
    await readUserFile(file).then(preview, (error: unknown) =>
      useImport.setState({ error: messageOf(error) }),
    );
  }
}

export function chooseBrokerFiles(): void {
  go('portfolio');
  pickFiles(openBrokerFiles, { multiple: true });
}

export function leaveOut(...unwanted: Draft[]): void {
  useImport.setState(({ drafts }) => ({
    drafts: drafts.filter((one) => !unwanted.includes(one)),
    error: null,
  }));
}

export const forgetImported = (): void => useImport.setState({ imported: [] });

export async function importDrafts(): Promise<void> {
  const { drafts } = useImport.getState();
  const imported = await api.portfolio.import({ files: drafts.map(({ file }) => file) });
  await refresh();
  leaveOut(...drafts);
  useImport.setState({ imported });
  usePortfolio.setState({ tab: 'holdings' });
}
