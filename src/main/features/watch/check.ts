import type { DebateRequest } from '../../../shared/debate/request';
import { RULES_PANEL } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { badInput, partsOfError, unavailable } from '../../../shared/errors';
import type { Instrument, PriceHistory, Quote } from '../../../shared/market';
import { DAY_MS, isoDate } from '../../../shared/time';
import { timeframeMs } from '../../../shared/timeframe';
import { withCountedRates } from '../../debate/base-rates/base-rates';
import { debateInMemory } from '../../debate/round-loop';
import { packAhead } from '../../debate/sessions/candle-sets';
import { marketHours } from '../../sources/markets';
import { Delisted } from '../../sources/web/failure';
import { candlesOf, type Research } from '../debates/research';
import { FEWEST_BARS } from '../debates/terms';
import { withTurningPoints } from '../debates/turning-points';
import type { PreparedBook } from '../harvest/harvest-book';
import { notifyDoubt, notifyPause, writeAlert } from './alerting';
import { changesSince } from './changes';
import { isOnYahoo, scheduleOf, triggersOf, type Entry } from './entry';
import { closeOf, evaluate } from './evaluate';
import { afterFailure } from './failures';
import { doubtAbout, withQuote } from './live-quotes';
import type { ModelDebates } from './model-debates';
import { requestOf, type WatchParts } from './parts';
import { isBarOverdue, isOpen, nextCheckAt } from './schedule';
import { restateEntry, restatePlan, restatement } from './splits';
import { changeSameEntry, readEntries } from './store/entries';
import { readList } from './store/lists';
import { lastDebate, plansToWatch } from './store/past-debates';
import type { Holding } from './triggers/trigger';

/** Longer than any stock market's holidays, and than an exchange's maintenance. */
const LONGEST_SILENCE_MS = { yahoo: 14 * DAY_MS, exchange: 2 * DAY_MS };
const TOO_SHORT = `There is no debate, since that needs ${FEWEST_BARS} bars of history.`;

type Holdings = (instrument: Instrument) => Promise<Holding | null>;

interface CheckOptions {
  quote: Quote | null;
  /** A routine check does nothing unless there is a new bar. */
  isRoutine: boolean;
  /** A watched file's size and time, taken before it is read. */
  fileStamp: string | null;
  holdings: Holdings;
  modelDebates: ModelDebates;
  signal: AbortSignal;
}

interface RuleDebate {
  research: Research;
  /** Null when the history is too short for a debate. */
  debate: Session | null;
  /** Stores the debate as a finished session. Call it in a transaction. */
  store(): void;
}

interface CheckDebate extends RuleDebate {
  /** The same debate, with its base rates and the closes that would change its call. */
  inFull(): Promise<RuleDebate>;
}

/** A debate of rule agents that is held in memory, and asks no source that charges. */
async function ruleDebate(
  parts: WatchParts,
  request: DebateRequest,
  barCount: number,
  { quote, signal }: CheckOptions,
): Promise<CheckDebate> {
  const { debates, log, pause } = parts;
  if (barCount < FEWEST_BARS) {
    const none = { research: await debates.research(request), debate: null, store() {} };
    return { ...none, inFull: async () => none };
  }
  const { research, sessions } = await debates.prepare({ ...request, panel: RULES_PANEL }, 'check', quote);
  const run = async (opened: Session): Promise<RuleDebate> => {
    const { events, ended } = await debateInMemory(opened, { signal, pause });
    return { research, debate: ended, store: () => log.create(opened, candlesOf(research), events) };
  };
  const opened: Session = { ...sessions[0], terms: { ...sessions[0].terms, startedBy: 'watch' } };
  const debated = await run(opened);
  if (request.file) await packAhead(research.bars.candles);
  return {
    ...debated,
    async inFull() {
      const dossier = await withCountedRates(
        { ...research, dossier: opened.dossier },
        opened.terms,
        parts.services().series,
      );
      return run({ ...opened, dossier: await withTurningPoints({ ...opened, dossier }, research, parts) });
    },
  };
}

