import { implement, type Router } from '@orpc/server';
import { libraryContract } from '../../../shared/library/api';
import type { Library } from './library';

export function libraryRouter(library: Library): Router<typeof libraryContract, Record<never, never>> {
  const api = implement(libraryContract);
  const { journals, bin } = library;
  return {
    page: api.page.handler(({ input }) => library.scoredPage(input)),
    facets: api.facets.handler(() => library.facets()),
    journal: api.journal.handler(({ input }) => journals.read(input.id)),
    note: api.note.handler(({ input }) => journals.note(input.id, input)),
    tag: api.tag.handler(({ input }) => journals.tag(input.id, input.add, input.remove)),
    delete: api.delete.handler(({ input }) => bin.put(input.ids)),
    restore: api.restore.handler(({ input }) => bin.restore(input.ids)),
    emptyBin: api.emptyBin.handler(async () => ({ erased: await bin.emptyOffThread() })),
  };
}
