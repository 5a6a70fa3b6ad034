import { z } from 'zod';
import { plural, wholePercent } from '../figures';

/** How often the price was higher one horizon after a reading. */
export const caseCountSchema = z.object({
  horizonDays: z.number(),
  cases: z.number(),
  /** The cases in which it was. */
  higher: z.number(),
  /** The share of all dates, with the reading or without, after which it was. */
  usual: z.number(),
  /** Set when the cases are pooled over many assets. These move together, so the cases tell as much as `worth` separate ones. */
  pool: z
    .object({
      market: z.enum(['stock', 'crypto']),
      assets: z.number(),
      lastYear: z.number(),
      worth: z.number(),
    })
    .optional(),
});
export type CaseCount = z.infer<typeof caseCountSchema>;

/** What followed a rule's reading before. It is shown beside the reading, and changes no vote. */
export const baseRateSchema = z.object({
  /** `borne-out` and `reversed`: the price went the reading's way, or the other, more often than luck would explain. */
  finding: z.enum(['borne-out', 'reversed', 'nothing', 'too-few', 'untested']),
  /** Null when there is no case. */
  count: caseCountSchema.nullable(),
});
export type BaseRate = z.infer<typeof baseRateSchema>;

export const FINDINGS: Record<BaseRate['finding'], string> = {
  'borne-out': 'It has pointed the right way.',
  reversed: 'It has pointed the other way.',
  nothing: 'It has meant nothing beyond chance.',
  'too-few': 'Too few cases to tell.',
  untested: 'Untested: no history to count.',
};

/** Most readings have one of these findings, so a memo marks them and gives each once, at its foot. */
export const FOOTNOTED: Partial<Record<BaseRate['finding'], { mark: string; note: string }>> = {
  nothing: { mark: '†', note: 'This reading has meant nothing beyond chance.' },
  untested: { mark: '‡', note: 'This reading is untested: there is no history to count.' },
};

export const briefFinding = ({ finding }: BaseRate): string => FOOTNOTED[finding]?.mark ?? FINDINGS[finding];

export const BASE_RATE_METHOD =
  'The same rule was run on past dates, with only what was known then. The horizons of separate cases do not overlap, and "usually" is the rate over all of those dates. A reading counts as more than chance only at three standard errors from the usual rate, since one of twenty readings would pass a lower bar by luck. Where this asset has few cases, a pool of assets stands in; they are survivors, and they move together, so their cases are worth fewer separate ones. The counts change no vote.';

export const wholeNumber = (count: number): string => count.toLocaleString('en-US');

export function describePool({ market, assets, lastYear }: NonNullable<CaseCount['pool']>): string {
  return `across ${plural(assets, market === 'stock' ? 'stock' : 'coin')} up to ${lastYear}`;
}

/** Null when there is no case. A few cases are given as they are, since a percentage would lend them weight. */
export function describeCases({ finding, count }: BaseRate): string | null {
  if (!count) return null;
  const { horizonDays, cases, higher, usual, pool } = count;
  const share = finding === 'too-few' ? wholeNumber(higher) : wholePercent(higher / cases);
  const among = pool
    ? `${wholeNumber(cases)} cases ${describePool(pool)}, worth ${wholeNumber(pool.worth)} separate ones`
    : plural(cases, 'separate case');
  return `After this, the price was higher ${plural(horizonDays, 'day')} later in ${share} of ${among}; usually ${wholePercent(usual)}.`;
}

export function describeBaseRate(rate: BaseRate): string {
  return `${describeCases(rate) ?? ''} ${FINDINGS[rate.finding]}`.trim();
}
