import { z } from 'zod';
import { newsFeedSchema } from '../dossier/news';
import { decimalSchema } from '../requests';
import { chipSettingsSchema } from './chips';

const POSTS_RANGE = 'X gives from 10 to 100 posts for a search';

const xSettingsSchema = z.object({
  /** For each UTC month. Zero turns X off. */
  monthlyCapUsd: decimalSchema.default('5'),
  postsPerSearch: z.int(POSTS_RANGE).min(10, POSTS_RANGE).max(100, POSTS_RANGE).default(50),
});

const MOST_PEERS = 8;
/** A debate fetches the articles behind this many. */
export const TOP_HEADLINES = 5;

export const secContactSchema = z
  .string()
  .trim()
  .pipe(z.email('Write an email address, such as name@example.com'));

const symbolSchema = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^[A-Z\d][A-Z\d.&-]{0,19}$/, 'Write a stock symbol, such as AMD or 0700.HK');

/** The data services that take a key, with the environment variable that may hold it. */
export const SOURCE_KEYS = {
  finnhub: { name: 'Finnhub', variable: 'FINNHUB_API_KEY' },
  fred: { name: 'FRED', variable: 'FRED_API_KEY' },
  x: { name: 'X', variable: 'X_BEARER_TOKEN' },
} as const;
export type SourceKeyName = keyof typeof SOURCE_KEYS;
export const sourceKeyNameSchema = z.enum(Object.keys(SOURCE_KEYS) as SourceKeyName[]);

/** Every field has a default, so that older settings still read. */
export const sourceSettingsSchema = z.object({
  chips: chipSettingsSchema.prefault({}),
  x: xSettingsSchema.prefault({}),
  /** Sent to the SEC, which requires it, and to nobody else. */
  secContact: secContactSchema.nullable().default(null),
  /** The window asks for the address once, whatever the answer. */
  secContactAsked: z.boolean().default(false),
  /** By symbol. A symbol with no list, or an empty one, has its peers chosen by industry. */
  peers: z
    .record(symbolSchema, z.array(symbolSchema).max(MOST_PEERS, `Name at most ${MOST_PEERS} peers`))
    .default({}),
  newsFeeds: z.array(newsFeedSchema).max(20).default([]),
  /** Whether the sites behind a debate's top headlines are asked for those articles. */
  fetchArticles: z.boolean().default(true),
});
export type SourceSettings = z.infer<typeof sourceSettingsSchema>;
