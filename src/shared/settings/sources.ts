import { z } from 'zod';
import { chipSettingsSchema } from './chips';
import { xSettingsSchema } from './x';
import { COMPANY_SETTINGS } from './company';
import { newsFeedSchema } from '../dossier/news';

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

  ...COMPANY_SETTINGS,
  newsFeeds: z.array(newsFeedSchema).max(20).default([]),
});
export type SourceSettings = z.infer<typeof sourceSettingsSchema>;
