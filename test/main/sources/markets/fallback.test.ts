import { describe, expect, it } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../../../src/shared/time';
import { generatedCandles } from '../../../support/generated-candles';
import { HOSTS } from '../../../support/market-server';
import { NOW, refusalOf, rig } from './rig';

describe('an exchange that fails', () => {
  it.each([
    ['geo-block', 'refuses requests from this location'],
    ['500', 'is failing (HTTP 500)'],
    ['throttle', 'is limiting requests'],
    ['malformed', 'sent a reply that Rostrum cannot read'],
  ] as const)('with %s gives way to the next, with a note', async (fault, reason) => {
    const { load } = await rig({ faults: { [HOSTS.binance]: fault, [HOSTS.kraken]: 'throttle' } });
    const { origin, instrument, notes } = await load('BTC/USDT');
    expect([origin.exchange, instrument.currency]).toEqual(['coinbase', 'USDT']);
    expect(notes).toEqual([
      `Binance ${reason} and Kraken is limiting requests, so these prices are from Coinbase.`,
    ]);
  });

  it('by hanging is left at the deadline', async () => {
    const { load, clock, server } = await rig({ faults: { [HOSTS.binance]: 'hang', [HOSTS.kraken]: '500' } });
    const answer = load('BTC/USDT');
    await expect.poll(() => server.requests).toHaveLength(1);
    clock.advance(MINUTE_MS);
    expect((await answer).notes[0]).toMatch(/^Binance did not answer in time/);
  });

  it('lends none of its cached bars to the next one', async () => {
    const { load, clock, server } = await rig();
    const fromBinance = await load('BTC/USDT');
    clock.advance(2 * DAY_MS);
    server.setFault(HOSTS.binance, 'geo-block');
    const { origin, candles } = await load('BTC/USDT', { exchange: 'binance' });
    const binanceCloses = new Map(fromBinance.candles.map(({ time, close }) => [time, close]));
    expect(origin).toMatchObject({ exchange: 'kraken', cachedAt: null });
    expect(candles.filter(({ time, close }) => binanceCloses.get(time) === close)).toEqual([]);
  });

  it('is never replaced by another quote currency', async () => {
    const pairs = { kraken: ['BTC/USD'], coinbase: ['BTC/USD'] };
    const { load } = await rig({ pairs, faults: { [HOSTS.binance]: 'geo-block' } });
    expect(await refusalOf(load('BTC/USDT'))).toEqual({
      kind: 'unavailable',
      message:
        'No prices for BTC/USDT: Binance refuses requests from this location, Kraken does not list BTC/USDT, and Coinbase does not list BTC/USDT; try again later, choose another exchange or use a price file.',
    });
  });

  it('is answered from the cache when all are down, and asked again once mended', async () => {
    const { load, clock, server } = await rig();
    const { candles } = await load('BTC/USDT');
    clock.advance(2 * DAY_MS);
    server.setFault('*', '500');
    expect(await load('BTC/USDT')).toMatchObject({
      candles: candles.slice(2),
      origin: { exchange: 'binance', cachedAt: NOW },
      notes: ['Binance is failing (HTTP 500), so these prices are from the cache of Binance.'],
    });
    server.setFault('*', null);
    expect((await load('BTC/USDT')).origin.cachedAt).toBeNull();
  });

  it('is unavailable when nothing listens and nothing is cached', async () => {
    const { load, server } = await rig();
    await server.close();
    expect(await refusalOf(load('BTC/KRW'))).toEqual({
      kind: 'unavailable',
      message:
        'No prices for BTC/KRW: Upbit could not be reached; try again later, choose another exchange or use a price file.',
    });
  });

  it('by throttling is left alone for as long as it asks', async () => {
    const { load, server, clock, drain } = await rig({ faults: { [HOSTS.upbit]: 'throttle' } });
    await refusalOf(load('BTC/KRW'));
    server.setFault(HOSTS.upbit, null);
    drain();
    expect((await refusalOf(load('BTC/KRW'))).message).toContain('Upbit is limiting requests');
    expect(drain()).toEqual([]);
    clock.advance(30_000);
    expect((await load('BTC/KRW')).candles).toHaveLength(1000);
  });

  it('has its stand-in remembered offline', async () => {
    const { load, open } = await rig({ faults: { [HOSTS.binance]: 'geo-block', [HOSTS.kraken]: '500' } });
    const { candles } = await load('BTC/USDT', { exchange: 'binance' });
    expect(await open({ offline: true }).load('BTC/USDT', { exchange: 'binance' })).toMatchObject({
      candles,
      notes: ['Nothing from Binance is cached, so these prices are from the cache of Coinbase.'],
    });
  });

  it('to trade a pair any more says where its bars stop', async () => {
    const candles = { 'OLD/USDT': generatedCandles({ count: 100, start: '2024-01-01' }) };
    const { load } = await rig({ candles });
    expect((await load('OLD/USDT', { exchange: 'binance' })).notes).toEqual([
      'Binance has no bars after 2024-04-09.',
    ]);
  });
});

describe('naming an exchange', () => {
  it('works for any that ccxt has, offline too', async () => {
    const { load, open } = await rig();
    const { origin, candles } = await load('ETH/USDT', { exchange: 'BinanceUS' });
    expect([origin.label, origin.exchange, candles.length]).toEqual(['Binance US', 'binanceus', 1000]);
    expect((await open({ offline: true }).load('ETH/USDT', { exchange: 'binanceus' })).candles).toEqual(
      candles,
    );
  });

  it.each([false, true])('refuses an unknown one (offline: %s)', async (offline) => {
    const { open, drain } = await rig();
    expect(await refusalOf(open({ offline }).load('BTC/USDT', { exchange: 'constructor' }))).toEqual({
      kind: 'bad-input',
      message: expect.stringMatching(
        /^No exchange called "constructor" .*; choose one such as binance, kraken/,
      ),
    });
    expect(drain()).toEqual([]);
  });

  it('refuses a pair that it does not list, though another does', async () => {
    expect(await refusalOf((await rig()).load('BTC/USD', { exchange: 'binance' }))).toEqual({
      kind: 'bad-input',
      message: 'BTC/USD is not listed on Binance; check the spelling, or choose an exchange that lists it.',
    });
  });

  it('lists those with candles, and remembers them offline', async () => {
    const { markets, open } = await rig();
    const offline = open({ offline: true }).markets;
    expect((await offline.exchanges())[0]).toEqual({ id: 'binance', name: 'Binance' });
    const all = await markets.exchanges();
    expect(all).toContainEqual({ id: 'bitstamp', name: 'Bitstamp' });
    expect(all.map(({ id }) => id)).not.toContain('bitflyer');
    expect(await offline.exchanges()).toEqual(all);
  });
});
