import type { Profile } from '../../../shared/dossier/desk';
import type { Rules } from '../../../shared/settings/rules';
import { roundTo } from '../statistics';

type Sector = NonNullable<Profile['sector']>;

export interface Phase {
  name: string;
  /** The sectors that usually lead in it. */
  favours: readonly Sector[];
}

const EARLY: Phase = {
  name: 'early recovery',
  favours: ['financials', 'consumer discretionary', 'technology'],
};
const MID: Phase = { name: 'mid cycle', favours: ['technology', 'industrials', 'materials'] };
const LATE: Phase = { name: 'late cycle', favours: ['energy', 'materials', 'industrials'] };
export const RECESSION: Phase = {
  name: 'recession',
  favours: ['health care', 'consumer staples', 'utilities'],
};

/** In order; the fact `cycle.phase` counts them from 1. */
export const PHASES: readonly Phase[] = [EARLY, MID, LATE, RECESSION];

export const basisPoints = (points: number): number => roundTo(points * 100, 6);

interface CycleSigns {
  spreadBp: number;
  /** Changes are over six months, in points. */
  fedFundsChange: number;
  inflation: number;
  unemployment: number;
  unemploymentChange: number;
  /** The three-month mean less its neutral level. The only sign that may be missing. */
  manufacturing: number | null;
}

/** The first phase whose marks fit. It is a rule of thumb, not an official dating. */
export function phaseOf(signs: CycleSigns, rules: Rules): Phase {
  const { spreadBp, fedFundsChange, inflation, unemployment, unemploymentChange, manufacturing } = signs;
  const isRaising = fedFundsChange >= rules.fedMove;
  const isContracting = manufacturing !== null && manufacturing < 0;
  const isExpanding = manufacturing !== null && manufacturing > 0;
  // With no survey to say otherwise, rising unemployment is enough unless the Fed is still raising.
  if (unemploymentChange >= rules.risingUnemployment && (isContracting || !(isExpanding || isRaising)))
    return RECESSION;
  if (spreadBp > rules.steepCurve && !isRaising && unemployment >= rules.highUnemployment) return EARLY;
  const strains = [spreadBp < rules.flatCurve, isRaising, inflation > rules.highInflation, isContracting];
  return strains.filter(Boolean).length >= 2 ? LATE : MID;
}

/** Where each kind of index parts expansion from contraction, by its fact's id. */
export const NEUTRAL_LEVELS = { pmi: 50, fed_survey: 0 };

/** `expanding faster`, `contracting more slowly`. Levels are distances from neutral; `before` is NaN if unknown. */
export function paceOf(now: number, before: number): string {
  if (now === 0) return 'at a standstill';
  const state = now > 0 ? 'expanding' : 'contracting';
  if (Number.isNaN(before)) return state;
  if (now * before <= 0) return `newly ${state}`;
  if (now === before) return `${state} at the same pace`;
  return `${state} ${Math.abs(now) > Math.abs(before) ? 'faster' : 'more slowly'}`;
}
