import type { RegimeName } from '../dossier/dossier';
import type { Action } from '../debate/statement';
import type { Ruling } from '../debate/verdict';
import type { Costs } from './costs';

/** With fewer calls than this it is too early to judge. */
export const FEWEST_CALLS = 30;

/** 95%. */
export interface Interval {
  low: number;
  high: number;
}

export interface Estimate {
  value: number;
  /** Null when the data span too few separate periods to give one. */
  interval: Interval | null;
}

/** `value` and `interval` are fractions, and null when `count` is 0. */
export interface Rate {
  hits: number;
  count: number;
  value: number | null;
  interval: Interval | null;
}

export type BaselineName = 'alwaysBuy' | 'trend' | 'opening' | 'byRules' | 'plain';

/** `luck`: the interval of the difference includes zero. `same`: the two never differed. */
export type Finding = 'too-early' | 'same' | 'luck' | 'better' | 'worse';

/** The panel and a baseline, on the same dates and costs. */
export interface Comparison {
  name: BaselineName;
  hitRate: Rate;
  panelHitRate: Rate;
  /** The baseline's mean return on a call after costs, a SELL taken as a short. */
  meanReturn: number | null;
  /** The panel's hit rate less the baseline's. */
  difference: Estimate | null;
  finding: Finding;
}

export interface AgentScore {
  agent: string;
  model: string | null;
  /** HOLD included. */
  votes: number;
  hitRate: Rate;
  byRegime: Record<RegimeName, Rate>;
}

export interface ReliabilityBin {
  /** The mean of what was forecast. */
  forecast: number;
  hitRate: Rate;
}

export interface Calibration {
  /** By the confidence that the panel stated. */
  stated: ReliabilityBin[];
  /** By the probability that earlier outcomes gave that confidence. */
  mapped: ReliabilityBin[];
  /** Over the calls that had enough earlier outcomes; null when none had. Always saying 50% scores 0.25. */
  brier: { count: number; mapped: number; stated: number } | null;
}

export interface Scorecard {
  costs: Costs;
  /** Scored verdicts, HOLD included. */
  verdicts: number;
  mix: Record<Action, number>;
  /** How often the verdict is BUY or SELL. */
  callRate: Rate;
  hitRate: Rate;
  tooEarly: boolean;
  byAction: Record<'BUY' | 'SELL', Rate>;
  byRegime: Record<RegimeName, Rate>;
  /** On a call, after costs, a SELL taken as a short. */
  meanReturn: Estimate | null;
  baselines: Comparison[];
  agents: AgentScore[];
  calibration: Calibration;
  rulings: Record<Exclude<Ruling['result'], 'withheld'>, number>;
  /** Of the proposals to buy or sell, those that the constitution did not veto. */
  passRate: Rate;
}
