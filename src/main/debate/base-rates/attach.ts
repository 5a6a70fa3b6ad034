import type { BaseRate } from '../../../shared/dossier/base-rate';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Cited } from '../draft';

/** A specialist's reading, or a signal of the bull's or the bear's. */
export type RuleReading = { rule?: string; name: string; grade?: string; claim: Cited } & (
  { contribution: number } | { side: 'bull' | 'bear' }
);

/** 1 toward BUY, -1 toward SELL, and 0 for a remark. */
export function signOf(reading: RuleReading): number {
  if ('side' in reading) return reading.side === 'bull' ? 1 : -1;
  return Math.sign(reading.contribution);
}

/** Readings with one key are cases of the same thing. A name holds no figure, so it can tell a rule's findings apart. */
export function keyOf(reading: RuleReading): string {
  return `${reading.rule} ${signOf(reading) > 0 ? 'up' : 'down'}: ${reading.grade ?? reading.name}`;
}

const UNTESTED: BaseRate = { finding: 'untested', count: null };

/** Puts on each leaning claim what was counted for it. One that only a what-if brings about was never counted. */
export function withBaseRates<Found extends RuleReading>(
  readings: Found[],
  { baseRates }: Pick<Dossier, 'baseRates'>,
): Found[] {
  if (!baseRates) return readings;
  return readings.map((reading) =>
    signOf(reading) === 0
      ? reading
      : { ...reading, claim: { ...reading.claim, baseRate: baseRates[keyOf(reading)] ?? UNTESTED } },
  );
}
