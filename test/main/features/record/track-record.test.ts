import { describe, expect, it } from 'vitest';
import { createChecker } from '../../../../src/main/dossier/check/check-text';
import { rescaled } from '../../../../src/main/features/record/scoring/price-scale';
import { DAY_MS, isoDate } from '../../../../src/shared/time';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { startPanel } from '../../../support/scripted-panel';
import { asFile, debateToEnd, testCore } from '../../../support/test-core';

const candles = generatedCandles({ count: 340, drift: 0.006 });
const fileOf = (bars, name = 'prices.csv') => asFile(name, toCsv(bars));
const dateOf = (index: number) => isoDate(candles[index].time);

function setUp(today = 600) {
  const clock = { now: candles[0].time + today * DAY_MS + 1000 };
  const core = testCore({ now: () => clock.now });
  const debate = (index: number, options = {}) =>
    debateToEnd(core, { symbol: 'BTC/USDT', file: fileOf(candles), asOf: dateOf(index), ...options });
  const view = async () => (await core.record.catchUp(), core.record.view());
  return { core, clock, debate, view };
}

describe('a debate on a price file', () => {
  it('is pending until its horizon has passed by the clock, and is then scored from the same file', async () => {
    const { core, clock, debate, view } = setUp(302);
    const { id, verdict } = await debate(299);
    expect((await view()).records[1]).toMatchObject({ kind: 'rules-replay', pending: 1 });
    expect(await core.record.pricesAfter(id)).toMatchObject({ candles: candles.slice(300, 302) });
    expect(core.log.candles(id)).toHaveLength(300);
    clock.now += 5 * DAY_MS;
    expect((await view()).calls).toMatchObject([
      {
        sessionId: id,
        action: verdict.action,
        outcome: { entry: candles[300].open, exit: candles[306].close },
      },
    ]);
  });

  it('is forward on fresh prices, and waits for a later file that matches them', async () => {
    const { core, clock, debate, view } = setUp(300);
    await debate(299, { file: fileOf(candles.slice(0, 300)), asOf: undefined });
    clock.now += 30 * DAY_MS;
    expect((await view()).calls).toMatchObject([
      { record: 'forward', result: null, problem: expect.stringContaining('later price file') },
    ]);
    const another = fileOf(generatedCandles({ count: 340, seed: 2 }), 'BTC-USDT.csv');
    await expect(core.record.addPrices(another)).rejects.toThrow('does not match');
    const split = fileOf(rescaled(candles, 0.5), 'BTC-USDT.csv');
    expect(await core.record.addPrices(split)).toEqual({ symbol: 'BTC/USDT', scored: 1 });
    // The open of day 300 came a second before the verdict.
    expect((await view()).calls[0].outcome).toMatchObject({
      entry: candles[301].open,
      exit: candles[306].close,
      course: { close: expect.closeTo(candles[306].close, 3) },
    });
  });

  it('is not scored across a jump that is in doubt', async () => {
    const { core, debate, view } = setUp();
    await debate(299, { file: fileOf([...candles.slice(0, 303), ...rescaled(candles.slice(303), 0.1)]) });
    expect((await view()).calls[0].problem).toContain('say which with --jump');
    expect((await core.record.addPrices(fileOf(rescaled(candles, 0.1)), 'BTC/USDT')).scored).toBe(1);
  });

  it("is scored by the next debate's file, and teaches that debate", async () => {
    const { debate } = setUp();
    await debate(299, { file: fileOf(candles.slice(0, 300)), asOf: undefined });
    expect((await debate(339, { asOf: undefined })).dossier.lessons).toHaveLength(1);
  });
});

