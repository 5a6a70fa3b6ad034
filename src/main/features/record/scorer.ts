import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { messageOf } from '../../../shared/errors';
import { isMessage, type Message } from '../../../shared/message';
import { horizonEnd, type Call, type Outcome } from '../../../shared/record/call';
import { DEFAULT_COSTS } from '../../../shared/record/costs';
import type { PricesAfter } from '../../../shared/record/views';
import { DAY_MS, isoDate } from '../../../shared/time';
import { timeframeMs } from '../../../shared/timeframe';
import { LONGEST_STEP_DAYS } from '../../analysis/returns';
import type { Markets } from '../../sources/markets/markets';
import type { Foundation } from '../foundation';
import { CallStore, type DueFilter, type DueCall } from './call-store';
import { enrol } from './enrol';
import { FilePrices } from './file-prices';
import { laterPrices, type LaterPrices } from './later-prices';
import type { PriceSource } from './price-source';
import { withCourse } from './scoring/course';
import { measure, outcomeOf, resultOf, type Unscored } from './scoring/outcome';

interface ScoringPass {
  /** Makes no request. */
  offline: boolean;
  /** Which of the calls that are due to try. */
  filter?: DueFilter;
}

/** Enters finished sessions and scores the calls that are due, one at a time so that the window never waits. */
export class Scorer {
  readonly calls: CallStore;
  readonly files: FilePrices;

  constructor(
    private readonly parts: Foundation,
    private readonly closing: AbortSignal,
  ) {
    this.calls = new CallStore(parts.database);
    this.files = new FilePrices(parts.database);
  }

  async enrolAll(): Promise<void> {
    for (const id of this.calls.unseenSessions()) {
      await this.enrolOffThread(id);
      await yieldToEvents();
      if (this.closing.aborted) return;
    }
  }

  /** Leaves a session with many bars to the worker. */
  async enrolOffThread(sessionId: string): Promise<void> {
    const { reader } = this.parts;
    await (reader.runIf(reader.hasManyCandles(sessionId), 'enrol', sessionId) ?? this.enrol(sessionId));
  }

  enrol(sessionId: string): void {
    try {
      enrol(this.parts, this.calls, sessionId);
    } catch (error) {
      // A busy or full database is no fault of the session's. One damaged log must not stop the rest being scored.
      if (error instanceof Error && error.name === 'SqliteError') throw error;
      this.calls.exclude(sessionId, `Its log can't be read: ${messageOf(error)}`);
    }
  }

  /** Returns how many it scored. */
  async scoreDue({ offline, filter }: ScoringPass): Promise<number> {
    const { clock, markets, cached, host } = this.parts;
    let scored = 0;
    for (const due of this.closing.aborted ? [] : this.calls.due(clock.now(), filter)) {
      const found = await this.outcome(due, offline ? cached : markets);
      await yieldToEvents();
      if (this.closing.aborted) break;
      if (isMessage(found)) {
        const asked = !offline && !host.offline;
        // What a source said when it was asked tells more than that nothing is cached.
        const isKept = !asked && due.askedAtMs !== null && due.source.kind !== 'file';
        if (!isKept) this.calls.postpone(due.sessionId, found, asked ? clock.now() : null);
        continue;
      }
      this.calls.score(
        due.sessionId,
        found,
        resultOf(due.call.action, found.change, DEFAULT_COSTS),
        clock.now(),
      );
      scored += 1;
    }
    return scored;
  }

  laterPrices(source: PriceSource, markets: Markets, untilMs: number): Promise<LaterPrices> {
    const { reader } = this.parts;
    // A market's prices may need a request, which the worker can't make.
    const isLarge = source.kind === 'file' && reader.hasManyLaterBars(source);
    return (
      reader.runIf(isLarge, 'laterPrices', { source, untilMs }) ??
      laterPrices(source, { markets, files: this.files }, untilMs)
    );
  }

  /** The outcome, or why there is none. */
  private async outcome({ call, source }: DueCall, markets: Markets): Promise<Outcome | Message> {
    const nowMs = this.parts.clock.now();
    const nextBarMs = timeframeMs(source.timeframe) + LONGEST_STEP_DAYS[call.assetClass] * DAY_MS;
    const untilMs = Math.min(nowMs, horizonEnd(call) + nextBarMs);
    const prices = await this.laterPrices(source, markets, untilMs);
    if ('missing' in prices) return prices.missing;
    return judge(call, prices, nowMs);
  }
}

function explain(why: Unscored, call: Call, { source, timeframe, isFile, question }: PricesAfter): Message {
  if (question && why === 'short') return question;
  if (why === 'no-bar') return `No whole ${timeframe} bar lies within its horizon.`;
  if (why === 'hole') return `The prices from ${source} have a hole where its horizon begins or ends.`;
  const remedy = isFile ? 'add a later price file' : 'it is scored once later bars are in';
  return `The prices from ${source} do not yet run past ${isoDate(horizonEnd(call))}; ${remedy}.`;
}

/** The outcome on these prices, or a sentence on why they can't give it. */
export function judge(call: Call, prices: PricesAfter, nowMs: number): Outcome | Message {
  const { candles, adjusted } = prices;
  if ('missing' in adjusted) return adjusted.missing;
  const measured = measure(call, candles, nowMs);
  if (typeof measured === 'string') return explain(measured, call, prices);
  // The prices are those on the chart, and only the return has the dividends in it.
  const change = outcomeOf(call, adjusted, nowMs)?.change ?? measured.change;
  return withCourse({ ...measured, change }, call, candles);
}
