import { expect, it, vi } from 'vitest';
import { rig } from './rig';

const loaded = vi.hoisted((): string[] => []);
vi.mock('ccxt', (original) => (loaded.push('ccxt'), original()));
vi.mock('yahoo-finance2', (original) => (loaded.push('yahoo-finance2'), original()));

it('loads each library only when it has a request to make', async () => {
  const { open, load, clock } = await rig();
  const offline = open({ offline: true });
  const instrument = { symbol: 'ETH/USDT', name: null, assetClass: 'crypto', currency: 'USDT' } as const;
  await Promise.allSettled([
    offline.load('BTC/USDT', { exchange: 'bitstamp' }),
    offline.load('BTC/USDT'),
    offline.load('AAPL'),
    offline.markets.search('a'),
    offline.markets.context(instrument, 'binance', clock.now()),
    offline.markets.quote(instrument, 'binance'),
    offline.markets.exchanges(),
  ]);
  expect(loaded).toEqual([]);
  await load('AAPL');
  expect(loaded).toEqual(['yahoo-finance2']);
  await load('BTC/USDT');
  expect(loaded).toEqual(['yahoo-finance2', 'ccxt']);
});
