import { z } from 'zod';
import { userFileSchema } from './requests';

/** The dated series that Rostrum knows, under FRED's ids where FRED has them. */
export const SERIES_TITLES = {
  DGS3MO: '3-month Treasury yield',
  DGS2: '2-year Treasury yield',
  DGS5: '5-year Treasury yield',
  DGS10: '10-year Treasury yield',
  DGS30: '30-year Treasury yield',
  T10Y2Y: '10-year minus 2-year yield',
  FEDFUNDS: 'Fed funds rate',
  CPIAUCSL: 'US consumer price index',
  UNRATE: 'US unemployment rate',
  GACDFSA066MSFRBPHI: 'Philadelphia Fed survey',
  GACDISA066MSFRBNY: 'New York Fed survey',
  PMI: 'Manufacturing PMI',
  DCOILWTICO: 'WTI oil',
  DXY: 'ICE dollar index',
  DTWEXBGS: "The Fed's broad dollar index",
  VIXCLS: 'VIX',
  'cnn-fear-greed': "CNN's Fear & Greed, for US stocks",
  'crypto-fear-greed': "alternative.me's Fear & Greed, for crypto",
} as const;
export type SeriesName = keyof typeof SERIES_TITLES;
export const SERIES_NAMES = Object.keys(SERIES_TITLES) as SeriesName[];

export const seriesImportSchema = z.object({
  files: z.array(userFileSchema).min(1).max(100),
  /** The series that the files hold, where their headers and names don't tell. */
  as: z.string().max(60).optional(),
});
export type SeriesImport = z.infer<typeof seriesImportSchema>;

export interface SeriesSummary {
  name: SeriesName;
  title: string;
  rows: number;
  /** `YYYY-MM-DD` */
  first: string;
  last: string;
}

/** What one file did to one series. The summary is of all that is now stored. */
export interface SeriesImported extends SeriesSummary {
  file: string;
  added: number;
  changed: number;
  /** Rows without a date or a value. */
  skipped: number;
}
