import { DAY_MS } from '../../../../../src/shared/time';
import { seededRandom } from '../../../../support/generated-candles';
import { startMarketServer } from '../../../../support/market-server';
import { testCore } from '../../../../support/test-core';

const STOCKS = [
  ['NVDA', 'NVIDIA Corporation'],
  ['AAPL', 'Apple Inc.'],
  ['AMD', 'Advanced Micro Devices, Inc.'],
  ['HP', 'Helmerich & Payne, Inc.'],
];
/** The stand-ins take any contact and any key. */
const ENV = { ROSTRUM_SEC_CONTACT: 'tests@example.com', X_BEARER_TOKEN: 'test', FINNHUB_API_KEY: 'test' };

/** A war room's dossier as the real desks gather it from the stand-ins. Call it inside a test. */
export async function warRoomDossier(request, world) {
  const server = await startMarketServer(world);
  try {
    const { debates } = testCore({ mirror: server.url, now: world.now, env: ENV });
    return (await debates.research({ ...request, format: 'war-room' }, { maySpend: true })).dossier;
  } finally {
    await server.close();
  }
}

/** The seed picks the company, its accounts and the date, and so the prices and the economy. */
export function deskDossier(seed: number) {
  const [symbol, name] = STOCKS[(seed - 1) % STOCKS.length];
  const random = seededRandom(seed + 700);
  const between = (lowest, highest) => lowest + random() * (highest - lowest);
  const company = {
    growth: between(-0.15, 0.6),
    margin: between(0.04, 0.4),
    shortOfFloat: between(0.005, 0.25),
    putCall: between(0.4, 1.6),
  };
  const now = new Date(Date.parse('2026-03-18T22:00:00Z') - (seed - 1) * 49 * DAY_MS).toISOString();
  return warRoomDossier({ symbol }, { now, stocks: { [symbol]: { name, company } } });
}
