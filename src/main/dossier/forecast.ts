import { startingPrice, type FactIndex } from '../../shared/dossier/dossier';
import type { Forecast } from '../../shared/dossier/forecast';
import { DAYS_PER_YEAR } from '../analysis/returns';
import type { Subject } from './dossier';

export function forecastOf({ instrument, horizonDays }: Subject, facts: FactIndex): Forecast | null {
  const [price, yearly] = [startingPrice(facts)?.value, facts.get('volatility.30d')?.value];
  if (!price || !yearly) return null;
  const market = instrument.assetClass;
  const sessions = Math.max(1, Math.round((horizonDays * DAYS_PER_YEAR[market]) / 365));
  return { market, price, sessions, volatility: (yearly / 100) * Math.sqrt(horizonDays / 365), drift: 0 };
}
