import { expect, it } from 'vitest';
import { runLedger } from '../src/main/features/ledger/ledger';
import { performanceOf } from '../src/main/features/ledger/performance/performance';
import { DEFAULT_COSTS } from '../src/shared/record/costs';
import { generatedCandles, seededRandom } from '../test/support/generated-candles';
import { report } from './report';

const [SLEEVES, BARS] = [40, 5000];

function cpuSeconds(work) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, seconds: (user + system) / 1e6 };
}

it('trades and reports on 200,000 bars, each with a verdict', () => {
  const requests = Array.from({ length: SLEEVES }, (_, seed) => {
    const [candles, random] = [
      generatedCandles({ count: BARS, seed, start: '2005-01-01' }),
      seededRandom(seed),
    ];
    const verdicts = candles.map(({ closedAt, close }) => ({
      time: closedAt,
      action: ['BUY', 'HOLD', 'SELL'][Math.floor(random() * 3)],
      position: Math.ceil(random() * 100),
      stop: close * 0.95,
      target: close * 1.1,
      regime: 'sideways',
    }));
    return { candles, verdicts, costs: DEFAULT_COSTS, cash: '25000', allowShorts: false };
  });
  const traded = cpuSeconds(() => requests.map(runLedger));
  const reported = cpuSeconds(() => performanceOf(traded.result));
  expect(reported.result.trades.count).toBeGreaterThan(10_000);
  report('The ledger on 200,000 bars', [
    { what: 'fills', value: traded.result.flatMap(({ fills }) => fills).length },
    { what: 'trading, CPU seconds', value: traded.seconds, atMost: 4 },
    { what: 'the report, CPU seconds', value: reported.seconds, atMost: 2 },
  ]);
});
