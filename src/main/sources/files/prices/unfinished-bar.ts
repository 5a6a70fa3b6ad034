import type { Candle, Instrument } from '../../../../shared/market';
import { DAY_MS, HOUR_MS, startOfDay } from '../../../../shared/time';
import { isIntraday, type Timeframe } from '../../../../shared/timeframe';
import { sessionFinder } from '../../markets/yahoo/sessions';
import { SATURDAY, SUNDAY, weekdayOf } from './spacing';
import { pairOf } from './symbols';

/** Each market's zone and the local hour of its close, with the suffixes and the currency that name it. */
const MARKETS: [zone: string, closeHour: number, names: string][] = [
  ['America/New_York', 16, 'US USD'],
  ['America/Toronto', 16, 'TO V NE CN CAD'],
  ['America/Mexico_City', 15, 'MX MXN'],
  ['America/Sao_Paulo', 18, 'SA BRL'],
  ['Europe/London', 16.5, 'L IL IR LS GBp GBP GBX'],
  ['Europe/Berlin', 17.5, 'DE PA AS BR MI MC VI HE SW ST CO OL WA EUR CHF SEK DKK NOK PLN'],
  ['Europe/Berlin', 22, 'F'],
  ['Europe/Istanbul', 18, 'IS TRY'],
  ['Africa/Johannesburg', 17, 'JO ZAc ZAR'],
  ['Asia/Jerusalem', 17.5, 'TA ILA ILS'],
  ['Asia/Kolkata', 15.5, 'NS BO INR'],
  ['Asia/Bangkok', 16.5, 'BK JK THB IDR'],
  ['Asia/Singapore', 17, 'SI SGD'],
  ['Asia/Hong_Kong', 16, 'HK HKD'],
  ['Asia/Shanghai', 15, 'SS SZ CNY'],
  ['Asia/Taipei', 13.5, 'TW TWO TWD'],
  ['Asia/Tokyo', 15.5, 'T KS KQ JPY KRW'],
  ['Australia/Sydney', 16, 'AX AUD'],
  ['Pacific/Auckland', 16.75, 'NZ NZD'],
];
/** East of Greenwich a day begins up to this much earlier. */
const FURTHEST_ZONE_MS = 14 * HOUR_MS;

/** A market that nothing names is taken to be New York, which closes after nearly every other. */
function marketOf({ symbol, currency }: Instrument): [zone: string, closeHour: number] {
  // The day of currencies and futures ends an hour after that of New York's shares.
  if (symbol.includes('=') || pairOf(symbol)) return ['America/New_York', 17];
  const named = (name: string | null | undefined): (typeof MARKETS)[number] | undefined =>
    MARKETS.find(([, , names]) => names.split(' ').includes(name ?? ''));
  const [zone, closeHour] = named(/\.(\w+)$/.exec(symbol.toUpperCase())?.[1]) ?? named(currency) ?? [];
  return [zone ?? 'America/New_York', closeHour ?? 16];
}

/**
 * Whether the bar had begun, and had not closed on its market, when its file was saved. A time from before the bar
 * began can't be when the file was written, and says nothing.
 */
export function wasOpenAt(
  savedAt: number,
  { time, closedAt }: Candle,
  {
    timeframe,
    instrument,
    isZoneless,
  }: { timeframe: Timeframe; instrument: Instrument; isZoneless: boolean },
): boolean {
  const isWithin = (fromMs: number, toMs: number): boolean => savedAt >= fromMs && savedAt < toMs;
  if (!isWithin(time - FURTHEST_ZONE_MS, closedAt + DAY_MS)) return false;
  if (instrument.assetClass === 'crypto') return isWithin(time, closedAt + 1);

  const [zone, closeHour] = marketOf(instrument);
  let lastDay = startOfDay(closedAt);
  while (lastDay > time && [SATURDAY, SUNDAY].includes(weekdayOf(lastDay))) lastDay -= DAY_MS;
  // At 08:00 in UTC it is that same date on every market.
  const {
    date,
    opensAt: midnight,
    closesAt,
  } = sessionFinder({ zone, openMs: 0, closeMs: closeHour * HOUR_MS })(lastDay + 8 * HOUR_MS);
  if (!isIntraday(timeframe)) return savedAt < closesAt;
  // Times with no zone are as likely to be the market's own as UTC.
  return [0, ...(isZoneless ? [midnight - date] : [])].some((shiftMs) =>
    isWithin(time + shiftMs, closedAt + 1 + shiftMs),
  );
}
