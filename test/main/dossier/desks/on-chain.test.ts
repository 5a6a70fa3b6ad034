import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { COINGECKO_PROBE } from '../../../../src/main/sources/coins/coingecko';
import { DEFILLAMA_PROBE } from '../../../../src/main/sources/coins/defillama';
import { hasTestData, testData } from '../../../support/test-data';
import { FAULTS, seatOn } from './company/seat';

const BTC = { symbol: 'BTC/USDT' };
const pairs = { binance: ['BTC/USDT', 'ETH/USDT'] };
const renamed = (symbol: string) => ({
  ...BTC,
  file: ({ instrument }) => ({ instrument: { ...instrument, symbol } }),
});

describe("a coin's supply and use", () => {
  it('comes from whole days, by id, with its credit, and carries no weight', async () => {
    const { values, sources, points, doubted } = await (await seatOn('sentiment', { pairs })).ask(BTC);
    // 11 March 2025, the last whole day, is day 435 of the stand-in's series.
    expect(values).toMatchObject({
      'supply.circulating': 19_950_000,
      'supply.issued': 95,
      tvl: 93.5e9,
      'tvl.change': expect.closeTo((100 * 3) / 90.5),
      fees: 30 * (1e6 + 420.5e4),
      'fees.change': expect.closeTo((100 * 0.3) / 4.905),
      stablecoins: 237e9,
      'stablecoins.flow': 6e9,
    });
    expect([sources['supply.max'], sources.tvl]).toEqual(['Powered by CoinGecko', 'DefiLlama']);
    const quoting = points.filter(({ facts }) => /^(stablecoins|fees|tvl)/.test(facts[0]));
    expect(quoting.map(({ contribution }) => contribution)).toEqual([0, 0]);
    expect(doubted).toEqual([]);
  });

  it('has no supply on a past date, and no later day', async () => {
    const { values, missing } = await (await seatOn('sentiment')).ask({ ...BTC, asOf: '2024-04-11' });
    expect(values.tvl).toBe(60e9);
    expect(missing.Supply).toContain('only the present');
  });

  it('takes no limit, an unverified supply and an unknown name for missing', async () => {
    const { ask } = await seatOn('sentiment');
    const ether = await ask({ symbol: 'ETH/USDT' });
    expect(Object.keys(ether.values).filter((id) => id.startsWith('supply'))).toEqual(['supply.circulating']);
    const aave = await ask(renamed('AAVE/USDT'));
    expect(aave.values).toMatchObject({ 'supply.max': 16e6, tvl: 21_500_000_000.5 });
    expect(Object.keys(aave.missing)).toEqual(expect.arrayContaining(['Circulating supply', 'Fees']));
    expect((await ask(renamed('ZZZ/USDT'))).missing.Supply).toContain('best-known coins');
  });

  it.each(FAULTS)('is missing after a %s, and the seat keeps its vote', async (fault, why) => {
    const faults = { 'api.coingecko.com': fault, 'api.llama.fi': fault, 'stablecoins.llama.fi': fault };
    const { missing, vote, confidence } = await (await seatOn('sentiment', { faults })).ask(BTC);
    for (const what of ['Supply', 'Value locked', 'Fees', 'Stablecoin flows'])
      expect(missing[what]).toContain(why);
    expect(await (await seatOn('sentiment')).ask(BTC)).toMatchObject({ vote, confidence });
  });

  it('has a probe for each service', async () => {
    const { services } = await seatOn('sentiment');
    const results = await Promise.all([COINGECKO_PROBE, DEFILLAMA_PROBE].map((probe) => probe.run(services)));
    expect(results.map(({ status }) => status)).toEqual(['works', 'works']);
  });

  it.skipIf(!hasTestData)('reads the recordings, in which a junk token ranks above Bitcoin', async () => {
    const recorded = (path: string) => readFileSync(testData('replies', path), 'utf8');
    // The one recorded history is of the older page, which has another name for the figure.
    const history = recorded('defillama/charts.json').replaceAll('totalLiquidityUSD', 'tvl');
    const rows = JSON.parse(history);
    const replies = {
      'api.coingecko.com/api/v3/coins/markets': recorded('coingecko/coins-markets.json'),
      'api.llama.fi/v2/historicalChainTvl/Bitcoin': history,
    };
    const start = new Date(rows.at(-1).date * 1000 + 1000).toISOString();
    const { values } = await (await seatOn('sentiment', { start, replies })).ask(BTC);
    expect(values).toMatchObject({ 'supply.issued': expect.closeTo(90.315, 2), tvl: rows.at(-2).tvl });
  });
});