/** A portfolio that is empty or can't be read leaves the tax triggers unknown, and must not stop the others. */
async function drawUpBook({ settings, portfolio }: WatchParts): Promise<PreparedBook | null> {
  const profile = settings.get().taxProfile;
  return profile && portfolio.harvestBook({ profile }).catch(() => null);
}

/** The book is drawn up once, when the first check of a pass needs it. */
export function holdingsFor(parts: WatchParts): Holdings {
  let drawn: Promise<PreparedBook | null> | undefined;
  return async ({ symbol, assetClass }) => {
    const prepared = await (drawn ??= drawUpBook(parts));
    if (!prepared) return null;
    const { book, listings } = prepared;
    const listing = assetClass === 'crypto' ? symbol.split(/[/-]/)[0] : symbol;
    const names = new Set([...book.positions, ...book.notDebated, ...book.windows].map((one) => one.symbol));
    return { book, symbols: [...names].filter((name) => (listings[name] ?? name) === listing) };
  };
}

/** Cached prices that stand in for a source that failed would make an outage look like a quiet market. */
function requireCurrent(
  { origin, candles, notes, timeframe, isDelisted }: PriceHistory,
  entry: Entry,
  nowMs: number,
): void {
  if (origin.cachedAt) {
    const why = notes[0] ?? `${origin.label} could not be reached.`;
    throw isDelisted ? new Delisted(why) : unavailable(why);
  }
  const closedAt = candles.at(-1)?.closedAt ?? 0;
  if (
    closedAt !== entry.seen?.last.closedAt ||
    nowMs - closedAt < timeframeMs(timeframe) + LONGEST_SILENCE_MS[isOnYahoo(entry) ? 'yahoo' : 'exchange']
  )
    return;
  throw badInput(
    `${origin.label} has had no new bar of ${entry.instrument.symbol} since ${isoDate(closedAt)}.`,
  );
}

function afterSuccess(
  { database, clock, settings }: WatchParts,
  entry: Entry,
  fileStamp: string | null,
): Entry {
  // Only a live price ends a failure to get one, for as long as one is wanted.
  const wantsQuote = settings.get().watch.quoteMinutes > 0 && isOpen(entry, clock.now());
  const healthy = {
    ...entry,
    fileStamp,
    trouble: null,
    quoteTrouble: wantsQuote ? entry.quoteTrouble : undefined,
  };
  if (entry.paused?.by === 'user') return healthy;
  const dueAt = nextCheckAt(entry, scheduleOf(entry, readList(database, entry.listId)), clock.now());
  return {
    ...healthy,
    paused: null,
    dueAt,
    lateChecks: isBarOverdue(entry, clock.now()) ? entry.lateChecks + 1 : 0,
  };
}

/**
 * Checks one entry, and returns the id of its alert. What it has seen, the session, the alert and its delivery are
 * stored in one transaction, against the entry as it then stands: so neither a kill nor a second process can lose or
 * double an alert.
 */
