import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';
import { Decimal } from '../../../../shared/decimal';
import type { InsiderForm, InsiderTrade } from '../../../analysis/ownership/insiders';
import { unreadableReply } from '../../web/failure';
import { isoDay } from './edgar';

export type Form4 = Omit<InsiderForm, 'filedOn'> & { issuer: number };

const LISTS = new Set(['reportingOwner', 'nonDerivativeTransaction', 'footnote', 'footnoteId']);
const SIDES = new Map<string, InsiderTrade['side']>([
  ['P', 'bought'],
  ['S', 'sold'],
]);
/** Forms have had a box for trading plans only since April 2023, and have none for automatic sales to pay tax. */
const PLANNED = /10b-?5-1|sell[- ]to[- ]cover|(?:cover|satisfy)\b[^.]{0,80}\b(?:tax|withholding)/i;

const parser = new XMLParser({
  ignoreAttributes: false,
  parseTagValue: false,
  processEntities: false,
  isArray: (name) => LISTS.has(name),
});

const flag = z
  .unknown()
  .optional()
  .transform((value) => value === '1' || value === 'true');
/** Some dates carry a time zone. */
const day = z
  .string()
  .transform((text) => text.slice(0, 10))
  .pipe(isoDay);
const amount = z
  .object({ value: z.string().regex(/^\d*\.?\d+$/) })
  .transform(({ value }) => new Decimal(value).toFixed());

const codeSchema = z.object({ transactionCoding: z.object({ transactionCode: z.string() }) });
const tradeSchema = z.object({
  transactionDate: z.object({ value: day }),
  transactionAmounts: z.object({
    transactionShares: amount,
    transactionPricePerShare: amount.nullable().catch(null),
  }),
  postTransactionAmounts: z.object({ sharesOwnedFollowingTransaction: amount }).nullable().catch(null),
});

const ownerSchema = z.object({
  reportingOwnerId: z.object({ rptOwnerCik: z.string() }),
  reportingOwnerRelationship: z
    .object({ isOfficer: flag, isDirector: flag, isTenPercentOwner: flag })
    .nullable()
    .catch(null),
});

const documentSchema = z.object({
  documentType: z.string(),
  dateOfOriginalSubmission: day.nullable().catch(null),
  aff10b5One: flag,
  issuer: z.object({ issuerCik: z.coerce.number() }),
  reportingOwner: z.tuple([ownerSchema], z.unknown()),
  // An empty element is parsed as an empty string.
  nonDerivativeTable: z
    .object({ nonDerivativeTransaction: z.array(z.unknown()) })
    .nullable()
    .catch(null),
  footnotes: z
    .object({ footnote: z.array(z.object({ '@_id': z.string(), '#text': z.string().default('') })) })
    .nullable()
    .catch(null),
});
type Document = z.infer<typeof documentSchema>;

function tradesOf({ nonDerivativeTable, footnotes, aff10b5One }: Document): InsiderTrade[] {
  const planNotes = (footnotes?.footnote ?? []).filter((note) => PLANNED.test(note['#text']));
  return (nonDerivativeTable?.nonDerivativeTransaction ?? []).flatMap((raw) => {
    const side = SIDES.get(codeSchema.safeParse(raw).data?.transactionCoding.transactionCode ?? '');
    if (!side) return [];
    const { transactionDate, transactionAmounts, postTransactionAmounts } = tradeSchema.parse(raw);
    // A footnote may hang on any field of the line.
    const line = JSON.stringify(raw);
    return {
      side,
      day: transactionDate.value,
      shares: transactionAmounts.transactionShares,
      price: transactionAmounts.transactionPricePerShare,
      sharesAfter: postTransactionAmounts?.sharesOwnedFollowingTransaction ?? null,
      planned: aff10b5One || planNotes.some((note) => line.includes(`"@_id":"${note['@_id']}"`)),
    };
  });
}

function roleOf({ reportingOwnerRelationship: roles }: z.infer<typeof ownerSchema>): Form4['role'] {
  if (roles?.isOfficer) return 'officer';
  if (roles?.isDirector) return 'director';
  return roles?.isTenPercentOwner ? 'large holder' : 'other';
}

/** Keeps purchases and sales of shares; grants, exercises, gifts and shares withheld for tax are not trades. */
export function readForm4(xml: string): Form4 {
  try {
    const form = z
      .object({ ownershipDocument: documentSchema })
      .parse(parser.parse(xml, true)).ownershipDocument;
    const [owner] = form.reportingOwner;
    return {
      issuer: form.issuer.issuerCik,
      owner: owner.reportingOwnerId.rptOwnerCik,
      role: roleOf(owner),
      amends: form.documentType === '4/A' ? { filedOn: form.dateOfOriginalSubmission } : null,
      trades: tradesOf(form),
    };
  } catch (cause) {
    throw unreadableReply(cause);
  }
}
