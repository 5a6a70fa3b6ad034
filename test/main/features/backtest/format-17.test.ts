import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../../../support/temp-folder';
import { testCore } from '../../../support/test-core';
import { documentOf, importInto } from '../export/sessions';
import { debateOf, linesOf } from './support';

// Both files were written by the release of database format 17, on invented prices. It backtested two coins with
// 10,000 and shorts, opened a HOLD, a SELL and a BUY, ran a what-if on the BUY and exported it, and held one debate.
const stored = (name: string) => gunzipSync(readFileSync(join(import.meta.dirname, 'format-17', name)));
const BACKTEST = '29d6ed8d96dc';
const [HOLD, SELL, BUY] = ['2023-03-01', '2023-03-11', '2023-04-20'];

/** `change` is SQL, run before the upgrade. */
function upgraded(change = '') {
  const home = tempFolder();
  writeFileSync(join(home, 'rostrum.db'), stored('rostrum.db.gz'));
  const old = new Sqlite(join(home, 'rostrum.db')).exec(change);
  const events = old.prepare('SELECT * FROM events').all();
  old.close();
  const core = testCore({ home });
  return { core, events, open: (asOf: string) => debateOf(core, BACKTEST, { asset: 'AAA/USDT', asOf }) };
}

const lastDay = (candles) => new Date(candles.at(-1).time).toISOString().slice(0, 10);

describe('a backtest of database format 17', () => {
  it.each([HOLD, SELL, BUY])('shows and exports no bar after %s', async (day) => {
    const { core, open } = upgraded();
    const { id, warning } = await open(day);
    const document = documentOf(core, id);
    expect(warning).toBeNull();
    expect([document.candles, document.dailyCandles].map(lastDay)).toEqual([day, day]);
    expect(importInto(testCore(), document).result).toBe('added');
  });

  it('states its sizes on the sleeve that it traded', async () => {
    const { core, open } = upgraded();
    const { verdict, terms } = await open(SELL);
    const { fills } = await core.backtests.fills(BACKTEST, 'AAA/USDT');
    expect(terms.account.capital).toBe('5000');
    expect(verdict).toMatchObject({ onSleeve: true, position: -26.96, sizing: { sleeve: '5000' } });
    expect(verdict.shareOfCapital).toBeCloseTo(-26.96, 1);
    expect(Number(verdict.sizing.amount)).toBeCloseTo(-50 * verdict.shareOfCapital, 1);
    expect(Number(fills[0].value) / Number(verdict.sizing.amount)).toBeCloseTo(1, 2);
    const [share, loss] = [-verdict.shareOfCapital, Number(verdict.sizing.lossAtStop) / 50];
    const { articles } = verdict.ruling;
    expect(articles[2].detail).toBe(`${share.toFixed(2)}% of the sleeve, against a cap of 100%`);
    expect(articles[4].detail).toMatch(RegExp(`^${loss.toFixed(2)}% of the sleeve is lost .* limit is 8%$`));
  });

  it('writes its decisions with the plans of their debates, and no odds', async () => {
    const { core, open } = upgraded();
    const lines = await linesOf(core, BACKTEST);
    const { entry, stop, target } = (await open(BUY)).verdict.plan;
    expect(lines.find(({ asOf }) => asOf.startsWith(BUY))).toMatchObject({
      symbol: 'AAA/USDT',
      close: expect.closeTo(entry, 1),
      action: 'BUY',
      plan: { stop: expect.closeTo(stop, 1), target: expect.closeTo(target, 1) },
    });
    expect(lines.every(({ odds }) => odds === null)).toBe(true);
  });

  it('restates the what-if too, and changes nothing else', () => {
    const { core, events } = upgraded();
    const [debate, whatIf] = core.sessions.list().map(({ id }) => core.sessions.read(id));
    expect(debate.terms).not.toHaveProperty('onSleeve');
    expect(Number(whatIf.verdict.sizing.amount)).toBeCloseTo(50 * whatIf.verdict.shareOfCapital, 1);
    expect(lastDay(core.log.candles(whatIf.id))).toBe('2023-04-21');

    const RESTATED = ['capital', 'onSleeve', 'shareOfCapital', 'sleeve', 'detail'];
    const comparable = ({ json, ...row }) => ({
      ...row,
      event: JSON.parse(json, (key, value) =>
        row.session_id !== debate.id && RESTATED.includes(key) ? undefined : value,
      ),
    });
    expect(core.database.prepare('SELECT * FROM events').all().map(comparable)).toEqual(
      events.map(comparable),
    );
  });

  it('lists the fills that it did not keep, unless they give another return than it reported', async () => {
    const { core } = upgraded();
    const { end } = await core.backtests.fills(BACKTEST, 'BBB/USDT');
    expect(Number(end.equity) / 5000 - 1).toBeCloseTo(core.backtests.report(BACKTEST).byAsset[1].return, 6);

    const dearer = upgraded("UPDATE backtests SET setup_json = json_set(setup_json, '$.options.feeBps', 90)");
    await expect(dearer.core.backtests.fills(BACKTEST, 'BBB/USDT')).rejects.toThrow('run it again');
  });

  it('opens although an imported session has words for an amount', async () => {
    const { open } = upgraded(
      "UPDATE events SET json = json_replace(json, '$.verdict.sizing.amount', 'all')",
    );
    expect((await open(BUY)).verdict.sizing.amount).toBe('all');
  });

  it('imports the session that it exported with later bars, without them', async () => {
    const [{ core, open }, there] = [upgraded(), testCore()];
    const file = stored('decision.json.gz');
    expect(lastDay(JSON.parse(file.toString()).candles)).toBe('2023-05-10');
    const { id } = importInto(there, file).session;
    expect(lastDay(there.log.candles(id))).toBe(BUY);
    expect(there.sessions.read(id).verdict).toEqual((await open(BUY)).verdict);
    expect(importInto(core, file).result).toBe('known');
  });
});
