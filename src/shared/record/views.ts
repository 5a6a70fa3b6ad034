import type { PriceRange } from '../debate/odds';
import type { TimedCandle, Call, CallResult, Outcome, RecordKind } from './call';
import type { LearnedWeight } from './learned';
import type { RecordSettings } from './settings';
import type { Rate, Scorecard } from './scorecard';
import type { Timeframe } from '../timeframe';
import type { Message } from '../message';
import type { Parts } from '../message-parts';

/** A verdict is set beside this many earlier calls at most, so that it opens as fast in a long record. */
export const MOST_EARLIER_CALLS = 2000;
/** The screen lists this many scored calls of each record. Its scorecard counts them all. */
export const MOST_LISTED_CALLS = 1000;

export interface PricesAfter {
  /** The session's own, or days for a debate on weeks or months. */
  timeframe: Timeframe;
  /** The bars that closed after the as-of time, on the session's price scale; perhaps none yet. */
  candles: TimedCandle[];
  /** The same bars with dividends reinvested, for returns. A file's are taken as they are. */
  adjusted: TimedCandle[] | { missing: string };
  source: string;
  isFile?: boolean;
  /** The price gate's, about the jump at which these bars stop. */
  question?: Message | undefined;
}

export interface CallView extends Pick<
  Call,
  'symbol' | 'format' | 'asOfMs' | 'horizonDays' | 'regime' | 'action' | 'confidence'
> {
  sessionId: string;
  /** False once the session is deleted. The call stays. */
  hasSession: boolean;
  record: RecordKind;
  dueAtMs: number;
  /** Null for a call without odds. */
  range: PriceRange | null;
  /** Null until it is scored. */
  result: CallResult | null;
  outcome: Outcome | null;
  /** Why it is not scored although its horizon has passed. */
  problem: string | null;
  /** Of the problem. */
  parts?: Parts;
  /** The earlier session of the same debate on the same bar, which counts in this one's place. */
  repeatOf: string | null;
}

export interface RecordPart {
  kind: RecordKind;
  scorecard: Scorecard;
  pending: number;
  /** Past their horizon, without the prices to score them. */
  unscored: number;
}

export interface WeightsView extends RecordSettings {
  weights: LearnedWeight[];
}

export interface RecordView {
  records: RecordPart[];
  learning: WeightsView;
  /** Newest first. */
  calls: CallView[];
}

/** The forward record, and each replay that has a call. */
export const usedRecords = ({ records, calls }: RecordView): RecordPart[] =>
  records.filter(({ kind }) => kind === 'forward' || calls.some(({ record }) => record === kind));

/** Earlier calls of one record with the same format, action and regime. */
export interface AlikeCalls {
  record: RecordKind;
  count: number;
  /** Empty for HOLD, which is never right. */
  hitRate: Rate;
  /** The mean move of the price over the horizon, as a fraction. */
  meanChange: number;
}

/** What a call's chance of being right rests on. The chance is the base and the two shifts, all as fractions. */
export interface RightBasis {
  action: 'BUY' | 'SELL';
  /** That of any such call, from the forecast. */
  base: number;
  /** The calls like it that Rostrum ships with. */
  shipped: { calls: number; shift: number } | null;
  /** The user's own, or a backtest's. `worth` is in independent calls. */
  own: { calls: number; right: number; worth: number; shift: number } | null;
  chance: number;
}

/** A verdict's place in the record. Only `call` uses anything later than the as-of time. */
export interface CallContext {
  call: CallView | { excluded: string };
  alike: AlikeCalls[];
  /** Null for a verdict that gives no chance of being right. */
  basis: RightBasis | null;
}

export interface FileReport {
  symbol: string;
  scored: number;
}
