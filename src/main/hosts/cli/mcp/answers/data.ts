import { z } from 'zod';
import type { Dossier } from '../../../../../shared/dossier/dossier';
import { describeOrigin } from '../../../../../shared/dossier/wording';
import { dataNotesOf } from '../../../../features/export/report/asset-report';

export const dataSchema = z.object({
  name: z.string().nullable().describe('What the symbol resolved to'),
  currency: z.string().nullable().describe('Of the prices; null when unknown'),
  sample: z.boolean().describe('True for the bundled sample, which is not a current market'),
  prices: z.string().describe('Their source, count and span'),
  regime: z.string().nullable().describe('bull, bear or sideways; null with too few bars'),
  notes: z.array(z.string()).describe('Warnings about the data'),
});

/** What a dossier rests on. */
export function dataOf(dossier: Dossier): z.input<typeof dataSchema> {
  const { instrument, origin, regime } = dossier;
  return {
    name: instrument.name,
    currency: instrument.currency,
    sample: origin.kind === 'sample',
    prices: describeOrigin(dossier),
    regime: regime?.name ?? null,
    // An assistant may take a seat, and seats see the position only in percentages.
    notes: dataNotesOf(dossier).filter((note) => note !== dossier.holdingNote),
  };
}
