import type { HarvestBook } from '../../../shared/portfolio/harvest-book';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { rulesFor } from './countries';
import { addDays, isWeekend, THURSDAY, weekdayFrom, yearOf } from './days';
import { type Rules, yearLabel } from './rules';

/** This day if the share market is open, or else the nearest open one after it (1) or before it (-1). */
export function tradingDay(rules: Rules, day: string, direction: 1 | -1): string {
  const shut = isWeekend(day) || rules.holidays(yearOf(day)).includes(day);
  return shut ? tradingDay(rules, addDays(day, direction), direction) : day;
}

/** The calendar year in which this day's tax year began. */
export function taxYearOf(rules: Rules, day: string): number {
  return yearOf(day) - (day.slice(5) < rules.yearStart ? 1 : 0);
}

export function describeTaxYear(rules: Rules, day: string): HarvestBook['taxYear'] {
  const year = taxYearOf(rules, day);
  const end = addDays(`${year + 1}-${rules.yearStart}`, -1);
  return { year, label: yearLabel(year, rules.yearStart), end, lastTradingDay: tradingDay(rules, end, -1) };
}

interface Market {
  city: string;
  zone: string;
  /** `HH:MM` in that zone. */
  closesAt(day: string): string;
}

const MARKETS: Partial<Record<TaxProfile['country'], Market>> = {
  us: {
    city: 'New York',
    zone: 'America/New_York',
    closesAt: (day) =>
      ['07-03', '12-24'].includes(day.slice(5)) ||
      day === addDays(weekdayFrom(`${yearOf(day)}-11-22`, THURSDAY), 1)
        ? '13:00'
        : '16:00',
  },
  uk: {
    city: 'London',
    zone: 'Europe/London',
    closesAt: (day) => (['12-24', '12-31'].includes(day.slice(5)) ? '12:30' : '16:30'),
  },
  in: { city: 'Mumbai', zone: 'Asia/Kolkata', closesAt: () => '15:30' },
};

export interface SaleDays extends Record<Entry['asset'], string> {
  /** The date that decides the tax year. */
  today: string;
  /** Whose clock it is. Null for the user's own. */
  city: string | null;
}

/**
 * The date that a sale ordered now would bear, by the clock of the country's market. Coins trade at any hour. A flat
 * rate has no market, and goes by the user's date, as does a question about a day with no time.
 */
export function saleDays(profile: TaxProfile, userDay: string, nowMs?: number): SaleDays {
  const [rules, market] = [rulesFor(profile), MARKETS[profile.country]];
  if (!market || nowMs === undefined)
    return { today: userDay, share: tradingDay(rules, userDay, 1), crypto: userDay, city: null };
  // Sweden writes `2026-12-31 16:00:00`.
  const [day = userDay, time = ''] = new Date(nowMs)
    .toLocaleString('sv-SE', { timeZone: market.zone })
    .split(' ');
  // The US reaches west of New York, and the year ends there at the user's own midnight.
  const today = profile.country === 'us' && userDay < day ? userDay : day;
  const share = tradingDay(rules, time < market.closesAt(day) ? day : addDays(day, 1), 1);
  return { today, share, crypto: today, city: market.city };
}
