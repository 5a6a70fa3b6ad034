import type { RegimeName } from '../dossier/dossier';
import type { AssetClass, Candle } from '../market';
import type { Odds, PriceRange } from '../debate/odds';
import type { FormatName } from '../debate/seats';
import type { Action } from '../debate/statement';
import type { Preset } from '../settings/rules';
import { DAY_MS } from '../time';
import type { Plan, Ruling } from '../debate/verdict';

export const RECORD_KINDS = ['forward', 'rules-replay', 'model-replay'] as const;
/** Calls of different kinds are never counted together. */
export type RecordKind = (typeof RECORD_KINDS)[number];

export interface Vote {
  agent: string;
  /** Null for a rule agent. */
  model: string | null;
  action: Action;
}

/** What is kept of a verdict in order to score it. */
export interface Call {
  symbol: string;
  assetClass: AssetClass;
  format: FormatName;
  asOfMs: number;
  /** Entry is the first open after this, and the horizon runs from it. In a replay it is the as-of time. */
  madeAtMs: number;
  horizonDays: number;
  regime: RegimeName | null;
  action: Action;
  proposed: Action;
  confidence: number;
  position: number | null;
  ruling: Exclude<Ruling['result'], 'withheld'>;
  /** What the first round alone would have decided. */
  opening: Action | null;
  /** The close against its 200-day mean; null with a shorter history. */
  trend: 'above' | 'below' | null;
  /** The rule agents' verdict on the same dossier; null when no model spoke. */
  byRules: Action | null;
  /** One model's answer to the same dossier with no debate, where that was asked. */
  plain?: Action;
  /** Each agent's last word. */
  votes: Vote[];
  /** These three are in the prices that the debate saw, and are absent where it had none and in older calls. */
  plan?: Plan | undefined;
  odds?: Odds | undefined;
  /** The price that the odds start from. */
  price?: number | undefined;
  /** The chance that any such call had of being right, before a record moved it. */
  baseChance?: number | undefined;
  /** These two are absent in older calls. */
  preset?: Preset;
  /** The names of the models that were seated; empty for rule agents. */
  models?: string;
}

/** What a call's odds are scored on. */
export interface Course {
  /** The last close within the horizon, in the prices that the debate saw. */
  close: number;
  /** By a bar from the entry to the exit. Absent with no plan. */
  stopTouched?: boolean;
  targetTouched?: boolean;
}

export interface Outcome {
  /** The `time` of the bar whose open is the entry. */
  entryAtMs: number;
  entry: number;
  /** When the exit bar closed. */
  exitAtMs: number;
  exit: number;
  /** From entry to exit, as a fraction, with dividends and before costs. */
  change: number;
  /** The end of the horizon. Nothing dated earlier may learn from this outcome. */
  knownAtMs: number;
  /** Absent for a call without odds. */
  course?: Course;
}

export interface ScoredCall extends Call {
  outcome: Outcome;
}

export type CallResult = 'right' | 'wrong' | 'hold';

/** The range that a verdict says in words. */
export const MAIN_RANGE = { share: 0.8, low: 'p10', high: 'p90' } as const;
export const RANGES = [
  { share: 0.5, low: 'p25', high: 'p75' },
  MAIN_RANGE,
  { share: 0.9, low: 'p05', high: 'p95' },
] as const;

export function placeInRange(
  close: number,
  prices: PriceRange,
  { low, high }: (typeof RANGES)[number],
): 'below' | 'inside' | 'above' {
  if (close < prices[low]) return 'below';
  return close > prices[high] ? 'above' : 'inside';
}

export function horizonEnd({ madeAtMs, horizonDays }: Pick<Call, 'madeAtMs' | 'horizonDays'>): number {
  return madeAtMs + horizonDays * DAY_MS;
}

/** A daily bar's `time` is only its date, so a source that knows when the session opened says so. */
export interface TimedCandle extends Candle {
  openedAt?: number;
}

export function openingTime({ openedAt, time }: TimedCandle): number {
  return openedAt ?? time;
}
