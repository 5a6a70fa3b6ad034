import type { Side } from '../../../../shared/debate/bull-bear';
import type { Rules } from '../../../../shared/settings/rules';
import type { Cited } from '../../draft';
import type { FactReader } from '../../fact-reader';

export type Family = 'trend' | 'momentum' | 'reversion' | 'levels' | 'volume' | 'sentiment' | 'risk';

/** A reading that favours one side, with all that either side can say about it. */
export interface Signal {
  /** The rule that made it, such as `signal.monthMove`. Whoever runs the rule sets it. */
  rule?: string;
  side: Side;
  family: Family;
  /** About 1 for a clear reading. */
  strength: number;
  /** How speakers refer to it: "the uptrend". */
  name: string;
  claim: Cited;
  why: string;
  /** The other side's answer; null when the facts give none. */
  counter: Cited | null;
  /** What the other side says when it has no answer. */
  granted: string;
}

export type SignalReader = (facts: FactReader, rules: Rules) => Signal | null;

/** Words and numbers for one direction, so that a signal and its mirror image are written once. */
export interface Lean {
  side: Side;
  sign: 1 | -1;
  pick(ifUp: string, ifDown: string): string;
}

export function leanOf(value: number): Lean {
  const up = value > 0;
  return { side: up ? 'bull' : 'bear', sign: up ? 1 : -1, pick: (ifUp, ifDown) => (up ? ifUp : ifDown) };
}

/** A price difference in average bars. Where there is no ATR, an average bar is taken as 2% of the price. */
export function inAtrs(facts: FactReader, difference: number): number {
  return difference / (facts.get('atr.14') || facts.get('price.close') * 0.02);
}

/** 1 when close, EMA-20 and EMA-50 are stacked upward, -1 when downward, else 0. */
export function stacking(facts: FactReader): number {
  const near = Math.sign(facts.get('price.close') - facts.get('ema.20'));
  return near === Math.sign(facts.get('ema.20') - facts.get('ema.50')) ? near : 0;
}
