import type { DocumentProgress } from '../../../shared/documents/api';
import type { LibraryDocument } from '../../../shared/documents/document';
import type { UserFile } from '../../../shared/requests';
import { ownDayOf } from '../../sources/documents/read/identity';
import { readDocument } from '../../sources/documents/read/read-document';
import type { DocumentMeta, DocumentStore } from '../../sources/documents/store';
import { notBefore } from './known-at';

export interface JobTools {
  progress(stage: DocumentProgress['stage'], share: number | null): void;
  /** Waits for its turn at the database. */
  write<Result>(change: (store: DocumentStore) => Result): Promise<Result>;
}

export interface NewDocument {
  file: UserFile;
  /** The title and the kind are read from the document, unless its source tells them. */
  meta: Omit<DocumentMeta, 'title' | 'kind'> & Partial<Pick<DocumentMeta, 'title' | 'kind'>>;
  /** The title of a document that has none. Without this it is the file's name. */
  untitled?: string;
  /** Given when the date is only the user's word, which the document itself may correct. */
  addedAtMs?: number;
}

/** Readers tell their progress for each page or piece, and the user can't see less than this. */
const LEAST_STEP = 0.02;

async function add(
  { file, meta, untitled = file.name, addedAtMs }: NewDocument,
  { progress, write }: JobTools,
): Promise<LibraryDocument> {
  let told = 0;
  const parsed = await readDocument(file, {
    as: meta.kind === 'article' ? 'article' : undefined,
    onProgress(share) {
      if (share - told >= LEAST_STEP) progress('reading', (told = share));
    },
  });
  progress('indexing', null);
  const { title = parsed.title ?? untitled, kind = parsed.kind } = meta;
  const dated = addedAtMs === undefined ? meta : notBefore(ownDayOf(parsed), meta, addedAtMs);
  return write((store) => store.add({ ...dated, title, kind }, parsed));
}

export const DOCUMENT_JOBS = {
  add,
  remove: (ids: string[], { write }: JobTools) => write((store) => ids.forEach((id) => store.remove(id))),
};
export type DocumentJobs = typeof DOCUMENT_JOBS;
