import { isOnOneAsset } from '../../../shared/debate/any-session';
import { seatPanel } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import type { WeightsChange } from '../../../shared/record/api';
import { RECORD_KINDS } from '../../../shared/record/call';
import type { CallContext, FileReport, RecordView, WeightsView } from '../../../shared/record/views';
import type { PriceFile } from '../../../shared/requests';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time';
import { repeat } from '../../platform/queues';
import type { Research } from '../debates/research';
import type { Foundation } from '../foundation';
import { awaitedFiles } from '../paper/files';
import { PaperStore } from '../paper/paper-store';
import { isLargeFile } from '../prices/local-prices';
import type { DueFilter } from './call-store';
import { callsLike, callsThatTeach, warRoomCalls } from './known-calls';
import type { LaterPrices } from './later-prices';
import { keptOfDebate, keptOfOffer, type FileDebate } from './offered-files';
import { priceSourceOf, type PriceSource } from './price-source';
import { Scorer } from './scorer';
import { alikeCalls, basisOf, callView, learnerOf, listedCalls, recordParts } from './views';

const CATCH_UP_EVERY_MS = 10 * MINUTE_MS;
/** Unless the user asks, a source that could not score a call is left alone for this long. */
const ASK_AGAIN_MS = HOUR_MS;
/** Each debate first enters the verdicts before it, so fewer than this are normally waiting. */
const MOST_NEW_VERDICTS = 20;
const MANY_CALLS = 1000;

/** Keeps score of every verdict, and gives new debates what that has taught. */
export class TrackRecord {
  private readonly closing = new AbortController();
  private readonly scorer: Scorer;

  constructor(private readonly parts: Foundation) {
    this.scorer = new Scorer(parts, this.closing.signal);
  }

  /** Begins the work that goes on while a window or a server is open. */
  start(): void {
    const { clock } = this.parts;
    // The next round tries again, and the Record screen, which runs the same work, shows the cause.
    const keepUp = (): Promise<void> => this.scoreUnasked().catch(() => {});
    void repeat(keepUp, CATCH_UP_EVERY_MS, clock, this.closing.signal);
  }

  /** It does not wait for a slow source: nothing is stored after this. */
  async close(): Promise<void> {
    this.closing.abort();
  }

  /** Enters new verdicts and scores all that are due. Returns how many it scored. */
  async catchUp({ offline = false } = {}): Promise<number> {
    await this.scorer.enrolAll();
    return this.scorer.scoreDue({ offline });
  }

  /** Enters the latest verdicts and scores what it can without a request. It is quick, however much is waiting. */
  async scoreNew(): Promise<void> {
    for (const sessionId of this.scorer.calls.unseenSessions(MOST_NEW_VERDICTS)) {
      if (this.closing.signal.aborted) return;
      await this.scorer.enrolOffThread(sessionId);
      await this.scorer.scoreDue({ offline: true, filter: { sessionId } });
    }
  }

  /** Enters the verdicts that are not in the record yet. It must run before a session is deleted. */
  enrol(sessionIds = this.scorer.calls.unseenSessions()): void {
    for (const id of sessionIds) this.scorer.enrol(id);
  }

  /** The bars after a session's as-of time, as far as they are known, or why there are none. */
  pricesAfter(sessionId: string, { offline = false, untilMs = Infinity } = {}): Promise<LaterPrices> {
    const { log, clock, markets, cached } = this.parts;
    const source = priceSourceOf(this.parts, log.read(sessionId), log.candles(sessionId, 'daily'));
    return this.scorer.laterPrices(source, offline ? cached : markets, Math.min(untilMs, clock.now()));
  }

  /** Before a debate: keeps its file's later bars, and scores what it can without a request. */
  async getReadyFor(research: Research, file: PriceFile | undefined): Promise<void> {
    const { scorer, parts } = this;
    await scorer.enrolAll();
    const { dossier, daily } = research;
    if (file) {
      const debate = { dossier, hasDaily: daily !== null };
      await (parts.reader.runIf(isLargeFile(file), 'keepLaterBars', { file, ...debate }) ??
        this.keepLaterBars(file, debate));
    }
    await scorer.scoreDue({ offline: true, filter: { untriedOr: dossier.symbol } });
  }

