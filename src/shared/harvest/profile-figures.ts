import type { TaxProfile } from '../portfolio/tax-profile';

type GainTerm = TaxProfile['gainsElsewhere'][number]['term'];
type LossTerm = TaxProfile['carriedLosses'][number]['term'];

/** The kinds of gain that each country's rules tell apart. */
export const GAIN_TERMS: Record<TaxProfile['country'], readonly GainTerm[]> = {
  us: ['short', 'long'],
  in: ['short', 'long', 'crypto'],
  uk: ['any'],
  flat: ['any'],
};

/** Sets one kind of gain made elsewhere in that tax year. Null clears it. */
export function withGain(
  profile: TaxProfile,
  year: number,
  term: GainTerm,
  amount: string | null,
): TaxProfile {
  const others = profile.gainsElsewhere.filter((gain) => gain.year !== year || gain.term !== term);
  return { ...profile, gainsElsewhere: amount === null ? others : [...others, { year, term, amount }] };
}

/** Sets one kind of loss that is carried into that tax year, as on last year's return. Null clears it. */
export function withCarriedLoss(
  profile: TaxProfile,
  year: number,
  term: LossTerm,
  amount: string | null,
): TaxProfile {
  const others = profile.carriedLosses.filter((loss) => loss.term !== term);
  const own = amount === null ? [] : [{ fromYear: year - 1, term, amount }];
  return { ...profile, carriedLosses: [...others, ...own] };
}
