import type { HarvestBook } from '../../../shared/portfolio/harvest-book';
import { addDays, isWeekend, yearOf } from './days';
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
