import { utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../../src/shared/time';
import { commandLine } from '../../support/cli';
import { generatedCandles, toCsv } from '../../support/generated-candles';
import { outcomeOf, promptsOf, replayOn } from '../../support/replays';
import { asFile, debateToEnd, testCore } from '../../support/test-core';
import { datesOf, read } from '../sources/files/price-files';
import { dayOf, sound, times, unadjusted, withoutVolume } from './bars';

const right = sound();
const lastDay = dayOf(right, 299);
const onFile = (candles, symbol = 'ACME') => ({
  symbol,
  file: asFile('prices.csv', toCsv(candles)),
  format: 'bull-bear',
});

async function verdictOn(candles, { symbol = 'ACME', now = candles.at(-1).closedAt + 1, ...more }: any = {}) {
  const core = testCore({ now: () => now });
  return (await debateToEnd(core, { ...onFile(candles, symbol), capital: '10000', ...more })).verdict;
}

describe('a debate on a file', () => {
  it.each([
    ['a split', unadjusted(right, 290, 10)],
    ['its last bars in pounds', times(right, 297, 300, 0.01)],
    ['a spike', times(right, 290, 292, 100)],
  ])('with %s has the verdict of the sound one', async (_, faulty) => {
    const { action, consensus, plan, sizing } = await verdictOn(right);
    expect(action).toBe('BUY');
    expect(await verdictOn(faulty)).toMatchObject({ action, consensus, plan, sizing });
  });

  it('gives no trade on a halted market', async () => {
    const { close } = right[289];
    const halted = right.map((bar, at) =>
      at < 290 ? bar : { ...bar, open: close, high: close, low: close, close, volume: 0 },
    );
    const { action, sizing, headline } = await verdictOn(halted);
    expect({ action, sizing }).toEqual({ action: 'HOLD', sizing: null });
    expect(headline).toContain('halted, as its last 10 bars');
  });

  it.each([
    [
      'a BUY on bars of a minute',
      'ACME',
      { timeframe: '1m', start: '2023-01-03', drift: 0.0001, noise: 0.0005 },
      /^BUY, vetoed: the move to the/,
    ],
    [
      'a SELL of a pegged coin',
      'USDC/USDT',
      { price: 1, drift: -0.00002, noise: 0.0001, seed: 3 },
      /^SELL, vetoed: the likely move in 7 days/,
    ],
  ] as const)('vetoes %s, which moves less than it costs', async (_, symbol, shape, headline) => {
    // Only the textbook lets signals from bars of a minute make a call for a month.
    const rules = 'timeframe' in shape ? 'textbook' : 'default';
    expect(await verdictOn(generatedCandles(shape), { symbol, rules })).toMatchObject({
      action: 'HOLD',
      plan: null,
      headline: expect.stringMatching(headline),
    });
  });

  it('is not within its costs when it rises steadily', async () => {
    const steady = sound({ noise: 0.0001 }).map((bar) => ({
      ...bar,
      high: bar.high * 1.01,
      low: bar.low * 0.99,
    }));
    expect((await verdictOn(steady)).headline).toBe('BUY');
  });

  it('says in its headline that the prices are old, unless that date was asked for', async () => {
    const now = right[299].closedAt + 90 * DAY_MS;
    const old = await verdictOn(right, { now });
    expect(old.headline).toBe(`BUY, on old prices that end on ${lastDay}`);
    expect(old.ruling.articles[0].result).not.toBe('passed');
    expect((await verdictOn(right, { now, asOf: lastDay })).headline).toBe('BUY');
    expect((await verdictOn(right)).headline).toBe('BUY');
  });

  it.each([0, -36.98])('is refused when the last close is %f, but not on the day before', async (close) => {
    const sunk = right.with(299, { ...right[299], low: close, close });
    await expect(verdictOn(sunk)).rejects.toThrow(`on ${lastDay}, has a price of zero or less`);
    expect((await verdictOn(sunk, { asOf: dayOf(right, 298) })).action).toBe('BUY');
  });
});

describe("a file's last bar", () => {
  const week = toCsv(generatedCandles({ count: 9, start: '2024-06-03', weekdaysOnly: true }));

  it.each([
    ['AAPL', '2024-06-13T16:00Z', '2024-06-12'],
    ['AAPL', '2024-06-13T19:59Z', '2024-06-12'],
    ['AAPL', '2024-06-13T20:05Z', '2024-06-13'],
    ['VOD.L', '2024-06-13T15:00Z', '2024-06-12'],
    ['VOD.L', '2024-06-13T16:00Z', '2024-06-13'],
    ['BHP.AX', '2024-06-13T02:00Z', '2024-06-12'],
    ['BHP.AX', '2024-06-13T07:00Z', '2024-06-13'],
    ['BTC/USDT', '2024-06-13T23:00Z', '2024-06-12'],
    ['BTC/USDT', '2024-06-14T00:01Z', '2024-06-13'],
    ['AAPL', '1980-01-01T00:00Z', '2024-06-13'],
  ])('of %s, saved at %s, is that of %s', (symbol, saved, last) => {
    expect(datesOf(read(week, { symbol, savedAt: Date.parse(saved) })).at(-1)).toBe(last);
  });

  it('is left out by the command when the file was saved at noon', async () => {
    const cli = commandLine();
    const path = cli.write('AAPL.csv', week);
    utimesSync(path, new Date(), new Date('2024-06-13T12:00-04:00'));
    expect(await cli.json('facts', 'AAPL', '--prices', path)).toMatchObject({
      bars: { last: '2024-06-12' },
      notes: ['Left out the bar of 2024-06-13, which had not closed when the file was saved.'],
    });
  });
});

describe('a backtest on a file with a split', () => {
  it('debates each date as --as-of does, with no sight of a later split', async () => {
    const core = testCore({ now: '2026-01-01' });
    const quoted = unadjusted(right, 200, 10);
    const replay = await replayOn(core, onFile(quoted));
    for (const at of [150, 199, 200, 230]) {
      const { session } = await replay.open(at);
      const alone = await replayOn(core, onFile(quoted.slice(0, at + 1)));
      expect(promptsOf(session)).toEqual(promptsOf((await alone.open(at)).session));
      const { verdict } = await debateToEnd(core, {
        ...onFile(quoted),
        asOf: dayOf(right, at),
        learning: false,
      });
      expect(outcomeOf(replay.decide(session))).toMatchObject({ action: verdict.action, plan: verdict.plan });
    }
  });

  it('returns what the adjusted file does, once a jump in doubt is answered', async () => {
    const cli = commandLine();
    const run = (candles, ...flags) => cli.run('backtest', cli.write('ACME.csv', toCsv(candles)), ...flags);
    const returned = async (candles, ...flags) =>
      /Trading them returned [^]*?returned \S+/.exec((await run(candles, ...flags)).stdout)[0];
    const wanted = await returned(right);
    expect(await returned(unadjusted(right, 200, 10))).toBe(wanted);

    const [bare, flag] = [withoutVolume(right), `ACME@${dayOf(right, 200)}`];
    const quoted = unadjusted(bare, 200, 10);
    const asked = { code: 2, stdout: '', stderr: expect.stringContaining(`--jump "${flag}=10:1"`) };
    expect(await run(quoted)).toMatchObject(asked);
    expect(await run(quoted, '--jump', `${flag}=tenfold`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is not valid'),
    });
    expect(await returned(quoted, '--jump', `${flag}=10:1`)).toBe(await returned(bare));
    expect((await run(quoted)).code).toBe(0);
    expect(await run(quoted, '--jump', `${flag}=ask`)).toMatchObject(asked);
  });
});
