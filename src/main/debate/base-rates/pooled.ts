import type { CaseCount } from '../../../shared/dossier/base-rate';
import type { RuleName } from '../../../shared/settings/rules';
import type { History, RuleSet } from './past-readings';
import { POOLED_COUNTS, POOLED_THRESHOLDS } from './pooled-counts';

/** Every pooled case had ended by then. */
export const POOLED_UNTIL_MS = Date.UTC(2022, 0, 1);
const LAST_YEAR = new Date(POOLED_UNTIL_MS - 1).getUTCFullYear();

/** Exchange rates and futures, in Yahoo's spelling. They count as stocks, but don't behave like them. */
const NOT_SHARES = /=[XF]$/;

/** What followed the reading on a pool of assets. Null where that would be hindsight, or a count of something else. */
export function pooledCount(key: string, set: RuleSet, history: History): CaseCount | null {
  const { instrument, asOfMs, bars, horizonDays, rules } = history;
  if (asOfMs < POOLED_UNTIL_MS || bars.timeframe !== '1d' || NOT_SHARES.test(instrument.symbol)) return null;
  const thresholds = Object.entries(POOLED_THRESHOLDS[set] ?? {});
  if (thresholds.some(([name, value]) => rules[name as RuleName] !== value)) return null;
  const market = instrument.assetClass;
  const row = POOLED_COUNTS[`${rules.preset} ${market}`]?.[key]?.[horizonDays];
  if (!row) return null;
  const [cases, higher, usual, assets, worth] = row;
  return { horizonDays, cases, higher, usual, pool: { market, assets, lastYear: LAST_YEAR, worth } };
}
