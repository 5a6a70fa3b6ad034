import { describe, expect, it, onTestFinished } from 'vitest';
import { DAY_MS } from '../../../../src/shared/time';
import { generatedCandles } from '../../../support/generated-candles';
import { startMarketServer } from '../../../support/market-server';
import { tempFolder } from '../../../support/temp-folder';
import { debateToEnd, testCore } from '../../../support/test-core';
import { endOf, rig } from '../../sources/markets/rig';

const days = generatedCandles({ start: '2024-06-03', count: 260, price: 200, weekdaysOnly: true });
const on = (date: string) => days.find(({ time }) => time === Date.parse(date));
const XYZ = {
  candles: { XYZ: days },
  stocks: {
    XYZ: {
      name: 'Xyz',
      splits: [{ date: '2025-02-20', ratio: 4 }],
      dividends: [{ date: '2025-02-11', amount: 5 }],
    },
  },
};
const PAID_OUT = 1 - 5 / on('2025-02-10').close;

describe('a span of prices', () => {
  const request = {
    symbol: 'XYZ',
    timeframe: '1d' as const,
    fromMs: Date.parse('2025-02-03'),
    toMs: endOf('2025-02-14'),
  };

  it.each(['AAPL', 'BTC/USDT'])('of %s is as long as asked, and ends as a debate sees it', async (symbol) => {
    const { markets, load, clock } = await rig();
    const { candles } = await markets.span({
      symbol,
      timeframe: '1d',
      fromMs: Date.parse('2020-03-02'),
      toMs: clock.now(),
    });
    expect(candles[0].time).toBe(Date.parse('2020-03-02'));
    expect(candles.slice(-1000)).toMatchObject((await load(symbol)).candles);
  });

  it('gives the bars as they were quoted, and with dividends reinvested', async () => {
    const { candles, adjusted } = await (await rig(XYZ)).markets.span(request);
    expect(candles[0].open).toBeCloseTo(on('2025-02-03').open, 3);
    expect(candles[0].openedAt).toBe(Date.parse('2025-02-03T14:30Z'));
    expect(adjusted[5].close / candles[5].close).toBeCloseTo(PAID_OUT, 5);
    expect(adjusted[6]).toEqual(candles[6]);
  });

  it('does not pass a cache without dividends as adjusted', async () => {
    const { markets, open, database } = await rig(XYZ);
    await markets.span(request);
    database.exec(
      "UPDATE market_documents SET json = json_remove(json, '$.dividends') WHERE key LIKE 'yahoo:chart:%'",
    );
    expect((await open({ offline: true }).markets.span(request)).adjusted).toEqual({
      missing: expect.stringContaining('dividends'),
    });
    expect((await markets.span(request)).adjusted).toHaveLength(10);
  });
});

describe('a forward call on a market', () => {
  async function debated(symbol: string) {
    const clock = { now: Date.parse('2025-02-03T13:00Z') };
    const server = await startMarketServer({ now: () => clock.now, ...XYZ });
    onTestFinished(() => server.close());
    const options = { home: tempFolder(), now: () => clock.now };
    const core = testCore({ ...options, mirror: server.url });
    const { id } = await debateToEnd(core, { symbol, format: 'bull-bear' });
    clock.now += 40 * DAY_MS;
    return { core, id, offline: testCore(options) };
  }

  it("enters at that morning's open, and is scored across a dividend and a split once it is online", async () => {
    const { core, id, offline } = await debated('XYZ');
    expect(await offline.record.catchUp()).toBe(0);
    expect(offline.record.view().calls[0].problem).toContain('do not yet run past 2025-03-05');
    expect(await core.record.catchUp()).toBe(1);
    const [{ record, outcome }] = core.record.view().calls;
    const [entry, exit] = [on('2025-02-03').open, on('2025-03-04').close];
    expect(record).toBe('forward');
    expect(outcome.entry).toBeCloseTo(entry, 3);
    expect(outcome.change).toBeCloseTo(exit / entry / PAID_OUT - 1, 5);
    expect(await offline.record.pricesAfter(id)).toMatchObject({ source: 'Yahoo Finance' });
  });

  it('is scored in the background while the app is open', async () => {
    const { core } = await debated('BTC/USDT');
    core.record.start();
    await expect
      .poll(() => core.record.view().calls[0]?.outcome?.entryAtMs, { timeout: 20_000 })
      .toBe(Date.parse('2025-02-04'));
  });
});
