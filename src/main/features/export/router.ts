import { implement, type Router } from '@orpc/server';
import { exportContract } from '../../../shared/export/api';
import type { Engine } from '../engine';
import type { Library } from '../library/library';
import { isLargeFile } from '../prices/local-prices';
import type { Exports } from './exports';

const MANY_SESSIONS = 500;

export function exportRouter(
  exports: Exports,
  library: Library,
  { log, reader }: Engine,
): Router<typeof exportContract, Record<never, never>> {
  const api = implement(exportContract);
  return {
    summary: api.summary.handler(({ input }) => log.summary(input.id)),
    session: api.session.handler(({ input }) =>
      exports.sessionOffThread(input.id, input.to, input.withPrivate),
    ),
    pdf: api.pdf.handler(({ input }) => exports.pdf(input.id, input.withPrivate)),
    list: api.list.handler(async ({ input: { withPrivate, ...filters } }) => {
      const { items, unindexed } = await library.scoredPage(filters);
      const notes = unindexed > 0 ? ['Some sessions are still being indexed, and were not searched.'] : [];
      const inWorker = reader.runIf(items.length > MANY_SESSIONS, 'exportList', { items, withPrivate });
      return { ...((await inWorker) ?? exports.list(items, withPrivate)), notes };
    }),
    import: api.import.handler(
      ({ input }) => reader.writeIf(isLargeFile(input), 'importSession', input) ?? exports.import(input),
    ),
  };
}