export async function check(parts: WatchParts, asked: Entry, options: CheckOptions): Promise<number | null> {
  const { database, clock, markets, log, host } = parts;
  const { quote, fileStamp, signal } = options;
  const atMs = clock.now();
  const request = await requestOf(asked);
  const { bars: history } = await parts.reader.loadPrices(request, markets, atMs);
  signal.throwIfAborted();
  if (!asked.file && !host.offline) requireCurrent(history, asked, atMs);
  if (options.isRoutine && history.candles.at(-1)?.closedAt === asked.seen?.last.closedAt) {
    changeSameEntry(database, asked, (entry) => afterSuccess(parts, entry, fileStamp));
    return null;
  }

  const checkedBy = await ruleDebate(parts, request, history.candles.length, options);
  const { bars, dossier, format } = checkedBy.research;
  const { instrument, origin } = dossier;
  const holding = await options.holdings(instrument);
  signal.throwIfAborted();
  const hasHours = isOnYahoo(asked) && instrument.assetClass === 'stock';
  const hours = asked.hours ?? (hasHours ? marketHours({ ...host, database }, instrument.symbol) : null);

  const until = asked.file ? dossier.asOf : undefined;
  const judge = (stored: Entry): ReturnType<typeof evaluate> & { entry: Entry; doubt: string | null } => {
    const entry: Entry = {
      ...restateEntry(stored, bars.candles),
      instrument: { ...instrument, symbol: stored.instrument.symbol },
      exchange: stored.exchange ?? origin.exchange,
      hours,
    };
    const plans = plansToWatch(database, entry, until, (plan, close) =>
      restatePlan(plan, restatement(bars.candles, plan.fromMs, close)),
    );
    const settings = triggersOf(entry, readList(database, entry.listId));
    const doubt = quote && doubtAbout(quote, closeOf(bars), entry);
    const found = evaluate(entry, settings, {
      atMs,
      bars,
      quote: doubt ? null : quote,
      plans,
      dossier,
      debate: checkedBy.debate,
      holding,
    });
    return { ...found, entry, doubt };
  };
  // A debate's base rates and levels would be most of a check's work, so only one that will be kept gets them.
  const { debate, store } = judge(asked).reasons.length > 0 ? await checkedBy.inFull() : checkedBy;
  signal.throwIfAborted();
  let alertId: number | null = null;
  changeSameEntry(database, asked, (stored) => {
    const { seen: before } = stored;
    const isOvertaken =
      before && before.last.closedAt > bars.last.closedAt && (!stored.file || before.atMs > atMs);
    if (isOvertaken) return afterSuccess(parts, stored, stored.fileStamp);
    const { entry, doubt, seen, plan, reasons } = judge(stored);
    if (reasons.length > 0) {
      const { symbol } = entry.instrument;
      const earlier = lastDebate(database, entry, until);
      const changes = earlier && debate ? changesSince(log.read(earlier.id), debate, bars.candles) : null;
      const content = writeAlert({ symbol, reasons, debate, changes, note: debate ? null : TOO_SHORT });
      store();
      alertId = options.modelDebates.raise({ entryId: entry.id, symbol, atMs: clock.now() }, content, format);
    }
    const lateChecks = seen.last.closedAt === before?.last.closedAt ? entry.lateChecks : 0;
    const checked = { ...entry, seen, plan, lateChecks };
    // The jump may be a crash, so it alerts at once, but only once for each close that it is measured from.
    const doubtTold = String(seen.last.closedAt);
    if (doubt && entry.doubtTold !== doubtTold) {
      const noticeId = notifyDoubt(parts, entry, doubt);
      alertId ??= noticeId;
      checked.doubtTold = doubtTold;
    }
    return afterSuccess(parts, quote ? withQuote(checked, quote, atMs) : checked, fileStamp);
  });
  return alertId;
}

/** Returns the id of the alert that says so, if this failure pauses the entry or is a new question about its prices. */
export function recordFailure(
  parts: WatchParts,
  asked: Entry,
  error: unknown,
  fileStamp: string | null,
): number | null {
  const { database, clock } = parts;
  let alertId: number | null = null;
  changeSameEntry(database, asked, (entry) => {
    const failed = afterFailure({ ...entry, fileStamp }, error, clock.now(), () => readEntries(database));
    const { paused, trouble } = failed;
    if (paused && !entry.paused) alertId = notifyPause(parts, entry, partsOfError(error));
    if (trouble?.isDoubt && trouble.message !== entry.doubtTold) {
      alertId = notifyDoubt(parts, entry, partsOfError(error));
      return { ...failed, doubtTold: trouble.message };
    }
    return failed;
  });
  return alertId;
}
