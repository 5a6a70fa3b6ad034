import { parse } from 'csv-parse/sync';
import { describe, expect, it, onTestFinished } from 'vitest';
import { OPTIONAL_SEATS, panelSetupSchema } from '../../../../src/shared/harvest/seats';
import { isVote, sells } from '../../../../src/shared/harvest/statement';
import { inWindow, messageFor } from '../../../../src/shared/message';
import { profileFromFlag } from '../../../../src/shared/portfolio/tax-profile';
import { THREE_LOSERS, harvestToEnd, manyLosers, onList, position } from '../../../support/harvest';
import { HOSTS, startMarketServer } from '../../../support/market-server';
import { NEWS_SERVICES } from '../../../support/market-server/news';
import { asFile, testCore } from '../../../support/test-core';

const now = '2026-12-01T15:00:00Z';
const everySeat = panelSetupSchema.parse({
  seats: OPTIONAL_SEATS,
  esgScores: [{ symbol: 'S1X', score: 22 }],
  excluded: ['S2X'],
  roles: [
    { name: 'Patience', mandate: 'Wait.', rule: { fact: 'loss.percent', harvestWhen: 'above', value: 40 } },
  ],
});

const votesOf = (session) => session.rounds.flatMap(({ statements }) => statements.filter(isVote));
const markedIn = (session) =>
  [
    ...votesOf(session).flatMap(({ points, replies }) => [...points, ...replies]),
    ...session.rounds.flatMap(({ review }) => review.guidance),
  ].filter(({ check }) => check === 'contradicted' || check === 'unsupported');
const decisionsOf = ({ rulings }) =>
  Object.fromEntries(rulings.map(({ symbol, decision }) => [symbol, decision]));

describe('rule agents', () => {
  it('debate a bare list offline, and the seat with no data abstains', async () => {
    const session = await harvestToEnd(testCore({ now }), onList(THREE_LOSERS));
    expect(session.outcome.plan.taxSaved).toBe('51750.00');
    expect(decisionsOf(session.outcome)).toMatchObject({ ALDER: 'PRIORITY_HARVEST', BIRCH: 'HARVEST' });
    const market = session.rounds[0].statements.filter(({ agent }) => agent === 'MarketStrategist');
    expect(market.map(({ status }) => status)).toEqual(['abstained', 'abstained', 'abstained']);

    // All agree on the two deep losses, which leave the debate; on the third, growth is talked round.
    expect(session.rounds[1].count.positions.map(({ symbol }) => symbol)).toEqual(['BIRCH']);
    const growth = votesOf(session).filter(
      ({ agent, symbol }) => agent === 'GrowthOptimizer' && symbol === 'BIRCH',
    );
    expect([sells(growth[0]), sells(growth.at(-1))]).toEqual([false, true]);
    expect(growth.at(-1).replies[0].text).toMatch(/^You persuade me/);
    expect(session.outcome.ending).toBe('consensus_reached');
  });

  it.each(['flat:30', 'us', 'in', 'uk'])('quote no figure that fails the check, under %s', async (tax) => {
    const request = onList([...manyLosers(20), position('SOON', 5, 90, 61.37, { holding_days: 350 })], tax);
    const profile = { ...request.profile, tradingCost: { perOrder: '40', percent: '0.1' } };
    const session = await harvestToEnd(testCore({ now }), { ...request, profile, setup: everySeat });
    expect(new Set(votesOf(session).map(({ agent }) => agent)).size).toBe(7);
    expect(markedIn(session)).toEqual([]);
  });

  it('keep the parts of the reason for a gap, so that the window names no flag', async () => {
    const faults = Object.fromEntries(Object.keys(NEWS_SERVICES).map((host) => [host, 'block' as const]));
    const replies = { [`${HOSTS.yahoo}/v1/finance/search`]: '{"news":[],"quotes":[]}' };
    const markets = await startMarketServer({ now, faults, replies });
    onTestFinished(markets.close);
    const core = testCore({ now, mirror: markets.url });
    const { close } = (await core.debates.research({ symbol: 'NVDA', format: 'bull-bear' })).bars.last;
    const list = [position('NVDA', 10, Math.round(close * 1.3), close)];
    const [dossier] = (await harvestToEnd(core, onList(list, 'us'))).dossiers;
    const { why } = dossier.missing.find(({ what }) => what === 'Headlines');
    expect(why).toContain('--news');
    expect(inWindow(messageFor(why, dossier.messages))).toContain('attach a headline file');
  });

  it("use market facts, but not those of a listing far from the plan's price", async () => {
    const markets = await startMarketServer({ now });
    onTestFinished(markets.close);
    const core = testCore({ now, mirror: markets.url });
    const closeOf = async (symbol) =>
      (await core.debates.research({ symbol, format: 'bull-bear' })).bars.last.close;
    const [nvda, aapl] = [await closeOf('NVDA'), await closeOf('AAPL')];
    const list = [
      position('NVDA', 10, Math.round(nvda * 1.3), nvda),
      position('AAPL', 1, Math.round(aapl * 9), Math.round(aapl * 5)),
    ];
    const session = await harvestToEnd(core, { ...onList(list, 'us'), setup: everySeat });
    const dossier = (symbol) => session.dossiers.find((entry) => entry.symbol === symbol);
    expect(dossier('NVDA').facts.map(({ id }) => id)).toEqual(
      expect.arrayContaining([
        'volatility.30d',
        'change.30d',
        'company.roe',
        'dividend.yield',
        'debt.equity',
      ]),
    );
    expect(dossier('NVDA').facts.find(({ id }) => id === 'debt.equity').value).toBe(0.45);
    expect(dossier('AAPL').missing[0].why).toContain('may be another security');
    expect(markedIn(session)).toEqual([]);
  });

  it('hear the seats before them when turns are sequential', async () => {
    const repliesInRoundOne = async (turns) => {
      const session = await harvestToEnd(testCore({ now }), { ...onList(THREE_LOSERS), turns, rounds: 1 });
      return votesOf(session).flatMap(({ agent, replies }) => replies.map(({ to }) => [agent, to]));
    };
    expect(await repliesInRoundOne('simultaneous')).toEqual([]);
    expect(await repliesInRoundOne('sequential')).toEqual([['GrowthOptimizer', 'TaxOptimizer']]);
  });
});

