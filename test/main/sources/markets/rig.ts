import { onTestFinished } from 'vitest';
import { createMarkets } from '../../../../src/main/sources/markets';
import { throughMirror } from '../../../../src/main/sources/mirror';
import { openDatabase } from '../../../../src/main/store/database';
import { DAY_MS } from '../../../../src/shared/time';
import type { Timeframe } from '../../../../src/shared/timeframe';
import { manualClock } from '../../../support/manual-clock';
import { startMarketServer, type MarketServerOptions } from '../../../support/market-server';
import { tempFolder } from '../../../support/temp-folder';

/** A Wednesday, while New York is trading. */
export const NOW = '2025-03-12T15:10:00.000Z';

export const endOf = (date: string) => Date.parse(date) + DAY_MS - 1;

/** A stand-in server and an empty cache, on one manual clock. */
export async function rig(options: MarketServerOptions & { start?: string } = {}) {
  const clock = manualClock(options.start ?? NOW);
  const server = await startMarketServer({ now: clock.now, ...options });
  const database = openDatabase(tempFolder());
  onTestFinished(async () => {
    database.close();
    await server.close();
  });

  /** As a new run of the app would, on the same data folder. */
  function open({ offline = false } = {}) {
    const markets = createMarkets({ database, clock, offline, fetch: throughMirror(fetch, server.url) });
    const load = (symbol: string, more: { exchange?: string; timeframe?: Timeframe; asOfMs?: number } = {}) =>
      markets.history({ symbol, timeframe: '1d', asOfMs: clock.now(), ...more });
    return { markets, load };
  }

  /** The requests since the last call. */
  const drain = () => server.requests.splice(0);
  return { clock, server, database, open, drain, ...open() };
}

export const refusalOf = (answer: Promise<unknown>) =>
  answer.then(
    () => ({ kind: 'answered', message: '' }),
    ({ kind, message }) => ({ kind, message }),
  );

export const stepsOf = (candles) => [
  ...new Set(candles.slice(1).map((bar, index) => bar.time - candles[index].time)),
];
