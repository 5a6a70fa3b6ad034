import { createHash } from 'node:crypto';
import { study, studyAt } from '../../src/main/analysis/study';
import { readTrials, trialsIn } from '../../src/main/debate/base-rates/cases';
import type { History, RuleSet } from '../../src/main/debate/base-rates/past-readings';
import { DEFAULT_RULES, presetSchema } from '../../src/shared/settings/rules';
import { generatedCandles } from './generated-candles';

export const SETS_WITH_HISTORY: RuleSet[] = ['risk', 'trader', 'macro', 'sentiment', 'signal', 'juror'];

/** A made-up coin as of its last daily bar, with no series. */
export function historyOn(candles, more: Partial<History> = {}): History {
  const asOfMs = more.asOfMs ?? candles.at(-1).closedAt;
  const bars = studyAt(study(candles, '1d'), asOfMs);
  return {
    instrument: { symbol: 'ACME/USDT', name: null, assetClass: 'crypto', currency: 'USDT' },
    origin: { kind: 'file', label: 'prices.csv', exchange: null, cachedAt: null },
    profile: null,
    asOfMs,
    horizonDays: 7,
    bars,
    daily: bars,
    rules: DEFAULT_RULES,
    series: () => [],
    ...more,
  };
}

/** Changes when a rule on prices comes to read the same bars differently. */
export async function readingsFingerprint(): Promise<string> {
  const hash = createHash('sha256');
  const candles = generatedCandles({
    count: 900,
    noise: 0.05,
    drift: (index) => 0.01 * Math.sin(index / 60),
  });
  const instrument = { symbol: 'ACME', name: null, assetClass: 'stock', currency: 'USD' } as const;
  for (const preset of presetSchema.options) {
    const history = historyOn(candles, { instrument, horizonDays: 30, rules: { ...DEFAULT_RULES, preset } });
    for (const { readings } of await readTrials(trialsIn(history), history, SETS_WITH_HISTORY))
      hash.update(JSON.stringify([...readings.keys()].sort()));
  }
  return hash.digest('hex').slice(0, 12);
}
