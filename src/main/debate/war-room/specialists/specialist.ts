import type { Rules } from '../../../../shared/settings/rules';
import type { Cited } from '../../draft';
import type { FactReader } from '../../fact-reader';

/** One finding of a rule specialist. */
export interface Reading {
  /** The rule that made it, such as `trader.dailyTrend`. Whoever runs the rule sets it. */
  rule?: string;
  /** How the thesis refers to it, without figures: "the inverted yield curve". */
  name: string;
  /** Tells apart findings that share a name, so that each has its own base rate. */
  grade?: string;
  /** Positive toward BUY, negative toward SELL; 0 for what is worth saying and decides nothing. */
  contribution: number;
  claim: Cited;
  /** One sentence, without figures. */
  why: string;
  /** It sets the vote and the confidence, whatever else holds. */
  decisive?: boolean;
  /** It is a reason for a smaller position, and none for a direction. */
  cutsSize?: boolean;
  /** Taken off the confidence. */
  doubt?: number;
  /** The most that the confidence may be. */
  cap?: number;
}

export type ReadingRule = (facts: FactReader, rules: Rules) => Reading | Reading[] | null;

export interface Specialist {
  /** For a model in this seat: "You judge ...". */
  mandate: string;
  /** By name. Each gives nothing when its facts are missing. */
  rules: Record<string, ReadingRule>;
}

type Grade = [applies: boolean, name: string, contribution: number, why: string];

/** The reading of the first grade that applies. */
export function graded(claim: Cited, grades: readonly Grade[]): Reading | null {
  const grade = grades.find(([applies]) => applies);
  if (!grade) return null;
  const [, name, contribution, why] = grade;
  return { name, contribution, claim, why };
}
