import { expect, it, onTestFinished } from 'vitest';
import { startMarketServer } from '../test/support/market-server';
import { testCore } from '../test/support/test-core';
import { depthOf, report, timed } from './report';

const DELAY_MS = 200;
const RUNS = 5;

it("a war room's dossier", async () => {
  const server = await startMarketServer({ delayMs: DELAY_MS });
  onTestFinished(server.close);
  const freshCore = () =>
    testCore({ mirror: server.url, env: { ROSTRUM_SEC_CONTACT: 'trader@example.com' } });
  // Loads the client libraries, which a running app has done before.
  await freshCore().debates.research({ symbol: 'AAPL' });

  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const core = freshCore();
    server.requests.length = 0;
    const cold = await timed(() => core.debates.research({ symbol: 'NVDA' }));
    const requests = server.requests.splice(0);
    const warm = await timed(() => core.debates.research({ symbol: 'NVDA' }));
    runs.push({ cold, requests, warm, warmRequests: server.requests.length });
  }
  const { cold, requests, warm, warmRequests } = runs.sort((a, b) => a.cold.ms - b.cold.ms)[(RUNS - 1) / 2];
  expect(Object.values(cold.result.dossier.desks).filter(({ abstains }) => abstains)).toEqual([]);

  const chain = depthOf(
    requests.map(({ arrivedAt }) => arrivedAt),
    DELAY_MS,
  );
  report("A war room's dossier, 200 ms a request, the median of five", [
    { what: 'Cold: requests', value: requests.length },
    { what: 'Cold: requests in a row', value: chain },
    { what: 'Cold: milliseconds', value: Math.round(cold.ms) },
    {
      what: 'Cold: wall time / (requests in a row x delay)',
      value: cold.ms / (chain * DELAY_MS),
      atMost: 1.3,
    },
    { what: 'Warm: requests', value: warmRequests, atMost: 0 },
    { what: 'Warm: milliseconds', value: Math.round(warm.ms) },
  ]);
});
