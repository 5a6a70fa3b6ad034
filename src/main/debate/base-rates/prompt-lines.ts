import { FINDINGS, describePool } from '../../../shared/dossier/base-rate';
import { wholePercent } from '../../../shared/figures';
import type { RuleReading } from './attach';

/** Tells a model what followed these readings before. Those with no count, or too few cases, are left out. */
export function baseRateLines(readings: readonly RuleReading[]): string[] {
  const lines = readings.flatMap(({ name, claim: { baseRate } }) => {
    if (!baseRate?.count || baseRate.finding === 'too-few') return [];
    const { cases, higher, usual, pool } = baseRate.count;
    const among = `${cases} cases${pool ? ` ${describePool(pool)}` : ''}`;
    return `- after ${name}: ${wholePercent(higher / cases)} of ${among}, usually ${wholePercent(usual)}. ${FINDINGS[baseRate.finding]}`;
  });
  const heading = 'How often the price was higher one horizon later, in the past (these have no ids):';
  return lines.length > 0 ? [heading, ...lines] : [];
}