  async keepLaterBars(file: PriceFile, debate: FileDebate): Promise<void> {
    const waiting = this.waiting({ symbol: debate.dossier.symbol });
    for (const history of await keptOfDebate(file, debate, waiting, this.parts))
      this.scorer.files.save(history);
  }

  /** A session that has not begun, with what the record had taught by its as-of time. */
  teach(session: Session): Session {
    if (session.dossier.origin.kind === 'sample') return session;
    const known = callsThatTeach(this.scorer.calls, session);
    return learnerOf(known, this.parts.settings.get().record).apply(session);
  }

  /** The same for a window. A debate learns from many earlier ones, so a long record is left to the worker. */
  async teachOffThread(session: Session): Promise<Session> {
    return this.parts.reader.runIf(this.isLong(), 'teach', session) ?? this.teach(session);
  }

  /** Scores waiting calls from a later file of their prices. */
  async addPrices(file: PriceFile, given?: string): Promise<FileReport> {
    const inWorker = this.parts.reader.runIf(isLargeFile(file), 'addPrices', { file, symbol: given });
    if (inWorker) return inWorker;
    await this.scorer.enrolAll();
    const kept = await keptOfOffer(file, given, this.waiting(), this.parts);
    for (const history of kept) this.scorer.files.save(history);
    const { symbol } = kept[0].instrument;
    const scored = await this.scorer.scoreDue({ offline: true, filter: { symbol } });
    return { symbol, scored };
  }

  /** Whether reading all of its calls takes too long for the main thread. */
  isLong(): boolean {
    return (
      this.parts.database.prepare(`SELECT 1 FROM calls LIMIT 1 OFFSET ${MANY_CALLS}`).get() !== undefined
    );
  }

  /** The record as it stands, with nothing caught up. It lists up to `mostListed` scored calls of each record. */
  view(mostListed = Infinity): RecordView {
    const stored = this.scorer.calls.all();
    return {
      records: recordParts(stored, this.parts.clock.now()),
      learning: this.weights(),
      calls: listedCalls(stored, mostListed),
    };
  }

  /** A verdict's own outcome, and how calls like it had done by its as-of time. It makes no request. */
  async about(sessionId: string): Promise<CallContext> {
    const { calls } = this.scorer;
    const { status } = this.parts.log.summary(sessionId);
    await this.scorer.enrolAll();
    await this.scorer.scoreDue({ offline: true, filter: { sessionId } });
    const [own, session] = [calls.ofSession(sessionId), this.parts.log.readAny(sessionId)];
    const basis = isOnOneAsset(session) ? basisOf(session) : null;
    if (!own) {
      const excluded = calls.exclusion(sessionId) ?? `A ${status} debate has no verdict to score.`;
      return { call: { excluded }, alike: [], basis };
    }
    return {
      call: callView(own),
      alike: RECORD_KINDS.flatMap((record) => alikeCalls(record, callsLike(calls, record, own.call))),
      basis,
    };
  }

  changeWeights(change: WeightsChange): WeightsView {
    const { settings, clock } = this.parts;
    const { record } = settings.get();
    const changed = {
      freeze: { frozenAtMs: record.frozenAtMs ?? clock.now() },
      unfreeze: { frozenAtMs: null },
      reset: { resetAtMs: clock.now() },
      'kelly-on': { kellyCaps: true },
      'kelly-off': { kellyCaps: false },
    };
    settings.update({ record: { ...record, ...changed[change] } });
    return this.weights();
  }

  /** Those that a war room would have now, with the voices chosen in Settings. */
  private weights(): WeightsView {
    const nowMs = this.parts.clock.now();
    const { record, rules, panel } = this.parts.settings.get();
    const learner = learnerOf(warRoomCalls(this.scorer.calls, nowMs), record);
    return { ...record, weights: learner.weights(nowMs, rules, seatPanel(panel, 'war-room')) };
  }

  /** What later files are wanted for: calls that are not scored, and the paper account. */
  private waiting(filter?: DueFilter): PriceSource[] {
    const calls = this.scorer.calls.due(Number.MAX_SAFE_INTEGER, filter).map(({ source }) => source);
    return [...calls, ...awaitedFiles(new PaperStore(this.parts.database))];
  }

  private async scoreUnasked(): Promise<void> {
    await this.scorer.enrolAll();
    const unaskedSinceMs = this.parts.clock.now() - ASK_AGAIN_MS;
    await this.scorer.scoreDue({ offline: false, filter: { unaskedSinceMs } });
  }
}
