import { z } from 'zod';
import { turningPointsSchema } from '../debate/levels';
import { readingSchema } from '../documents/document';
import { cautionSchema, deskSchema, profileSchema } from './desk';
import { instrumentSchema, originSchema } from '../market';
import { newsSchema } from './news';
import { timeframeSchema } from '../timeframe';
import { partsSchema } from '../message-parts';
import { baseRateSchema } from './base-rate';
import { forecastSchema } from './forecast';
import { scaleSchema } from './scale';

export const factSchema = z.object({
  id: z.string(),
  label: z.string(),
  value: z.number(),
  unit: z.string(),
  scale: scaleSchema,
  /** An `indicator` is computed from prices; an `event` happened on a date. Both add to a point's score. */
  kind: z.enum(['reading', 'indicator', 'event']),
  source: z.string(),
  knownAt: z.iso.datetime(),
  /** The opening time of the bar that the fact points at, for the chart. */
  barTime: z.number().optional(),
  /** The label is someone else's text, such as a headline, so a prompt quotes it. */
  quoted: z.boolean().optional(),
  /** The value is the user's assumption, not a measurement, and says so wherever it is cited. */
  assumed: z.boolean().optional(),
  /** A researcher's tool gave it, after the dossier was gathered. */
  lookedUp: z.boolean().optional(),
});
export type Fact = z.infer<typeof factSchema>;

export const missingSchema = z.object({ what: z.string(), why: z.string() });
export type Missing = z.infer<typeof missingSchema>;

/** The gaps that code looks for by name. Stored dossiers hold these names, so they must not be reworded. */
export const GAPS = {
  market: 'Market data',
  change30d: '30-day change',
  volatility30d: '30-day volatility, annualised',
  headlines: 'Headlines',
  newsSentiment: 'News sentiment',
  newsTrend: 'News trend',
  company: 'Company figures',
  dividends: 'Dividends',
  dividendYield: 'Dividend yield',
  debt: 'Debt',
  debtToEquity: 'Debt to equity',
  debtToEbitda: 'Debt to EBITDA',
} as const;

export const regimeNameSchema = z.enum(['bull', 'bear', 'sideways']);
export type RegimeName = z.infer<typeof regimeNameSchema>;

export const regimeSchema = z.object({ name: regimeNameSchema, why: z.string() });
export type Regime = z.infer<typeof regimeSchema>;

/** All that a debate may know, frozen before anyone speaks. */
export const dossierSchema = z.object({
  symbol: z.string(),
  asOf: z.iso.datetime(),
  instrument: instrumentSchema,
  timeframe: timeframeSchema,
  origin: originSchema,
  bars: z.object({
    count: z.number(),
    first: z.string(),
    last: z.string(),
    lastClosedAt: z.iso.datetime(),
    /** How many of the last bars stand at one price. Absent unless they show a halted market. */
    halted: z.number().optional(),
  }),
  facts: z.array(factSchema),
  missing: z.array(missingSchema),
  /** Null when there are too few daily bars to tell. */
  regime: regimeSchema.nullable(),
  /** Absent when the prices are too few for one, and in older dossiers. */
  forecast: forecastSchema.optional(),
  /** Searched for as a debate is prepared. Absent once the facts have been changed, and in a backtest. */
  turningPoints: turningPointsSchema.optional(),
  /** By reading, for those that have a history. Absent where nothing was counted, as in older dossiers. */
  baseRates: z.record(z.string(), baseRateSchema).optional(),
  /** The market analyst's opening lines, written by code from the facts. */
  analystNote: z.array(z.string()),
  /** What the user should know about the data: rows skipped, a fallback taken. */
  notes: z.array(z.string()),
  /** Warnings for the verdict that belong to no desk. Absent when there are none. */
  cautions: z.array(cautionSchema).optional(),
  /** The parts of each note and reason that holds asides. Older dossiers lack the list. */
  messages: z.array(partsSchema).optional(),
  /** What the stored portfolio holds of the asset. It also stands among the notes. */
  holdingNote: z.string().optional(),
  /** By specialist: all eight, except in a watch's or a backtest's rule debate of bull against bear, which has the news. */
  desks: z.record(z.string(), deskSchema),
  /** Null unless a specialist needed it. */
  profile: profileSchema.nullable(),
  /** Absent when there are no headlines. */
  news: newsSchema.optional(),
  /** Absent when the library had no document on the asset at the as-of time. */
  reading: readingSchema.optional(),
  /** The trader's own words. Its figures are theirs, so a speaker may repeat them. */
  question: z.string().optional(),
  /** The last scored calls on the asset, newest first. `fact` is the id of each one's return. */
  lessons: z.array(z.object({ fact: z.string(), text: z.string() })).optional(),
  /** What a what-if has changed in it. `barTime` is that of the supposed last bar, if there is one. */
  supposed: z.object({ changes: z.array(z.string()), barTime: z.number().nullable() }).optional(),
});
export type Dossier = z.infer<typeof dossierSchema>;

/** What replaces parts of a dossier once a model has scored its headlines. `desk` is the news desk. */
export const rescoredSchema = dossierSchema
  .pick({ facts: true, missing: true, regime: true })
  .extend({ news: newsSchema, desk: deskSchema });
export type Rescored = z.infer<typeof rescoredSchema>;

export const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);

export type FactIndex = ReadonlyMap<string, Fact>;

export function indexFacts(facts: readonly Fact[]): FactIndex {
  const index = new Map<string, Fact>();
  for (const fact of facts) index.set(fact.id, fact);
  return index;
}

/** The newest close that is known. Midweek, the last daily bar is newer than the last weekly one. */
export function newestClose(facts: FactIndex): Fact | undefined {
  const [own, daily] = [facts.get('price.close'), facts.get('daily.close')];
  return own && daily && daily.knownAt > own.knownAt ? daily : own;
}

/** The price that a forecast, a plan and its size are worked from. */
export function startingPrice(facts: FactIndex): Fact | undefined {
  return facts.get('price.live') ?? newestClose(facts);
}
