import { z } from 'zod';
import { FILING_STATUSES } from '../choices';
import { Decimal } from '../decimal';
import { badInput } from '../errors';
import { amountSchema, daySchema, signedAmountSchema } from './ledger';

/** A tax year is known by the calendar year in which it begins: India's 2026-27 is 2026. */
const yearSchema = z.int().min(1900).max(2200);

const percentSchema = amountSchema.refine((text) => Number(text) <= 100, 'Write a percentage from 0 to 100');

/** Null is "not given". The estimate then assumes a figure, and says which. */
const incomeSchema = amountSchema.nullable().default(null);

const common = {
  /** Net gains, or losses, that the entries do not show. `any` is for the UK and a flat rate; `crypto` is for India. */
  gainsElsewhere: z
    .array(
      z.object({
        year: yearSchema,
        term: z.enum(['short', 'long', 'any', 'crypto']),
        amount: signedAmountSchema,
      }),
    )
    .default([]),
  /** What is still unused of earlier years' losses, as on the last return. */
  carriedLosses: z
    .array(z.object({ fromYear: yearSchema, term: z.enum(['short', 'long', 'any']), amount: amountSchema }))
    .default([]),
  /** For a sale that names no lot. India and the UK allow no choice, and ignore it. */
  lotMethod: z.enum(['fifo', 'highest-cost']).default('fifo'),
  /** Of one sale: a fixed charge in each account, and a percentage of the proceeds. */
  tradingCost: z.object({ perOrder: amountSchema, percent: percentSchema }).nullable().default(null),
};

/** `taxProfileSchema.parse({ country: 'us' })` is a whole profile. */
export const taxProfileSchema = z.discriminatedUnion('country', [
  z.object({
    country: z.literal('us'),
    ...common,
    filingStatus: z.enum(FILING_STATUSES).nullable().default(null),
    /** After deductions, before capital gains. */
    taxableIncome: incomeSchema,
    /** Modified adjusted gross income, before capital gains. */
    magi: incomeSchema,
    /** The part of the income that is interest, dividends and rent. */
    investmentIncome: incomeSchema,
    /** The part of the income that is qualified dividends. */
    qualifiedDividends: incomeSchema,
    /** Coins sold from this day on fall under the wash-sale rule. Null: they never do. */
    cryptoWashSalesFrom: daySchema.nullable().default(null),
  }),
  z.object({
    country: z.literal('in'),
    ...common,
    /** After deductions, before capital gains. */
    taxableIncome: incomeSchema,
    /** Null is the new regime's. */
    basicExemption: incomeSchema,
  }),
  z.object({
    country: z.literal('uk'),
    ...common,
    /** After the personal allowance, before capital gains. */
    taxableIncome: incomeSchema,
  }),
  z.object({
    country: z.literal('flat'),
    ...common,
    ratePercent: percentSchema,
    /** Null is the currency that most entries are in. */
    currency: z.string().min(1).max(12).nullable().default(null),
  }),
]);
export type TaxProfile = z.infer<typeof taxProfileSchema>;
export type ProfileOf<Country extends TaxProfile['country']> = Extract<TaxProfile, { country: Country }>;

/** Reads `us`, `in`, `uk` or `flat:RATE`. `flat:30`, `flat:30%` and `flat:0.3` are all 30%. */
export function profileFromFlag(flag: string): TaxProfile {
  const text = flag.trim().toLowerCase();
  const [, rate, percentSign] = /^flat:(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const ratePercent = rate && new Decimal(rate).times(!percentSign && Number(rate) < 1 ? 100 : 1).toFixed();
  const parsed = taxProfileSchema.safeParse(rate ? { country: 'flat', ratePercent } : { country: text });
  if (parsed.success) return parsed.data;
  throw badInput(`"${flag}" names no tax rules. Use us, in, uk, or a flat rate up to 100%, such as flat:30.`);
}

/** Stands in where no tax rules are chosen, so that lots can still be matched. */
export const NO_TAX = profileFromFlag('flat:0');

interface ProfileSettings {
  taxProfile: TaxProfile | null;
  otherTaxProfiles: TaxProfile[];
}

/** One for each country that has been chosen. */
export function savedProfiles({ taxProfile, otherTaxProfiles }: ProfileSettings): TaxProfile[] {
  return taxProfile ? [taxProfile, ...otherTaxProfiles] : otherTaxProfiles;
}

/** The saved profile of the country that a flag names, if there is one. A flat rate is the flag's. */
export function withSavedFigures(named: TaxProfile, settings: ProfileSettings): TaxProfile {
  const saved = savedProfiles(settings).find(({ country }) => country === named.country) ?? named;
  return saved.country === 'flat' && named.country === 'flat'
    ? { ...saved, ratePercent: named.ratePercent }
    : saved;
}
