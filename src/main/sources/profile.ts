import type { Profile } from '../../shared/desk';
import type { Instrument } from '../../shared/market';
import type { Services } from './services';

/** Never fails: what can't be had is null. */
export async function loadProfile({ assetClass }: Instrument, _services: Services): Promise<Profile> {
  return { kind: assetClass === 'crypto' ? 'crypto' : null, sector: null, industry: null, country: null };
}
