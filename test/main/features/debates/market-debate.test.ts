import { describe, expect, it, onTestFinished } from 'vitest';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { HOSTS, startMarketServer } from '../../../support/market-server';
import { startPanel } from '../../../support/scripted-panel';
import { asFile, debateToEnd, testCore } from '../../../support/test-core';

const NOW = '2025-03-05T10:30:00Z';

async function online(options = {}) {
  const server = await startMarketServer({ now: NOW, ...options });
  onTestFinished(server.close);
  return { server, core: testCore({ mirror: server.url, now: NOW }) };
}

const valueOf = ({ dossier }, id) => dossier.facts.find((fact) => fact.id === id)?.value;
const argued = ({ rounds, jury, verdict }) => ({ rounds, jury, verdict });

describe('through ccxt', () => {
  it.each([
    ['binance', 'BTC/USDT'],
    ['kraken', 'BTC/USD'],
    ['upbit', 'BTC/KRW'],
  ])('%s gives the same price facts as a file of its candles', async (exchange, symbol) => {
    const candles = generatedCandles({ count: 600, start: '2023-06-01', drift: 0.002 });
    const { core } = await online({ candles: { [symbol]: candles } });
    const request = { symbol, asOf: '2024-11-12' };
    const live = await debateToEnd(core, { ...request, exchange });
    const filed = await debateToEnd(testCore(), { ...request, file: asFile('p.csv', toCsv(candles)) });
    expect(live).toMatchObject({
      status: 'done',
      dossier: { origin: { exchange }, bars: filed.dossier.bars },
    });
    for (const { id, value } of filed.dossier.facts) expect([id, valueOf(live, id)]).toEqual([id, value]);
  });

  it('debates BTC/KRW on 4h bars, with days for the changes and the regime', async () => {
    const { core } = await online();
    const session = await debateToEnd(core, { symbol: 'BTC/KRW', timeframe: '4h' });
    const { bars, facts, regime, instrument } = session.dossier;
    expect([session.status, instrument.currency, bars.last]).toEqual(['done', 'KRW', '2025-03-05T04:00:00Z']);
    const sourceOf = (id) => facts.find((fact) => fact.id === id).source;
    expect([sourceOf('rsi.14'), sourceOf('var.1d')]).toEqual(['Upbit, 4h bars', 'Upbit, 1d bars']);
    expect(regime).not.toBeNull();
    expect(core.sessions.lastMarket('BTC/KRW')).toEqual({ exchange: 'upbit', timeframe: '4h' });
  });

  it('adds funding, open interest, Fear & Greed and the correlation with BTC', async () => {
    const { core } = await online();
    const { dossier } = await core.debates.research({ symbol: 'ETH/USDT' });
    expect(dossier.facts.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['funding.rate', 'open_interest', 'fear_greed', 'correlation.30d']),
    );
    expect(dossier.facts.filter(({ knownAt }) => knownAt > dossier.asOf)).toEqual([]);
  });

  it('goes to the next exchange on a geo-block, and says so', async () => {
    const { core } = await online({ faults: { [HOSTS.binance]: 'geo-block' } });
    const { dossier } = await debateToEnd(core, { symbol: 'BTC/USDT' });
    expect([dossier.origin.exchange, dossier.notes.join()]).toEqual([
      'kraken',
      expect.stringContaining('Binance'),
    ]);
  });
});

it('stores nothing and asks no model when the prices fail', async () => {
  const [{ core }, model] = [await online({ faults: { '*': '500' } }), await startPanel()];
  await expect(debateToEnd(core, { symbol: 'BTC/USDT', ...model.seated })).rejects.toMatchObject({
    kind: 'unavailable',
  });
  expect([core.sessions.list(), model.requests]).toEqual([[], []]);
});

it('reopens a debate a week later with no network, and vetoes a new one on the old prices', async () => {
  const { core } = await online();
  const first = await debateToEnd(core, { symbol: 'BTC/USDT' });
  const later = testCore({ home: core.host.home, now: '2025-03-12T10:30:00Z' });
  expect(later.sessions.read(first.id)).toEqual(first);
  expect(later.sessions.chart(first.id).lines['rsi.14'].at(-1)).toBe(valueOf(first, 'rsi.14'));

  const { dossier, verdict } = await debateToEnd(later, { symbol: 'BTC/USDT' });
  expect(dossier.origin.cachedAt).toBe('2025-03-05T10:30:00.000Z');
  expect(verdict.headline).toMatch(/vetoed: the last bar closed 7 days before/);
});

describe.each(['bull-bear', 'war-room'])('%s on a file', (format) => {
  const candles = generatedCandles({ count: 500, seed: 4 });
  const on = (rows) => ({
    symbol: 'BTC/USDT',
    format,
    asOf: '2024-02-04',
    file: asFile('p.csv', toCsv(rows)),
  });
  const past = candles.slice(0, 400);

  it('does not change with anything after the as-of time', async () => {
    const crashed = candles
      .slice(400)
      .map((bar) => ({ ...bar, open: 3, high: 4, low: 1, close: 2, volume: 0 }));
    const [whole, cut, changed] = await Promise.all(
      [candles, past, [...past, ...crashed]].map((rows) => debateToEnd(testCore(), on(rows))),
    );
    expect(whole.dossier.bars).toMatchObject({ count: 400, last: '2024-02-04' });
    for (const other of [cut, changed]) expect({ ...other, id: whole.id }).toEqual(whole);
  });

  it('comes out the same when several run at once', async () => {
    const core = testCore();
    const sessions = await Promise.all([1, 2, 3].map(() => debateToEnd(core, on(past))));
    expect(new Set(sessions.map(({ id }) => id)).size).toBe(3);
    expect(sessions.map(argued)).toEqual(Array(3).fill(argued(sessions[0])));
  });
});

it('lists what weekly bars cannot give as missing, never as zero', async () => {
  const file = asFile(
    'p.csv',
    toCsv(generatedCandles({ count: 120, start: '2021-01-04', timeframe: '1w' as never })),
  );
  const session = await debateToEnd(testCore(), { symbol: 'BTC/USDT', file });
  expect([
    session.status,
    session.dossier.regime,
    valueOf(session, 'var.1d'),
    valueOf(session, 'change.7d'),
  ]).toEqual(['done', null, undefined, undefined]);
  expect(session.dossier.missing).toContainEqual({
    what: expect.stringContaining('VaR'),
    why: expect.stringContaining('daily bars'),
  });
});
