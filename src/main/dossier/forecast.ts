import { startingPrice, type FactIndex } from '../../shared/dossier/dossier';
import type { Forecast } from '../../shared/dossier/forecast';
import type { AssetClass } from '../../shared/market';
import { DAY_MS } from '../../shared/time';
import { isIntraday } from '../../shared/timeframe';
import { fittedFor } from '../analysis/odds/chances';
import {
  earningsDayMove,
  FEWEST_RETURNS,
  forecastVolatility,
  QUARTER_DAYS,
} from '../analysis/odds/volatility';
import { DAYS_PER_YEAR } from '../analysis/returns';
import { roundTo } from '../analysis/statistics';
import { isWeekend } from '../platform/days';
import type { Subject } from './subject';

export const NO_FORECAST = `It needs the prices of over ${FEWEST_RETURNS} days, and they must move.`;

/** The share of weekdays on which an exchange is open. */
const OPEN_WEEKDAYS = 252 / 261;

function sessionsBetween(fromMs: number, toMs: number, market: AssetClass): number {
  const days = Math.floor((toMs - fromMs) / DAY_MS);
  if (market === 'crypto') return Math.max(1, days);
  let weekdays = Math.floor(days / 7) * 5;
  for (let day = 1; day <= days % 7; day++) if (!isWeekend(fromMs + day * DAY_MS)) weekdays += 1;
  return Math.max(1, roundTo(weekdays * OPEN_WEEKDAYS, 1));
}

/** Risk is assumed to earn a quarter of its volatility, up to 8% a year. Survivors' own past would promise far more. */
const PREMIUM = { perVolatility: 0.25, most: 0.08 };

/** Swings take half of their variance off the mean log return, which is why a wild asset more often ends lower. */
function driftOf(volatility: number, years: number): number {
  const premium = Math.min(PREMIUM.most, (PREMIUM.perVolatility * volatility) / Math.sqrt(years));
  return premium * years - volatility ** 2 / 2;
}

/** The same forecast with another volatility, and the drift that goes with it. */
export function withVolatility(
  forecast: Omit<Forecast, 'volatility' | 'drift'>,
  volatility: number,
): Forecast {
  const years = forecast.sessions / DAYS_PER_YEAR[forecast.market];
  return { ...forecast, volatility, drift: driftOf(volatility, years) };
}

/** An ordinary horizon holds its share of a quarter's report already, so only the rest is added. */
export function withEarnings(forecast: Forecast, earningsMove: number | undefined): Forecast {
  if (!earningsMove || forecast.sessions >= QUARTER_DAYS) return forecast;
  const added = earningsMove * Math.sqrt(1 - forecast.sessions / QUARTER_DAYS);
  return withVolatility({ ...forecast, earningsMove }, Math.hypot(forecast.volatility, added));
}

/** Null when the prices are too few. Bars shorter than a day say too little of the weeks to come. */
export function forecastOf(
  { instrument, bars, daily, asOfMs, horizonDays }: Subject,
  facts: FactIndex,
): Forecast | null {
  const start = startingPrice(facts);
  const history = 'missing' in daily ? bars : daily;
  if (!start || !(start.value > 0) || isIntraday(history.timeframe)) return null;
  const market = instrument.assetClass;
  const sessions = sessionsBetween(Date.parse(start.knownAt), asOfMs + horizonDays * DAY_MS, market);
  const volatility = forecastVolatility(history, market, sessions, fittedFor(sessions));
  if (volatility === null) return null;
  const forecast = withVolatility({ market, price: start.value, sessions }, volatility);
  const reports = (facts.get('earnings.days')?.value ?? Infinity) <= horizonDays;
  return reports ? withEarnings(forecast, earningsDayMove(history)) : forecast;
}
