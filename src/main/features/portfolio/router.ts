import { implement, type Router } from '@orpc/server';
import { portfolioContract } from '../../../shared/portfolio/api';
import type { Portfolio } from './portfolio';

export function portfolioRouter(
  portfolio: Portfolio,
): Router<typeof portfolioContract, Record<never, never>> {
  const api = implement(portfolioContract);
  return {
    view: api.view.handler(({ input }) => portfolio.view(input)),
    doNotBuy: api.doNotBuy.handler(
      async ({ input }) => (await portfolio.view({ live: false, buyingOn: input.date })).doNotBuy,
    ),
    realised: api.realised.handler(({ input }) => portfolio.realised(input)),
    realisedCsv: api.realisedCsv.handler(({ input }) => portfolio.realisedCsv(input)),
    progress: api.progress.handler(() => portfolio.progress()),
    preview: api.preview.handler(({ input }) => portfolio.preview(input.files)),
    import: api.import.handler(({ input }) => portfolio.import(input.files)),
    undo: api.undo.handler(({ input }) => portfolio.undo(input.id)),
    rows: api.rows.handler(({ input }) => portfolio.rows(input)),
    row: api.row.handler(({ input }) => portfolio.row(input.id)),
    saveRow: api.saveRow.handler(({ input }) => portfolio.saveRow(input)),
    removeRow: api.removeRow.handler(({ input }) => portfolio.removeRow(input.id)),
    restoreRow: api.restoreRow.handler(({ input }) => portfolio.restoreRow(input.id)),
    note: api.note.handler(({ input }) => portfolio.note(input)),
    forget: api.forget.handler(({ input }) => void portfolio.forget(input.key)),
  };
}
