import { create } from 'zustand';
import { messageOf, partsOfError } from '../../../shared/errors';
import { NO_MAPPING, type ColumnMapping, type UnmappedFile } from '../../../shared/portfolio/broker-file';
import type { FilePreview, FileRead, GivenFile } from '../../../shared/portfolio/imports';
import type { Message } from '../../../shared/message';
import { api } from '../../engine';
import { go } from '../../route';
import { pickFiles, readUserFile } from '../../ui/user-files';
import { refresh, usePortfolio } from '../portfolio-store';

/** A file on its way in. */
export interface Draft {
  file: GivenFile;
  /** Both are null while it is being read. */
  contents: FilePreview | null;
  error: Message | null;
  /** Kept, so that a mapping can be corrected after it has been tried. */
  unmapped: UnmappedFile | null;
  /** A mapping that was changed, and that the file has not been read with. It can't be imported until it has. */
  edited: ColumnMapping | null;
}

interface ImportState {
  drafts: Draft[];
  error: string | null;
  imported: FileRead[];
}

export const useImport = create<ImportState>(() => ({ drafts: [], error: null, imported: [] }));

/** A draft is found by its `file`, which each reading replaces, so a late answer to an earlier one changes nothing. */
function update({ file }: Pick<Draft, 'file'>, change: Partial<Draft>): void {
  useImport.setState(({ drafts }) => ({
    drafts: drafts.map((one) => (one.file === file ? { ...one, ...change } : one)),
  }));
}

/** Each file is previewed alone, so that one that is refused does not hide the others. */
export async function preview(file: GivenFile, replacing?: Draft): Promise<void> {
  const reading = { file, contents: null, error: null };
  if (replacing) update(replacing, reading);
  else
    useImport.setState(({ drafts }) => ({
      drafts: [...drafts, { ...reading, unmapped: null, edited: null }],
    }));
  try {
    const [contents = null] = await api.portfolio.preview({ files: [file] });
    update(reading, { contents, ...(contents && 'unmapped' in contents && { unmapped: contents.unmapped }) });
  } catch (error) {
    update(reading, { error: partsOfError(error) });
  }
}

/** Opens the mapping form on a file that was read without it, or refused. */
export async function openMapping(draft: Draft): Promise<void> {
  const [contents] = await api.portfolio.preview({ files: [{ ...draft.file, mapping: NO_MAPPING }] });
  if (contents && 'unmapped' in contents) update(draft, { unmapped: contents.unmapped });
}

export const editMapping = (draft: Draft, edited: ColumnMapping | null): void => update(draft, { edited });

export function applyMapping(draft: Draft, mapping: ColumnMapping): Promise<void> {
  editMapping(draft, null);
  return preview({ ...draft.file, mapping }, draft);
}

export const isReady = ({ contents, edited }: Draft): boolean =>
  contents !== null && 'layout' in contents && !edited;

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
    drafts: drafts.filter(({ file }) => !unwanted.some((one) => one.file === file)),
    error: null,
  }));
}

export const forgetImported = (): void => useImport.setState({ imported: [] });

/** Importing confirms the kinds that the preview showed. */
function confirming({ file, contents }: Draft): GivenFile {
  const shown =
    contents && 'accounts' in contents ? contents.accounts.filter(({ isConfirmed }) => !isConfirmed) : [];
  const said = Array.isArray(file.kind) ? file.kind : [];
  return { ...file, kind: [...said, ...shown.map(({ name, kind }) => ({ name, kind }))] };
}

export async function importDrafts(): Promise<void> {
  const { drafts } = useImport.getState();
  const imported = await api.portfolio.import({ files: drafts.map(confirming) });
  await refresh();
  leaveOut(...drafts);
  useImport.setState({ imported });
  usePortfolio.setState({ tab: 'holdings' });
}
