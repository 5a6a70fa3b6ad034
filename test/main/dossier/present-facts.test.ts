import { describe, expect, it, onTestFinished } from 'vitest';
import { expiryFor, impliedMove } from '../../../src/main/analysis/implied-move';
import { indexFacts } from '../../../src/shared/dossier/dossier';
import { DAY_MS, MINUTE_MS, isoTime } from '../../../src/shared/time';
import { companyRecordings } from '../../support/company-recordings';
import { generatedCandles } from '../../support/generated-candles';
import { HOSTS, startMarketServer } from '../../support/market-server';
import { tempFolder } from '../../support/temp-folder';
import { debateToEnd, testCore, untilEnded } from '../../support/test-core';
import { hasTestData } from '../../support/test-data';

/** A Tuesday, at 11:00 in New York and 16:00 in London. The stand-in's companies report on 5 May. */
const OPEN = '2025-04-22T15:00:00.000Z';

/** Daily bars that end at 200 on the day before. */
function barsTo200() {
  const bars = generatedCandles({ start: '2024-01-01', weekdaysOnly: true }).filter(
    ({ time }) => time < Date.parse('2025-04-22'),
  );
  const factor = 200 / bars.at(-1).close;
  return bars.map(({ open, high, low, close, ...bar }) => ({
    ...bar,
    open: open * factor,
    high: high * factor,
    low: low * factor,
    close: close * factor,
  }));
}

const quoting = (lastPrice: number, stock = {}, symbol = 'NVDA') => ({
  candles: { [symbol]: barsTo200() },
  stocks: { [symbol]: { name: 'A company', lastPrice, ...stock } },
});

async function rig(world = {}, start = OPEN) {
  const time = { ms: Date.parse(start) };
  const now = () => time.ms;
  const server = await startMarketServer({ ...world, now });
  onTestFinished(() => server.close());
  const home = tempFolder();
  const core = testCore({ mirror: server.url, now, home });
  async function gather(request = {}, on = core) {
    const { dossier } = await on.debates.research({ symbol: 'NVDA', format: 'bull-bear', ...request });
    const missing = Object.fromEntries(dossier.missing.map(({ what, why }) => [what, why]));
    return { dossier, facts: indexFacts(dossier.facts), missing };
  }
  const asked = (part: string) => server.requests.filter(({ path }) => path.includes(part));
  return { core, server, time, gather, asked, offline: () => testCore({ now, home }) };
}

