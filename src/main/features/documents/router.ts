import { implement, type Router } from '@orpc/server';
import { documentsContract } from '../../../shared/documents/api';
import type { Engine } from '../engine';

export function documentsRouter({
  documents,
  documentLibrary: library,
}: Engine): Router<typeof documentsContract, Record<never, never>> {
  const api = implement(documentsContract);
  return {
    list: api.list.handler(({ input }) => documents.list(input.symbol)),
    add: api.add.handler(({ input }) => library.add(input)),
    remove: api.remove.handler(({ input }) => library.remove(input.id)),
    progress: api.progress.handler(() => library.progress()),
    search: api.search.handler(({ input }) => library.search(input)),
    read: api.read.handler(({ input: { id, from, to } }) => library.read(id, from, to)),
  };
}
