import type { Core } from '../../../src/main/app/core';
import { listSeries } from '../../../src/main/features/prices/series';
import { readFollowUps } from '../../../src/main/debate/followup/store';

/** The time at which a released database is filled, and read again. */
export const FROZEN_AT = '2024-06-20T12:00:00Z';

/** What a user sees of all that they have stored, as plain JSON. */
export function readEverything(core: Core) {
  const ids = core.sessions.list().map(({ id }) => id);
  const everything = {
    sessions: ids.map((id) => core.sessions.readAny(id)),
    settings: core.settings.get(),
    rows: core.portfolio.rows({ symbol: '', page: 0 }),
    series: listSeries(core.series),
    journals: ids.map((id) => core.library.journals.read(id)),
    followUps: ids.map((id) => readFollowUps(core.database, id)),
    calls: core.record.view().calls,
    paper: core.paper.view(),
    backtests: core.backtests.list().map(({ id, assets }) => ({
      report: core.backtests.report(id),
      decisions: assets.map(({ name }) => core.backtests.decisions(id, name)),
    })),
    watched: core.watch.lists.view(),
    alerts: core.watch.alerts(),
    documents: core.documents.list().map((document) => ({
      document,
      found: core.documents.search([document.id], 'fees', 1).map(({ excerpt }) => excerpt),
    })),
  };
  return JSON.parse(JSON.stringify(everything));
}
