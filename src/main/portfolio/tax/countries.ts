import type { ProfileOf, TaxProfile } from '../../../shared/portfolio/tax-profile';
import { flatRate } from './flat';
import { india } from './india';
import type { Rules } from './rules';
import { unitedKingdom } from './uk';
import { unitedStates } from './us';

const COUNTRIES: { [Country in TaxProfile['country']]: (profile: ProfileOf<Country>) => Rules } = {
  us: unitedStates,
  in: india,
  uk: unitedKingdom,
  flat: flatRate,
};

export function rulesFor(profile: TaxProfile): Rules {
  return (COUNTRIES[profile.country] as (profile: TaxProfile) => Rules)(profile);
}
