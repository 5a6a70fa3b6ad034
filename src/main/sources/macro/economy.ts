import { RostrumError } from '../../../shared/errors';
import type { SeriesName } from '../../../shared/series';
import { aside, say, type Message } from '../../../shared/message';
import { YAHOO } from '../markets/spelling';
import { seriesAt, type SeriesAt } from '../series/imported-series';
import { isInRange } from '../series/plausibility';
import type { Services } from '../services';
import { offlineFailure } from '../web/failure';
import { loadFred, type Served } from './fred';
import { rememberUpTo } from '../../analysis/remember';

const FROM_FRED = [
  'DGS3MO',
  'DGS2',
  'DGS5',
  'DGS10',
  'DGS30',
  'T10Y2Y',
  'FEDFUNDS',
  'CPIAUCSL',
  'UNRATE',
  'GACDFSA066MSFRBPHI',
  'DCOILWTICO',
  'VIXCLS',
] as const satisfies SeriesName[];
const ONLY_IMPORTED = ['PMI', 'GACDISA066MSFRBNY', 'DTWEXBGS'] as const satisfies SeriesName[];

export const MACRO_NAMES = [...FROM_FRED, ...ONLY_IMPORTED, 'DXY'] as const;
export type MacroName = (typeof MACRO_NAMES)[number];

/** Each series as it stood at one time, or why it is missing. */
export type Economy = Record<MacroName, SeriesAt | { missing: Message }>;

const IMPORT_ADVICE = aside(' A file can stand in: see "rostrum series import".', {
  inWindow: ' A file can stand in: import one in Settings.',
});

/** A backtest meets the same few failures for each series of each decision. */
const withImportAdvice = rememberUpTo(20, (failure: Message) => say`${failure}${IMPORT_ADVICE}`);

export const DXY_SYMBOL = 'DX-Y.NYB';

async function loadDxy({ markets, web }: Services, asOfMs: number): Promise<Served> {
  try {
    const { candles, origin } = await markets.history({
      symbol: DXY_SYMBOL,
      exchange: YAHOO,
      timeframe: '1d',
      asOfMs,
    });
    const points = candles
      .filter(({ close }) => isInRange('DXY', close))
      .map(({ time, close, closedAt }) => ({ day: time, value: close, knownAt: closedAt }));
    const stale = origin.cachedAt && 'Yahoo Finance gave no newer dollar index.';
    return { points, source: `${origin.label} ${DXY_SYMBOL}`, stale };
  } catch (error) {
    if (!(error instanceof RostrumError)) throw error;
    return { missing: `Yahoo Finance ${web.offline ? offlineFailure().message : 'gave no dollar index'}.` };
  }
}

/** Asks the services side by side. An imported series serves where they have nothing current. */
export async function loadEconomy(
  services: Services,
  asOfMs: number,
): Promise<{ economy: Economy; notes: Message[] }> {
  const notes: Message[] = [];
  const settle = async (
    name: MacroName,
    serving: Promise<Served> | Served,
  ): Promise<[MacroName, Economy[MacroName]]> => {
    const served = await serving;
    const isServed = 'points' in served;
    const fetched = isServed ? seriesAt(name, served.points, served.source, asOfMs) : null;
    const failure = isServed ? served.stale : served.missing;
    if (fetched && failure && !services.web.offline) notes.push(say`${failure} Its stored figures are used.`);
    const missing = withImportAdvice(failure ?? 'Its source has no recent figure.');
    return [name, fetched ?? services.series.at(name, asOfMs) ?? { missing }];
  };
  const entries = await Promise.all([
    ...FROM_FRED.map((name) => settle(name, loadFred(services, name, asOfMs))),
    ...ONLY_IMPORTED.map((name) => settle(name, { missing: 'It is not fetched.' })),
    settle('DXY', loadDxy(services, asOfMs)),
  ]);
  return { economy: Object.fromEntries(entries) as Economy, notes };
}
