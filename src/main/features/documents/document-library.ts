import type {
  AddDocument,
  DocumentPart,
  DocumentProgress,
  SearchHit,
  SearchRequest,
} from '../../../shared/documents/api';
import type { LibraryDocument } from '../../../shared/documents/document';
import { badInput } from '../../../shared/errors';
import { librarySymbol } from '../../sources/documents/library-symbol';
import type { Foundation } from '../foundation';
import { DocumentWorker } from './document-worker';
import type { NewDocument } from './jobs';
import { whenKnown } from './known-at';

const USUAL_HITS = 10;

/** What the user can do with each symbol's documents. */
export class DocumentLibrary {
  /** For a host that can't ask for `progress` while it waits. */
  onProgress: (progress: DocumentProgress) => void = () => {};
  /** Downloads that missed their deadline may outlive the database. */
  isClosed = false;
  private readonly worker: DocumentWorker;
  private readonly underWay = new Map<symbol, DocumentProgress>();

  constructor(private readonly parts: Foundation) {
    this.worker = new DocumentWorker(parts);
  }

  async add({ file, date, symbol: typed }: AddDocument): Promise<LibraryDocument> {
    const symbol = librarySymbol(typed);
    const addedAtMs = this.parts.clock.now();
    const known = whenKnown(date, symbol, addedAtMs);
    const meta = { symbol, origin: 'user', source: file.name, url: null, ...known } as const;
    return this.keep({ symbol, name: file.name, stage: 'reading', share: 0 }, async () => ({
      file,
      meta,
      addedAtMs,
    }));
  }

  /** Gets a document and has it read and indexed, with its progress on show from `first` on. */
  async keep(first: DocumentProgress, get: () => Promise<NewDocument>): Promise<LibraryDocument> {
    const ticket = Symbol(first.name);
    const show = (stage: DocumentProgress['stage'], share: number | null): void => {
      this.underWay.set(ticket, { ...first, stage, share });
      this.onProgress({ ...first, stage, share });
    };
    show(first.stage, first.share);
    try {
      return await this.worker.run('add', await get(), show);
    } finally {
      this.underWay.delete(ticket);
    }
  }

  async remove(id: string): Promise<LibraryDocument> {
    const removed = this.parts.documents.get(id);
    if (!removed) throw badInput(`There is no document ${id}; the list of documents has their ids.`);
    await this.removeAll([id]);
    return removed;
  }

  removeAll(ids: string[]): Promise<void> {
    return this.worker.run('remove', ids);
  }

  progress(): DocumentProgress[] {
    return [...this.underWay.values()];
  }

  search({ symbol, query, limit = USUAL_HITS }: SearchRequest, asOfMs?: number): SearchHit[] {
    const { documents } = this.parts;
    const ids = documents.list(symbol, asOfMs).map(({ id }) => id);
    return documents.search(ids, query, limit);
  }

  read(id: string, from: number, to: number): DocumentPart | null {
    const { documents } = this.parts;
    const document = documents.get(id);
    return (
      document && { document, excerpts: documents.read(id, from, to), passages: documents.passageCount(id) }
    );
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.worker.close();
  }
}
