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

/** `as-stated`: the interval of what happened includes what was stated, and is narrow enough to mean something. */
export type OddsFinding = 'too-early' | 'as-stated' | 'more-often' | 'less-often';

/** Where the last close within the horizon fell. */
export interface RangeScore {
  /** The share that should fall inside. */
  stated: number;
  inside: Rate;
  below: Rate;
  above: Rate;
  finding: OddsFinding;
}

export const CHANCES = ['right', 'up', 'stopTouched', 'targetTouched'] as const;
export type ChanceName = (typeof CHANCES)[number];

export interface ChanceScore {
  name: ChanceName;
  /** The mean of the chances that were given. */
  stated: number;
  happened: Rate;
  finding: OddsFinding;
}

/** Whether the stated odds came true. */
export interface OddsScore {
  /** Those that gave odds, HOLD included. */
  verdicts: number;
  /** Those among them that date from the years that the odds were fitted on. */
  inFittedYears: number;
  ranges: RangeScore[];
  /** Those that some verdict gave. */
  chances: ChanceScore[];
}

export interface Scorecard {
  costs: Costs;
  /** Scored verdicts, HOLD included. */
  verdicts: number;
  /** Null when no verdict gave odds, and absent in older backtests. */
  odds?: OddsScore | null;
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
  rulings: Record<Exclude<Ruling['result'], 'withheld'>, number>;
  /** Of the proposals to buy or sell, those that the constitution did not veto. */
  passRate: Rate;
}
