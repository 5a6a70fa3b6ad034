import { expect, it, onTestFinished } from 'vitest';
import { rosterSchema } from '../../../../src/shared/roles/role';
import { harvestToEnd, onList, position } from '../../../support/harvest';
import { startMarketServer } from '../../../support/market-server';
import { debateToEnd, testCore, untilEnded } from '../../../support/test-core';
import { assetOf, backtestToEnd } from '../backtest/support';
import { STOCK, importInto, jsonOf } from './sessions';

const NOW = '2025-03-05T10:30:00Z';

it("refuses nothing that Rostrum itself makes: markets, own roles, samples, what-ifs and a blind backtest's decision", async () => {
  const server = await startMarketServer({ now: NOW });
  onTestFinished(server.close);
  const [core, there] = [testCore({ mirror: server.url, now: NOW }), testCore()];
  const roles = [{ name: '가치 투자자', goal: 'Buy cheaply.', sees: ['trader'] }];
  const roster = rosterSchema.parse({ name: 'Mine', specialists: ['risk'], roles });
  const own = await debateToEnd(core, { ...STOCK, format: 'war-room', roster, devil: true });
  const live = await debateToEnd(core, { symbol: 'AAPL' });
  await debateToEnd(core, { symbol: 'BTC/USDT', timeframe: '4h', samples: 2 });
  await debateToEnd(core, { symbol: 'AAPL', sample: true, timeframe: '1w', format: 'bull-bear' });
  const { whatIfs } = core.followUps;
  await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id: live.id, move: -10 })));
  const { id } = await backtestToEnd(core, { assets: [assetOf('AAA.csv')], every: 100, blind: true });
  await core.backtests.open({ id, asset: 'AAA', asOf: core.backtests.decisions(id, 'AAA')[0].asOf });

  const { items } = core.library.page({ backtests: true });
  expect(items).toHaveLength(7);
  for (const item of items) {
    const text = jsonOf(core, item.id);
    expect(jsonOf(there, importInto(there, text).session.id)).toBe(text);
    expect(importInto(testCore(), core.exports.session(item.id, 'json').text).result).toBe('added');
  }
  expect(there.exports.session(own.id, 'md').text).toContain('| 가치 투자자 | rule agent |');
});

it('takes no symbol and no role for the field that it is spelt like', async () => {
  const [core, there] = [testCore(), testCore()];
  const roles = ['entry', 'marks', 'symbol'].map((name) => ({ name, goal: 'Wait.', sees: ['trader'] }));
  const roster = rosterSchema.parse({ name: 'Mine', roles });
  const room = await debateToEnd(core, { ...STOCK, format: 'war-room', roster });
  expect(importInto(there, jsonOf(core, room.id)).result).toBe('added');

  const harvest = await harvestToEnd(core, onList([position('LINK', 100, 25, 12)]));
  const audit = importInto(there, core.harvestRecords.export(harvest.id, 'audit').text).session;
  expect(audit.name).toBe('LINK');
  expect(importInto(core, jsonOf(there, audit.id)).result).toBe('added');
});
