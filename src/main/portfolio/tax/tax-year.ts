import type { HarvestBook } from '../../../shared/portfolio/harvest-book';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { DAY_MS, HOUR_MS, isoDate } from '../../../shared/time';
import { addDays, yearOf } from '../../platform/days';
import { tradingDay } from '../../platform/holidays';
import { LONDON, MUMBAI, NEW_YORK, type Market } from '../../platform/market-calendar';
import { offsetFinder } from '../../platform/zones';
import { rulesFor } from './countries';
import { type Rules, yearLabel } from './rules';

/** The calendar year in which this day's tax year began. */
export function taxYearOf(rules: Rules, day: string): number {
  return yearOf(day) - (day.slice(5) < rules.yearStart ? 1 : 0);
}

export function describeTaxYear(rules: Rules, day: string): HarvestBook['taxYear'] {
  const year = taxYearOf(rules, day);
  const end = addDays(`${year + 1}-${rules.yearStart}`, -1);
  return { year, label: yearLabel(year, rules.yearStart), end, lastTradingDay: tradingDay(rules, end, -1) };
}

const MARKETS: Partial<Record<TaxProfile['country'], Market & { city: string }>> = {
  us: { ...NEW_YORK, city: 'New York' },
  uk: { ...LONDON, city: 'London' },
  in: { ...MUMBAI, city: 'Mumbai' },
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
  const wallMs = nowMs + offsetFinder(market.zone)(nowMs);
  const day = isoDate(wallMs);
  const hasClosed = (wallMs % DAY_MS) / HOUR_MS >= (market.earlyCloseHour?.(day) ?? market.closeHour);
  // The US reaches west of New York, and the year ends there at the user's own midnight.
  const today = profile.country === 'us' && userDay < day ? userDay : day;
  const share = tradingDay(rules, hasClosed ? addDays(day, 1) : day, 1);
  return { today, share, crypto: today, city: market.city };
}
