import type { ListedOdds } from '../debate/odds-cells';
import type { RegimeName } from '../dossier/dossier';
import type { AssetClass } from '../market';
import type { Estimate, Usage } from '../models';
import type { Fill } from '../paper/ledger';
import type { Performance } from '../paper/performance';
import type { CallResult, RecordKind } from '../record/call';
import type { Rate, Scorecard } from '../record/scorecard';
import type { FormatName } from '../debate/seats';
import type { SessionStatus } from '../debate/session';
import type { Action } from '../debate/statement';
import type { Timeframe } from '../timeframe';
import type { BacktestOptions } from './request';
import type { Parts } from '../message-parts';

/** What is to be decided on one asset. */
export interface AssetPlan {
  /** The symbol, with more where two assets share one. */
  name: string;
  symbol: string;
  /** The file's name, or the market. */
  source: string;
  assetClass: AssetClass;
  timeframe: Timeframe;
  format: FormatName;
  horizonDays: number;
  every: number;
  /** When the bar of the first decision closed, and the last bar of all. */
  from: string;
  to: string;
  planned: number;
  notes: string[];
  /** The parts of the notes that the window words differently. */
  messages?: Parts[];
  /** The days after the first decision on which its file jumps as if at a split. */
  jumps?: string[];
}

export interface SkippedAsset {
  name: string;
  why: string;
  parts?: Parts;
}

export interface BacktestPlan {
  kind: Exclude<RecordKind, 'forward'>;
  models: string[];
  options: BacktestOptions;
  assets: AssetPlan[];
  skipped: SkippedAsset[];
  planned: number;
  /** For the longest course that every debate could take; null when no model speaks. */
  estimate: Estimate | null;
}

/** Rates, returns and drawdowns are fractions; null where there is nothing to measure. */
export interface Headline {
  /** Failed ones included. */
  decisions: number;
  /** The scored verdicts to buy or sell. */
  calls: number;
  hitRate: number | null;
  return: number | null;
  sharpe: number | null;
  maxDrawdown: number | null;
  /** The mean share of the money that was invested. */
  exposure: number | null;
  /** A fraction of the starting capital. */
  fees: number;
  /** The same in money. */
  feesAmount: string;
  /** Debates that reached no verdict. */
  failed: number;
  /** Verdicts whose horizon runs past the prices, or over a gap in them. */
  unscored: number;
  baselines: {
    buyAndHold: { return: number | null; sharpe: number | null; maxDrawdown: number | null };
    /** On the dates of the calls. */
    alwaysBuy: { hitRate: number | null };
  };
}

export interface BacktestSummary extends BacktestPlan {
  id: string;
  createdAt: string;
  status: SessionStatus;
  /** Why it stopped or failed, unless it was asked to. */
  problem: string | null;
  /** Of the problem. */
  parts?: Parts | undefined;
  decided: number;
  usage: Usage;
  headline: Headline | null;
}

export interface AssetResult extends Headline {
  name: string;
  interval: Rate['interval'];
}

export interface BacktestReport {
  scorecard: Scorecard;
  performance: Performance;
  byAsset: AssetResult[];
}

/** The plan and the odds are in the prices that the debate saw. */
export interface DecisionRow extends ListedOdds {
  asset: string;
  asOf: string;
  /** Null when the debate failed. */
  verdict: Action | null;
  failure: string | null;
  confidence: number | null;
  position: number | null;
  regime: RegimeName | null;
  result: CallResult | 'unscored' | 'failed';
  /** The price's move over the horizon, as a fraction, before costs. */
  change: number | null;
}

/** Amounts and units are decimal strings. Prices are adjusted for later splits and dividends. */
export interface FillRow extends Omit<Fill, 'time' | 'ref'> {
  /** The start of the bar in which it happened. */
  at: string;
  /** The as-of time of the decision that ordered it, or that set its stop and target. */
  decidedAt: string;
  /** What that bar's prices were multiplied by for later dividends. */
  adjustment: number;
  /** After it; negative for a short. */
  held: string;
  /** After it, with the proceeds of a short. */
  cash: string;
}

/** All that gives one asset's return, which is `end.equity / capital - 1`. */
export interface AssetFills {
  asset: string;
  /** Its sleeve at the start. */
  capital: string;
  /** Oldest first. */
  fills: FillRow[];
  /** At the last close: `value` is `held * price`, and `equity` is that plus `cash`. */
  end: { at: string; held: string; price: number; value: string; cash: string; equity: string };
}

export interface OpenedDecision {
  sessionId: string;
  /** Set when the debate that opens is not the one that was scored. */
  warning: string | null;
}