describe('the live price', () => {
  it("comes with a stock's bars, after their facts, and starts the forecast", async () => {
    const { gather, asked } = await rig(quoting(206));
    const { dossier, facts } = await gather();
    expect(facts.get('price.live')).toMatchObject({
      value: 206,
      source: 'Yahoo Finance, last trade',
      knownAt: OPEN,
    });
    expect(facts.get('price.live.move').value).toBeCloseTo(3, 9);
    expect(dossier.facts[0]).toMatchObject({ id: 'price.close', value: 200 });
    expect(dossier.forecast.price).toBe(206);
    expect(dossier.analystNote[1]).toBe('It has traded since: 206.00 at 15:00 UTC, +3.0% from that close.');
    expect(asked('/chart/NVDA')).toHaveLength(1);
  });

  it("follows a coin's exchange while its closed bars stay cached", async () => {
    const { core, gather, time } = await rig();
    const first = await gather({ symbol: 'ETH/USDT' });
    time.ms += 30 * MINUTE_MS;
    const { dossier, facts } = await gather({ symbol: 'ETH/USDT' });
    const { price } = await core.markets.quote(dossier.instrument, 'binance');
    expect(facts.get('price.live')).toMatchObject({ value: price, knownAt: isoTime(time.ms) });
    expect(first.facts.get('price.live').value).not.toBe(price);
  });

  it('is never later than the as-of time, though it is fetched after the debate was asked for', async () => {
    const time = { ms: Date.parse(OPEN) };
    const server = await startMarketServer({ now: () => (time.ms += 1000) + 500 });
    onTestFinished(() => server.close());
    const core = testCore({ mirror: server.url, now: () => time.ms });
    const { dossier } = await core.debates.research({ symbol: 'BTC/USDT' });
    expect(dossier.asOf > OPEN).toBe(true);
    expect(indexFacts(dossier.facts).get('price.live').knownAt <= dossier.asOf).toBe(true);
  });

  it.each(['1d', '1h'])(
    'is not the closing auction of a market that is shut, on %s bars',
    async (timeframe) => {
      const { gather } = await rig(
        { stocks: { NVDA: { name: 'A company', lastPrice: 201 } } },
        '2025-04-22T22:00Z',
      );
      const { facts, missing } = await gather({ timeframe });
      expect([facts.get('price.live'), missing['Live price']]).toEqual([undefined, undefined]);
    },
  );

  it('is left out for a date, offline, and when the prices are from the cache', async () => {
    const { gather, offline, server, time } = await rig(quoting(206));
    await gather();
    const others = [await gather({ asOf: '2025-04-22' }), await gather({}, offline())];
    server.setFault(HOSTS.yahoo, 'block');
    time.ms += 1.5 * MINUTE_MS;
    const cached = await gather();
    expect([...others, cached].map(({ dossier }) => dossier.forecast.price)).toEqual([200, 200, 200]);
    expect(cached.missing['Live price']).toBe('Yahoo Finance could not be reached.');
  });

  it('is not used by the textbook rules, which still get the implied move', async () => {
    const { dossier, facts, missing } = await (await rig(quoting(206))).gather({ rules: 'textbook' });
    expect(dossier.forecast.price).toBe(200);
    expect(missing['Live price']).toMatch(/closed bars only/);
    expect(facts.has('options.implied_move')).toBe(true);
  });

  it('is in pence when the bars are', async () => {
    const london = { currency: 'GBp', zone: 'Europe/London', hours: [8, 16.5] };
    const { gather } = await rig(quoting(2.06, london, 'OCDO.L'));
    expect((await gather({ symbol: 'OCDO.L' })).facts.get('price.live')).toMatchObject({
      value: 206,
      unit: 'GBp',
    });
  });

  it('is left out on the day of a split', async () => {
    const { gather } = await rig(quoting(206, { splits: [{ date: '2025-04-22', ratio: 1.25 }] }));
    expect((await gather()).missing['Live price']).toMatch(/have split since the last close/);
  });

  it.each([100, 2060])('is not believed at %d, and the verdict says so', async (price) => {
    const { core } = await rig(quoting(price));
    const { dossier, verdict } = await debateToEnd(core, { symbol: 'NVDA', format: 'bull-bear' });
    expect(dossier.forecast.price).toBe(200);
    expect(verdict.warnings).toContainEqual(expect.stringMatching(/too far from the last close of 200.00/));
  });

  it('gives way to the price of a what-if, which moves the strength too', async () => {
    const { core } = await rig(quoting(206));
    const original = await debateToEnd(core, { symbol: 'NVDA' });
    const { whatIfs } = core.followUps;
    const { dossier } = await untilEnded(
      core,
      whatIfs.start(await whatIfs.prepare({ id: original.id, move: -10 })),
    );
    const [before, after] = [indexFacts(original.dossier.facts), indexFacts(dossier.facts)];
    expect([...after.keys()].filter((id) => id.startsWith('price.'))).toEqual(['price.close']);
    expect(dossier.forecast.price).toBe(180);
    const lost = (100 + before.get('change.30d').value) / 10;
    expect(after.get('strength.30d').value).toBeCloseTo(before.get('strength.30d').value - lost, 6);
    await expect(whatIfs.prepare({ id: original.id, facts: { 'price.live': 190 } })).rejects.toThrow(
      /can't be changed/,
    );
  });
});

