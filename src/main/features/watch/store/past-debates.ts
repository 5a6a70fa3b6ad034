import type { Terms } from '../../../../shared/debate/events';
import type { SessionSummary } from '../../../../shared/debate/session-views';
import type { Verdict } from '../../../../shared/debate/verdict';
import { indexFacts, type Dossier } from '../../../../shared/dossier/dossier';
import { DAY_MS } from '../../../../shared/time';
import { ACTUAL } from '../../../debate/sessions/queries';
import type { Database } from '../../../store/database';
import type { Entry } from '../entry';
import type { PlanSpan, WatchedPlan } from '../triggers/trigger';

export interface PastDebate extends SessionSummary {
  byUser: boolean;
}

/** Later than any as-of time. */
const NO_LIMIT = '9999';

/** Finished, actual debates on the entry's own timeframe and kind of prices, the latest as-of time first. */
function* pastDebates(
  database: Database,
  { instrument, timeframe, file }: Entry,
  fromMs: number,
  until: string,
): Generator<PastDebate> {
  const ids = database
    .prepare<unknown[], string>(
      `SELECT id FROM sessions WHERE symbol = ? AND status = 'done' AND summary_json ->> '$.asOf' BETWEEN ? AND ?
       AND summary_json ->> '$.timeframe' = ? AND ${ACTUAL}
       AND summary_json ->> '$.origin' IN (${file ? "'file'" : "'exchange', 'yahoo'"})
       ORDER BY summary_json ->> '$.asOf' DESC, number DESC`,
    )
    .pluck()
    .all(instrument.symbol, new Date(Math.max(0, fromMs)).toISOString(), until, timeframe);
  const read = database.prepare<[string], { summary: string; terms: string }>(
    `SELECT summary_json AS summary, events.json -> '$.terms' AS terms
     FROM sessions JOIN events ON session_id = id AND seq = 0 WHERE id = ?`,
  );
  for (const id of ids) {
    const row = read.get(id);
    const terms = row && (JSON.parse(row.terms) as Terms);
    if (!terms || terms.blind) continue;
    yield { ...(JSON.parse(row.summary) as SessionSummary), byUser: !terms.startedBy };
  }
}

/** `until` is an as-of time: another file of the symbol's may reach further than the one that is watched. */
export function lastDebate(database: Database, entry: Entry, until = NO_LIMIT): PastDebate | undefined {
  return pastDebates(database, entry, 0, until).next().value ?? undefined;
}

/** When a verdict's levels count, and the last close that its debate saw. */
export function drawnFrom(
  sessionId: string,
  { asOf, bars, facts }: Dossier,
  { action, horizonDays }: Verdict,
): { span: PlanSpan; close: number } {
  const index = indexFacts(facts);
  const span = {
    sessionId,
    fromMs: Date.parse(bars.lastClosedAt),
    ...(index.has('price.live') && { liveAtMs: Date.parse(asOf) }),
    untilMs: Date.parse(asOf) + horizonDays * DAY_MS,
    name: `the ${action} of ${asOf.slice(0, 10)}`,
  };
  return { span, close: index.get('price.close')?.value ?? Number.NaN };
}

function readPlan(database: Database, { id }: PastDebate): { plan: WatchedPlan; close: number } | null {
  const row = database
    .prepare<[{ id: string }], { verdict: string; dossier: string }>(
      `SELECT json -> '$.verdict' AS verdict,
              (SELECT json -> '$.dossier' FROM events WHERE session_id = @id AND seq = 0) AS dossier
       FROM events WHERE session_id = @id AND json ->> '$.type' = 'verdict' ORDER BY seq DESC LIMIT 1`,
    )
    .get({ id });
  const verdict = row && (JSON.parse(row.verdict) as Verdict);
  if (!verdict?.plan || !row) return null;
  const { span, close } = drawnFrom(id, JSON.parse(row.dossier) as Dossier, verdict);
  return { plan: { ...verdict.plan, ...span }, close };
}

/** Few horizons are longer, and it bounds the search for the user's own debate. */
const OLDEST_PLAN_MS = 366 * DAY_MS;

/**
 * The stop and target of the last debate, and of the last one that the user started: they may have acted on that,
 * and an alert's debate must not take its place. `restate` brings a plan that is newly read into today's shares.
 */
export function plansToWatch(
  database: Database,
  entry: Entry,
  until = NO_LIMIT,
  restate: (plan: WatchedPlan, close: number) => WatchedPlan = (plan) => plan,
): WatchedPlan[] {
  const { seen } = entry;
  const debates: PastDebate[] = [];
  for (const debate of pastDebates(database, entry, seen ? seen.last.closedAt - OLDEST_PLAN_MS : 0, until)) {
    if (debates.length === 0 || debate.byUser) debates.push(debate);
    if (debate.byUser) break;
  }
  return debates.flatMap((debate) => {
    const known = seen?.plans.find(({ sessionId }) => sessionId === debate.id);
    if (known) return known;
    const read = debate.verdict?.action === 'HOLD' ? null : readPlan(database, debate);
    if (!read) return [];
    const isOutrun = !debate.byUser && !read.plan.liveAtMs && read.plan.fromMs === seen?.outrunClose;
    return isOutrun ? [] : restate(read.plan, read.close);
  });
}
