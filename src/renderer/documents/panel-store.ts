import { create } from 'zustand';
import type { Excerpt, LibraryDocument } from '../../shared/documents/document';
import { pickFiles } from '../ui/user-files';

/** A place to open a document at. */
export interface DocumentPlace {
  id: string;
  title: string;
  /** Undefined when a session holds only the quotation. */
  document: LibraryDocument | undefined;
  /** The passages to highlight. With none, the document opens at its start. */
  cited: Excerpt['passages'];
  /** What a session kept of that place, for when the library no longer has the document. */
  kept: Excerpt[];
}

interface Panel {
  /** The symbol whose documents are listed. A document that is opened from the list leads back to it. */
  library: string | null;
  place: DocumentPlace | null;
  /** The files that wait for their symbol and dates. */
  adding: [File, ...File[]] | null;
}

export const usePanel = create<Panel>(() => ({ library: null, place: null, adding: null }));

export const showLibrary = (symbol: string): void => usePanel.setState({ library: symbol, place: null });
export const showPlace = (place: DocumentPlace): void => usePanel.setState({ library: null, place });
export const closePanel = (): void => usePanel.setState({ library: null, place: null });
export const addDocuments = (files: [File, ...File[]]): void => usePanel.setState({ adding: files });
export const chooseDocuments = (): void => pickFiles(addDocuments, { multiple: true });
