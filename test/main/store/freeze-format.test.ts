import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { importSeries } from '../../../src/main/features/prices/series';
import { MIGRATIONS } from '../../../src/main/store/migrations';
import { DEFAULT_COSTS } from '../../../src/shared/record/costs';
import { generatedCandles } from '../../support/generated-candles';
import { startMarketServer } from '../../support/market-server';
import { FAULTS } from '../../support/model-server';
import { panelReply, roleOf, roundOf, startPanel } from '../../support/scripted-panel';
import { asFile, debateToEnd, testCore, untilEnded } from '../../support/test-core';
import { assetOf, backtestToEnd, candlesOf } from '../features/backtest/support';
import { MAKERS } from '../features/export/sessions';
import { FROZEN_AT, readEverything } from './read-everything';

const TRADES = 'date,type,symbol,quantity,price\n2024-01-05,buy,ACME,10,50\n2024-03-05,sell,ACME,4,45\n';

const NOTE =
  'Fees on the network rose 12% in May, as more people sent small sums. Miners sold less than in April.';

/** Uses every feature that stores something, on invented prices that rise and then fall. */
async function filledCore() {
  let nowMs = Date.parse('2024-06-04T10:00Z');
  const now = () => nowMs;
  const drift = (day: number) => (day < 160 ? 0.006 : -0.04);
  const market = await startMarketServer({
    candles: { 'BTC/USDT': generatedCandles({ count: 175, start: '2024-01-01', drift }) },
    now,
  });
  onTestFinished(market.close);
  const model = await startPanel({
    reply: (body) => (roleOf(body) === 'bear' && roundOf(body) === 2 ? FAULTS.noCredit() : panelReply(body)),
  });
  const core = testCore({ mirror: market.url, now });

  core.settings.update({ account: { capital: '20000', currency: 'USD', allowShorts: false } });
  await core.portfolio.import([asFile('trades.csv', TRADES)]);
  importSeries(
    core.series,
    { files: [asFile('DGS10.csv', 'date,value\n2024-05-01,4.5\n2024-05-02,4.6\n')] },
    nowMs,
  );
  for (const make of Object.values(MAKERS)) await make(core);
  await debateToEnd(core, { symbol: 'BTC/USDT', ...model.seated });
  await core.documentLibrary.add({ file: asFile('note.txt', NOTE), symbol: 'BTC/USDT', date: '2024-06-01' });
  const { id } = await debateToEnd(core, { symbol: 'BTC/USDT', depth: 'deep', question: 'Do fees matter?' });
  core.library.journals.write(id, { tags: ['swing'], note: 'Wait for a dip. 비트코인', did: 'Bought half.' });
  await core.followUps.ask({ id, text: 'Why this vote?' });
  const { whatIfs } = core.followUps;
  await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: -10 })));
  core.paper.startAccount({ capital: '1000', currency: 'USDT', ...DEFAULT_COSTS, erase: false });
  await core.paper.follow(id);
  await core.watch.add({ text: 'BTC/USDT' });
  await backtestToEnd(core, { assets: [assetOf('ETH-USDT.csv', candlesOf({ count: 100 }))] });

  nowMs = Date.parse(FROZEN_AT);
  await core.watch.runOnce();
  await core.paper.catchUp();
  await core.record.catchUp();
  return core;
}

it.runIf(process.env.ROSTRUM_FREEZE_FORMAT)(
  'keeps a database of this format for later releases',
  async () => {
    const core = await filledCore();
    const read = readEverything(core);
    for (const part of [read.alerts, read.paper.fills, read.backtests, read.series, read.documents])
      expect(part).not.toEqual([]);
    expect(read.calls.some(({ result }) => result)).toBe(true);

    core.database.exec("UPDATE model_charges SET machine = ''; DELETE FROM leases; VACUUM");
    const kept = { database: core.database.serialize().toString('base64'), ...read };
    const file = join(import.meta.dirname, 'released', `format-${MIGRATIONS.length}.json.gz`);
    writeFileSync(file, gzipSync(JSON.stringify(kept)), { flag: 'wx' });
  },
);
