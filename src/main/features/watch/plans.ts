import { basename } from 'node:path';
import { levelsForUser } from '../../../shared/debate/user-levels';
import type { Session } from '../../../shared/debate/session';
import type { Verdict } from '../../../shared/debate/verdict';
import { badInput } from '../../../shared/errors';
import { aside, say, textOf, withParts, type Message } from '../../../shared/message';
import { isoDate, isoTime } from '../../../shared/time';
import { entrySetupSchema } from '../../../shared/watch/lists';
import type { PlanLevel, PlanStatus, PlanView } from '../../../shared/watch/plans';
import { YAHOO } from '../../sources/markets/spelling';
import { addEntries } from './adding';
import type { Entry } from './entry';
import { problemOf } from './failures';
import type { WatchParts } from './parts';
import { changeEntry, entriesOfSymbol, removeEntry } from './store/entries';
import { drawnFrom } from './store/past-debates';
import type { ChosenPlan } from './triggers/chosen-plan';

function planLevels(verdict: Verdict): PlanLevel[] {
  const [{ plan }, { stop, changes }] = [verdict, levelsForUser(verdict)];
  const exits = (['stop', 'target'] as const).flatMap((role): PlanLevel[] =>
    plan
      ? [{ role, side: plan[role] > plan.entry ? 'above' : 'below', price: plan[role], action: null }]
      : [],
  );
  if (stop) exits.push({ role: 'stop', side: 'below', price: stop.price, action: null });
  const closes = changes
    .filter(({ basis }) => basis.kind !== 'stop')
    .map(({ side, price, action }): PlanLevel => ({ role: 'close', side, price, action }));
  return [...exits, ...closes];
}

/** Null once its horizon has passed. */
export function planViewOf(plan: ChosenPlan | undefined, nowMs: number): PlanView | null {
  if (!plan || plan.untilMs < nowMs) return null;
  const { sessionId, name, levels, untilMs } = plan;
  return { sessionId, name, levels, until: isoTime(untilMs) };
}

const entryOf = ({ database }: WatchParts, { symbol, dossier }: Session): Entry | undefined =>
  entriesOfSymbol(database, symbol).find(({ timeframe }) => timeframe === dossier.timeframe);

/** Levels that were worked out on one set of prices may mean nothing on another. */
function whyNotThesePrices(
  { symbol, dossier: { origin } }: Session,
  entry: Entry | undefined,
): Message | null {
  const watchedFile = entry?.file && basename(entry.file.path);
  if (origin.kind !== 'file') {
    return watchedFile
      ? `${symbol} is watched from the file ${watchedFile}. Remove it from its list first.`
      : null;
  }
  if (watchedFile === origin.label) return null;
  const how = `"rostrum watch add ${symbol} --prices FILE"`;
  return say`This debate read the file ${origin.label}, which is not being watched. ${aside(
    `Watch it with ${how} first, or debate live prices.`,
    { inWindow: `Debate live prices, or first watch the file with ${how} in a terminal.` },
  )}`;
}

function refusalOf(parts: WatchParts, session: Session): Message | null {
  const { id, verdict, dossier, terms } = session;
  if (!verdict) return 'This debate has no verdict.';
  if (dossier.origin.kind === 'sample') return "The sample's prices ended in 2018. Debate a live symbol.";
  if (terms.hypothetical) return 'This is a what-if on changed inputs. Watch the debate that it came from.';
  if (parts.log.isImported(id))
    return 'This verdict was imported, and a file can claim any prices. Debate the symbol here.';
  if (terms.startedBy === 'backtest' || terms.blind) return "This verdict is a backtest's.";
  const { untilMs } = drawnFrom(id, dossier, verdict).span;
  if (untilMs < parts.clock.now())
    return `Its horizon ended on ${isoDate(untilMs)}. Debate ${dossier.symbol} again.`;
  if (planLevels(verdict).length === 0) return 'This verdict has no stop, target or level.';
  return whyNotThesePrices(session, entryOf(parts, session));
}

export function planStatus(parts: WatchParts, sessionId: string): PlanStatus {
  const session = parts.sessions.read(sessionId);
  const entry = entryOf(parts, session);
  const plan = planViewOf(entry?.plan, parts.clock.now());
  const watched = plan?.sessionId === session.id ? plan : null;
  const refusal = watched ? null : refusalOf(parts, session);
  const paused = entry?.paused && `${session.symbol} is paused. ${entry.paused.reason}`;
  return {
    symbol: session.symbol,
    timeframe: session.dossier.timeframe,
    watched,
    problem: watched && entry ? (paused ?? problemOf(entry)) : null,
    refusal: refusal && textOf(refusal),
    ...withParts(refusal ?? ''),
    replaces: plan && !watched ? plan.name : null,
  };
}

/** Returns the id of the symbol's entry, which it adds or resumes if need be. */
export async function choosePlan(parts: WatchParts, sessionId: string, signal: AbortSignal): Promise<number> {
  const session = parts.sessions.read(sessionId);
  const { id, symbol, dossier, verdict } = session;
  const refusal = refusalOf(parts, session);
  if (refusal || !verdict) throw badInput(refusal ?? '');
  const placement = { exchange: dossier.origin.exchange ?? YAHOO, timeframe: dossier.timeframe };
  const [added] = entryOf(parts, session)
    ? []
    : await addEntries(parts, [{ text: symbol, symbol }], placement, signal);
  const entryId = added ? added.id : entryOf(parts, session)?.id;
  if (!entryId) throw badInput(added?.parts ?? added?.message ?? '');
  const { span, close } = drawnFrom(id, dossier, verdict);
  changeEntry(parts.database, entryId, (entry) => {
    const addedEntry = added?.status === 'added' || (entry.plan?.addedEntry ?? false);
    const plan =
      entry.plan?.sessionId === id ? entry.plan : { ...span, close, levels: planLevels(verdict), addedEntry };
    return { ...entry, plan, paused: null, dueAt: entry.dueAt ?? parts.clock.now() };
  });
  return entryId;
}

/** A symbol that was added for the plan goes with it, unless the user has set something of their own on it. */
export function dropPlan(parts: WatchParts, sessionId: string): void {
  const { database, log, sessions } = parts;
  const session = sessions.read(sessionId);
  log.atomically(() => {
    const entry = entryOf(parts, session);
    if (entry?.plan?.sessionId !== session.id) return;
    const isUntouched = JSON.stringify(entry.setup) === JSON.stringify(entrySetupSchema.parse({}));
    if (entry.plan.addedEntry && isUntouched) removeEntry(database, entry.id);
    else changeEntry(database, entry.id, ({ plan: _dropped, ...rest }) => rest);
  });
}
