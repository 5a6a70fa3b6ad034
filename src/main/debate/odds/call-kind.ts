import type { Terms } from '../../../shared/debate/events';
import { modelNames } from '../../../shared/debate/seats';
import type { AssetClass } from '../../../shared/market';
import type { Call } from '../../../shared/record/call';

/** What calls must share, besides their action, before the record of some says anything of another. */
export type CallKind = Pick<Call, 'assetClass' | 'format' | 'preset' | 'models' | 'horizonDays'>;

export const seatedModels = ({ seating }: Terms): string => modelNames(seating).sort().join(', ');

export function callKindOf(terms: Terms, assetClass: AssetClass): CallKind {
  const { format, rules, horizonDays } = terms;
  return { assetClass, format, preset: rules.preset, models: seatedModels(terms), horizonDays };
}

/** Horizons fall into four bands, each known by a length that is usual in it. */
export function usualHorizon(days: number): number {
  if (days <= 14) return days <= 3 ? 2 : 7;
  return days <= 60 ? 30 : 180;
}

/** The same for calls that are alike. Stored sessions hold it. */
export function kindKey({ assetClass, format, preset, models, horizonDays }: CallKind): string {
  return `${assetClass} ${format} ${preset} ${usualHorizon(horizonDays)}d ${models || 'rules'}`;
}

/** What rule agents' calls of one kind and action did before 2022. */
export interface FittedEdge {
  calls: number;
  /** How many independent calls they are worth. */
  worth: number;
  /** Their hit rate less that of always making the same call, as a fraction. It is not yet shrunk. */
  edge: number;
}