describe('the plan', () => {
  it('keeps what is restricted or washed, in every scenario', async () => {
    const trades = [
      'date,account,type,symbol,quantity,price',
      '2026-01-05,Brokerage,BUY,WASH,10,100',
      '2026-11-20,Roth IRA,BUY,WASH,10,40',
      '2026-01-05,Brokerage,BUY,HELD,10,100',
      '2026-01-05,Brokerage,BUY,FREE,10,100',
    ];
    const core = testCore({ now });
    await core.portfolio.import([asFile('trades.csv', trades.join('\n'))]);
    for (const symbol of ['WASH', 'HELD', 'FREE']) {
      core.portfolio.note({ kind: 'price', symbol, price: '40', currency: null, date: '2026-12-01' });
    }
    const setup = panelSetupSchema.parse({ restricted: ['held'], seats: ['ComplianceOfficer'] });
    const session = await harvestToEnd(core, { profile: profileFromFlag('us'), setup });
    const own = core.harvestRecords.whatIf(session.id, { tax: 0, compliance: 0 });
    for (const scenario of [session.outcome, ...session.outcome.whatIf, own]) {
      expect(decisionsOf(scenario)).toMatchObject({ WASH: 'KEEP', HELD: 'KEEP' });
      expect(scenario.plan.orders.map(({ symbol }) => symbol)).toEqual(['FREE']);
    }
    expect(markedIn(session)).toEqual([]);
  });

  it('reviews one holding, and refuses one that is not held', async () => {
    const core = testCore({ now });
    const list = onList([...THREE_LOSERS, position('UP', 1, 10, 20)]);
    const review = await harvestToEnd(core, { ...list, only: 'up' });
    expect(decisionsOf(review.outcome)).toEqual({ UP: 'KEEP' });
    await expect(core.harvests.prepare({ ...list, only: 'NONE' })).rejects.toThrow('holds none');
  });

  it('has nothing to debate when nothing stands at a loss', async () => {
    const { rounds, outcome, book } = await harvestToEnd(
      testCore({ now }),
      onList([position('UP', 1, 10, 20)]),
    );
    expect([rounds, outcome.plan.orders, book.notDebated[0].symbol]).toEqual([[], [], 'UP']);
  });

  it('is exported with no cell that a spreadsheet would run', async () => {
    const core = testCore({ now });
    const trades = 'date,account,type,symbol,quantity,price\n2026-01-05,=1+1,BUY,XYZ,10,100';
    await core.portfolio.import([asFile('trades.csv', trades)]);
    core.portfolio.note({ kind: 'price', symbol: 'XYZ', price: '40', currency: null, date: '2026-12-01' });
    const { id } = await harvestToEnd(core, { profile: profileFromFlag('flat:30') });
    expect(parse(core.harvestRecords.export(id, 'orders').text, { columns: true })).toMatchObject([
      { account: "'=1+1", action: 'SELL', symbol: 'XYZ', quantity: '10', loss: '600.00' },
    ]);
  });
});
