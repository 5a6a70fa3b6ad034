import { DAY_MS, HOUR_MS, startOfDay } from '../../shared/time';
import { THURSDAY, addDays, weekdayFrom, yearOf } from './days';
import { londonHolidays, mumbaiHolidays, newYorkHolidays, type Holidays } from './holidays';
import { offsetFinder } from './zones';

export interface Market {
  zone: string;
  /** The local hour at which a full day closes. */
  closeHour: number;
  /** The symbols' suffixes and the currencies that name it. */
  names: string;
  hasHalfDays?: true;
  /** The local hour at which a day closes early, where those days are known. */
  earlyCloseHour?(day: string): number | null;
  /** Where they are not known, a holiday shows itself by having no bar. */
  holidays?: Holidays;
}

export const NEW_YORK: Market = {
  zone: 'America/New_York',
  closeHour: 16,
  names: 'US USD',
  hasHalfDays: true,
  earlyCloseHour(day) {
    const afterThanksgiving = addDays(weekdayFrom(`${yearOf(day)}-11-22`, THURSDAY), 1);
    return day === afterThanksgiving || ['07-03', '12-24'].includes(day.slice(5)) ? 13 : null;
  },
  holidays: newYorkHolidays,
};

export const LONDON: Market = {
  zone: 'Europe/London',
  closeHour: 16.5,
  names: 'L IL IR LS GBp GBP GBX',
  hasHalfDays: true,
  earlyCloseHour: (day) => (['12-24', '12-31'].includes(day.slice(5)) ? 12.5 : null),
  holidays: londonHolidays,
};

export const MUMBAI: Market = {
  zone: 'Asia/Kolkata',
  closeHour: 15.5,
  names: 'NS BO INR',
  holidays: mumbaiHolidays,
};

const MARKETS: Market[] = [
  NEW_YORK,
  { zone: 'America/Toronto', closeHour: 16, hasHalfDays: true, names: 'TO V NE CN CAD' },
  { zone: 'America/Mexico_City', closeHour: 15, names: 'MX MXN' },
  { zone: 'America/Sao_Paulo', closeHour: 18, names: 'SA BRL' },
  LONDON,
  { zone: 'Europe/Paris', closeHour: 17.5, hasHalfDays: true, names: 'PA' },
  { zone: 'Europe/Amsterdam', closeHour: 17.5, hasHalfDays: true, names: 'AS' },
  { zone: 'Europe/Madrid', closeHour: 17.5, hasHalfDays: true, names: 'MC' },
  { zone: 'Europe/Stockholm', closeHour: 17.5, hasHalfDays: true, names: 'ST SEK' },
  {
    zone: 'Europe/Berlin',
    closeHour: 17.5,
    hasHalfDays: true,
    names: 'DE BR MI VI HE SW CO OL WA EUR CHF DKK NOK PLN',
  },
  { zone: 'Europe/Berlin', closeHour: 22, names: 'F' },
  { zone: 'Europe/Istanbul', closeHour: 18, names: 'IS TRY' },
  { zone: 'Africa/Johannesburg', closeHour: 17, names: 'JO ZAc ZAR' },
  { zone: 'Asia/Jerusalem', closeHour: 17.5, names: 'TA ILA ILS' },
  MUMBAI,
  { zone: 'Asia/Bangkok', closeHour: 16.5, names: 'BK JK THB IDR' },
  { zone: 'Asia/Singapore', closeHour: 17, hasHalfDays: true, names: 'SI SGD' },
  { zone: 'Asia/Hong_Kong', closeHour: 16, hasHalfDays: true, names: 'HK HKD' },
  { zone: 'Asia/Shanghai', closeHour: 15, names: 'SS SZ CNY' },
  { zone: 'Asia/Taipei', closeHour: 13.5, names: 'TW TWO TWD' },
  { zone: 'Asia/Seoul', closeHour: 15.5, hasHalfDays: true, names: 'KS KQ KRW' },
  { zone: 'Asia/Tokyo', closeHour: 15.5, names: 'T JPY' },
  { zone: 'Australia/Sydney', closeHour: 16, hasHalfDays: true, names: 'AX AUD' },
  { zone: 'Pacific/Auckland', closeHour: 16.75, names: 'NZ NZD' },
];

/** The zone's main market. */
export function marketIn(zone: string): Market | undefined {
  return MARKETS.find((market) => market.zone === zone);
}

/** By a symbol's suffix, such as `TO`, or by a currency. */
export function marketNamed(name: string | null | undefined): Market | undefined {
  return MARKETS.find(({ names }) => names.split(' ').includes(name ?? ''));
}

/** A market's regular session, in ms after its local midnight. */
export interface Hours {
  zone: string;
  openMs: number;
  closeMs: number;
}

export interface Session {
  /** 00:00 UTC of the trading date. */
  date: number;
  opensAt: number;
  closesAt: number;
}

/** From the times of one session. That may be a half day, and then the close is that of a full one. */
export function hoursOf(zone: string, { start, end }: { start: number; end: number }): Hours {
  const openMs = (start + offsetFinder(zone)(start)) % DAY_MS;
  const market = marketIn(zone);
  const closeMs = Math.max(openMs + end - start, market?.hasHalfDays ? market.closeHour * HOUR_MS : 0);
  return { zone, openMs, closeMs };
}

/** Finds the session of the local day on which a time falls. */
export function sessionFinder({ zone, openMs, closeMs }: Hours): (timeMs: number) => Session {
  const offsetAt = offsetFinder(zone);
  return (timeMs) => {
    const offsetMs = offsetAt(timeMs);
    const date = startOfDay(timeMs + offsetMs);
    return { date, opensAt: date + openMs - offsetMs, closesAt: date + closeMs - offsetMs };
  };
}