describe('the record', () => {
  it('counts samples and repeats once, and leaves out the sample, what-ifs and backtests', async () => {
    const { core, debate, view } = setUp();
    await debate(299, { samples: 2 });
    await debate(299, { rounds: 1 });
    await debateToEnd(core, { symbol: 'AAPL', sample: true });
    const prepare = () => core.debates.prepare({ symbol: 'BTC/USDT', file: fileOf(candles) });
    const whatIf = await prepare();
    whatIf.sessions[0].terms.hypothetical = { of: 'x', changes: [] };
    for (const id of [core.debates.start(await prepare(), 'backtest'), core.debates.start(whatIf)]) {
      await Array.fromAsync(core.running.watch(id));
    }
    const { records, calls } = await view();
    expect(
      records.map(({ scorecard, pending, unscored }) => scorecard.verdicts + pending + unscored),
    ).toEqual([0, 1, 0]);
    expect(calls.map(({ repeatOf }) => repeatOf !== null)).toEqual([true, true, false]);
  });

  it('keeps a call whose session is deleted', async () => {
    const { core, debate, view } = setUp();
    core.library.bin.put([(await debate(299)).id]);
    await view();
    core.library.bin.empty();
    expect((await view()).calls).toMatchObject([
      { hasSession: false, outcome: { exit: candles[306].close } },
    ]);
  });

  it('tells of calls like a verdict only what was known at its as-of time', async () => {
    const { core, debate } = setUp();
    const sessions = [await debate(290), await debate(299), await debate(301)];
    expect(new Set(sessions.map(({ verdict, dossier }) => verdict.action + dossier.regime.name)).size).toBe(
      1,
    );
    expect((await core.record.about(sessions[0].id)).alike).toEqual([]);
    expect((await core.record.about(sessions[2].id)).alike).toMatchObject([
      { record: 'rules-replay', count: 1 },
    ]);
  });
});

describe('learning', () => {
  it.each(['bull-bear', 'war-room'])(
    'shows a model in %s the lessons that were known, with figures that check',
    async (format) => {
      const { debate } = setUp();
      const model = await startPanel();
      for (const index of [270, 280, 298]) await debate(index);
      const { dossier } = await debate(300, { ...model.seated, format, quick: true });
      expect(dossier.lessons).toHaveLength(2);
      for (const { text, fact } of dossier.lessons) {
        expect(model.prompts()[0].split(text)).toHaveLength(2);
        expect(createChecker(dossier)({ text }).check).toBe('verified');
        expect(createChecker(dossier)({ text, facts: [fact] }).check).toBe('verified');
        expect(
          createChecker(dossier)({ text: text.replace(/\d+\.\d/, '77.7'), facts: [fact] }).check,
        ).not.toBe('verified');
      }
      expect((await debate(339)).dossier.lessons.map(({ fact }) => fact)).toHaveLength(3);
    },
  );

  it('moves the chance of being right by the calls that were known, and says what it rests on', async () => {
    const { core, debate } = setUp();
    const earlier = [await debate(280), await debate(290), await debate(299)];
    const [plain, taught] = [await debate(301, { learning: false }), await debate(301)];
    expect(new Set([...earlier, taught].map(({ verdict }) => verdict.action))).toEqual(new Set(['BUY']));
    const { basis } = await core.record.about(taught.id);
    expect(basis.own).toMatchObject({ calls: 2, worth: 2 });
    expect(Math.abs(taught.verdict.odds.right - plain.verdict.odds.right - basis.own.shift)).toBeLessThan(
      0.001,
    );
    expect((await core.record.about(plain.id)).basis.own).toBeNull();
  });

  it('takes nothing from a model that replayed the past', async () => {
    const { debate, view } = setUp();
    await debate(280, { ...(await startPanel()).seated, quick: true });
    expect((await view()).records[2].scorecard.verdicts).toBe(1);
    expect((await debate(300)).terms.learned).toBeUndefined();
  });

  it('moves the tally, and can be turned off, frozen and reset', async () => {
    const { core, clock, debate, view } = setUp();
    const warRoom = (index, options = {}) => debate(index, { format: 'war-room', ...options });
    const untaught = await warRoom(330);
    await warRoom(280);
    const taught = await warRoom(330);
    const [learned] = taught.terms.learned.weights;
    expect(learned.weight).not.toBe(learned.base);
    expect(taught.rounds[0].tally.votes).toContainEqual(
      expect.objectContaining({ agent: learned.agent, weight: learned.weight }),
    );
    expect({ ...(await warRoom(330, { learning: false })), id: untaught.id }).toEqual(untaught);

    await view();
    const frozen = core.record.changeWeights('freeze').weights;
    clock.now += 1000;
    await warRoom(300);
    expect((await view()).learning.weights).toEqual(frozen);
    expect(core.record.changeWeights('unfreeze').weights).not.toEqual(frozen);
    expect(core.record.changeWeights('reset').weights.every(({ base, weight }) => base === weight)).toBe(
      true,
    );
  });
});
