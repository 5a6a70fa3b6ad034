import type { Dossier } from '../../../shared/dossier/dossier';
import { DAY_MS, isoDate } from '../../../shared/time';
import { factsIn } from '../../dossier/fact-index';

/** Null when the dossier does not know it. */
export function earningsDate(dossier: Dossier): string | null {
  const days = factsIn(dossier).get('earnings.days')?.value;
  return days === undefined ? null : isoDate(Date.parse(dossier.asOf) + days * DAY_MS);
}