describe('the earnings date and the implied move', () => {
  it.each(['bull-bear', 'war-room'])(
    'reach a verdict of %s, with one request for each document',
    async (format) => {
      const { core, asked } = await rig(quoting(206));
      const { dossier, verdict } = await debateToEnd(core, { symbol: 'NVDA', format });
      const facts = indexFacts(dossier.facts);
      expect(facts.get('earnings.days').value).toBe(13);
      expect(dossier.forecast.earningsMove).toBeGreaterThan(0);
      expect(verdict.warnings.filter((text) => text.startsWith('Earnings'))).toEqual([
        'Earnings are due on 2025-05-05, within the horizon; the price can jump past a stop.',
      ]);
      // Calls at 38% and puts at 42%, over 30 days of 365.
      expect(facts.get('options.implied_move')).toMatchObject({
        value: expect.closeTo(11.468, 3),
        label: 'Implied move over the horizon (options expiring 2025-05-23)',
      });
      expect(asked('/options/NVDA')).toHaveLength(2);
      expect(
        asked('/quoteSummary/NVDA').filter(({ query }) => /calendarEvents/.test(query.modules)),
      ).toHaveLength(1);
    },
  );

  it('lends the date to the Analyst, and warns of none beyond the horizon', async () => {
    const { gather, asked } = await rig(quoting(206));
    const { dossier } = await gather({ format: 'war-room', horizonDays: 4 });
    expect(dossier.desks.analyst.facts).toContain('earnings.days');
    expect(dossier.cautions).toBeUndefined();
    expect(asked('/options/NVDA')).toHaveLength(1);
  });

  it('asks for neither on a past date, and misses no earnings of a fund', async () => {
    const { gather, asked } = await rig({ stocks: { SPY: { name: 'A fund', type: 'ETF' } } });
    expect((await gather({ asOf: '2025-03-03' })).missing['Next earnings date']).toMatch(/only the present/);
    expect(asked('/options/')).toEqual([]);
    expect((await gather({ symbol: 'SPY' })).missing).not.toHaveProperty(['Next earnings date']);
  });

  it('gives no move outside market hours', async () => {
    const { missing } = await (await rig({}, '2025-04-22T09:00Z')).gather();
    expect(missing['Implied move over the horizon']).toMatch(/no usable bids/);
  });

  it.runIf(hasTestData)(
    "reads Apple's recorded date, and no move from its chain before the open",
    async () => {
      const { services, now } = companyRecordings('AAPL');
      const { facts, missing } = await (
        await rig({ services }, now)
      ).gather({ symbol: 'AAPL', horizonDays: 4 });
      expect(facts.get('earnings.days').value).toBe(65);
      expect(missing['Implied move over the horizon']).toMatch(/no usable bids/);
    },
  );

  it.each([
    [30, [3, 24, 31, 59], 31],
    [7, [0, 14], 14],
    [2, [0, 25], null],
    [365, [3, 150], null],
  ])('for %d days picks among expiries %j', (horizonDays, days, picked) => {
    const expiry = expiryFor(
      days.map((day) => day * DAY_MS),
      DAY_MS / 2,
      horizonDays,
    );
    expect(expiry).toBe(picked && picked * DAY_MS);
  });

  it.each([
    ['a zero bid', { bid: 0 }],
    ['a wide spread', { ask: 9 }],
    ['a tiny volatility', { volatility: 0.00001 }],
    ['a volatility far from the calls', { volatility: 0.9 }],
    ['a strike far from the price', { strike: 80 }],
  ])('gives no move when the put has %s', (_, fault) => {
    const call = { side: 'call', strike: 100, bid: 4, ask: 4.2, volatility: 0.3 };
    expect(impliedMove([call, { ...call, side: 'put' }], 101, 365)).toBeCloseTo(30, 9);
    expect(impliedMove([call, { ...call, side: 'put', ...fault }], 101, 365)).toBeNull();
  });
});
