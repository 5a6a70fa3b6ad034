import { describe, expect, it } from 'vitest';
import { news, verdict } from '../../../../src/main/features/watch/triggers/check-triggers';
import { profileFromFlag } from '../../../../src/shared/portfolio/tax-profile';
import { DAY_MS, HOUR_MS, isoTime } from '../../../../src/shared/time';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { asFile, debateToEnd } from '../../../support/test-core';
import { bars, kindsOf, onFile, setUpEntry } from './rig';

describe('a condition', () => {
  it('alerts once until a close has cleared it by a margin', async () => {
    const { core, id, alertsOn } = await onFile({ level: {} });
    setUpEntry(core, id, { levels: [{ side: 'above', price: 105 }] });
    expect(await alertsOn([103, 104.5, 106, 104.5, 106, 102, 104.2])).toEqual([1, 6]);
  });

  it('is told again before it has cleared only if the move is half as large again', async () => {
    const { alertsOn } = await onFile({ move: { percent: 5 } });
    const flat = (close: number) => ({ close, high: close, low: close });
    // -6%, -7%, -20%, -20%, a calm day, -6%.
    expect(await alertsOn([94, 87.4, 70, 56, 56, 52.6].map(flat))).toEqual([0, 2, 5]);
  });

  it('is not cleared by a bar on which it is unknown', async () => {
    const { alertsOn } = await onFile({ volume: {} });
    const [surge, blank] = [9000, 0].map((volume) => ({ close: 100, volume }));
    expect(await alertsOn([surge, blank, surge, 100, surge])).toEqual([0, 4]);
  });

  it('that already holds when the symbol is added is the baseline, and stores no session', async () => {
    const fallen = [97, 94, 91, 88, 80];
    const { core, see } = await onFile({ rsi: {}, move: {}, regime: {}, verdict: {} }, bars(fallen));
    expect(await see(bars([...fallen, 79]))).toEqual([]);
    expect([core.watch.alerts(), core.log.list()]).toEqual([[], []]);
  });

  it('met in the middle of an absence is told once, from the high or the low', async () => {
    const { core, id, see } = await onFile({ level: {}, move: { percent: 8 } });
    setUpEntry(core, id, { levels: [{ side: 'below', price: 92 }] });
    const later = bars([100, { close: 100, low: 90 }, 100, 100]);
    const alerts = await see(later);
    expect(alerts.map(kindsOf)).toEqual([['level', 'move']]);
    expect(alerts[0].body).toContain(
      'Fell as much as 10.0% (5.0 ATR) from the close of 100.00 to 90.00 on 2023-04-12',
    );
    expect(await see(later)).toEqual([]);
  });
});

it('moves levels with a split, and calls it no crash', async () => {
  const { core, id, see, watch } = await onFile({ level: {}, move: {}, rsi: {}, breakout: {} });
  setUpEntry(core, id, { levels: [{ side: 'below', price: 90 }] });
  const split = (candles) =>
    candles.map((bar) => ({
      ...bar,
      ...Object.fromEntries(['open', 'high', 'low', 'close'].map((key) => [key, bar[key] / 4])),
    }));
  expect(await see(split(bars([100])))).toEqual([]);
  expect(watch.lists.view().entries[0].setup.levels).toEqual([{ side: 'below', price: 22.5 }]);
  expect((await see(split(bars([100, 89]))))[0].body).toContain('your level of 22.50');
});

it("watches the stop of the user's debate although an alert's debate came after it, and says what changed", async () => {
  const rising = generatedCandles({ drift: 0.006, noise: 0.01, count: 200 });
  const { core, see } = await onFile({ exit: {}, volume: {} }, rising);
  const own = await debateToEnd(core, { symbol: 'BTC/USDT', file: asFile('p.csv', toCsv(rising)) });
  const { entry, stop } = own.verdict.plan;
  const next = (days, bar) => ({
    open: entry,
    high: entry,
    low: entry,
    close: entry,
    volume: 1500,
    ...bar,
    time: rising.at(-1).time + days * DAY_MS,
  });
  const surged = [...rising, next(1, { volume: 90_000 })];
  const [first] = await see(surged);
  expect(first.changes.since.sessionId).toBe(own.id);
  expect(first.changes.facts.map(({ id }) => id)).toContain('volume.ratio');
  expect(core.log.read(first.sessionId).terms.startedBy).toBe('watch');

  const stopped = [...surged, next(2, { low: stop * 0.8, close: stop * 0.8 })];
  const [second] = await see(stopped);
  expect(second.body).toMatch(new RegExp(`Reached the stop of .* from the BUY of ${own.asOf.slice(0, 10)}`));
  expect(second.changes.votes[0]).toMatchObject({ seat: 'Verdict', before: 'BUY' });
});

it('tells of a new regime and a new rule verdict', async () => {
  const turning = generatedCandles({ drift: (day) => (day < 200 ? 0.006 : -0.012), noise: 0.01, count: 240 });
  const { see } = await onFile({ regime: {}, verdict: {} }, turning.slice(0, 200));
  const [{ body }] = await see(turning);
  expect(body).toMatch(/The rule agents went from BUY to (HOLD|SELL)/);
  expect(body).toMatch(/The regime went from \w+ to bear/);
});

it('takes a verdict that flickers, or that a silent seat swayed, for no change', () => {
  let memory = {};
  const said = [
    ['BUY', 8],
    ['HOLD', 8],
    ['BUY', 8],
    ['HOLD', 8],
    ['HOLD', 5],
    ['HOLD', 8],
  ].map(([action, voters]) => {
    const statements = Array.from({ length: Number(voters) }, () => ({ status: 'spoke' }));
    const look = { debate: { verdict: { action }, rounds: [{ statements }] }, newBars: 1 };
    const outcome = verdict(look as never, { on: true, checks: 2 }, memory);
    memory = outcome.memory;
    return outcome.news.length;
  });
  expect(said).toEqual([0, 0, 0, 0, 0, 1]);
});

it('takes many stories for a burst only where there are usually fewer', () => {
  const told = (today: number, dailyBefore: number) => {
    const days = [...Array(today).fill(0), ...[1, 2, 3].flatMap((day) => Array(dailyBefore).fill(day))];
    const headlines = days.map((day) => ({ publishedAt: isoTime((9 - day) * DAY_MS - HOUR_MS) }));
    return news(
      { dossier: { asOf: isoTime(9 * DAY_MS), news: { headlines } } } as never,
      { on: true, stories: 5 },
      {},
    ).news;
  };
  expect([told(4, 0), told(6, 4), told(8, 4)]).toEqual([
    [],
    [],
    ['8 stories in 24 hours, against 4.0 a day before.'],
  ]);
});

describe('with a portfolio', () => {
  async function holding(triggers, ...rows: string[]) {
    const rig = await onFile(triggers, bars(), 'XYZ');
    rig.core.settings.update({ taxProfile: profileFromFlag('us') });
    await rig.core.portfolio.import([
      asFile('t.csv', ['date,type,symbol,quantity,price', ...rows].join('\n')),
    ]);
    return rig;
  }

  it('tells once when a loss becomes worth harvesting', async () => {
    const { core, see } = await holding({ harvest: {} }, '2026-01-05,BUY,XYZ,100,100');
    const at = (price: string) => {
      core.portfolio.note({ kind: 'price', symbol: 'XYZ', price, currency: 'USD', date: '2026-06-01' });
      return see(bars());
    };
    expect(await at('99')).toEqual([]);
    expect((await at('80'))[0].body).toMatch(
      /^Selling your XYZ at a loss of 2,000.00 USD would save \d{3}\.\d\d USD/,
    );
    expect(await at('79')).toEqual([]);
  });

  it('tells once when the window after a sale at a loss has ended', async () => {
    const { see, goTo } = await holding(
      { wash: {} },
      '2026-01-05,BUY,XYZ,100,100',
      '2026-05-20,SELL,XYZ,100,80',
    );
    const on = (day: string) => goTo(`${day}T12:00`).then(() => see(bars()));
    expect([await on('2026-06-02'), await on('2026-06-19')]).toEqual([[], []]);
    expect((await on('2026-06-20'))[0].body).toContain('Since 2026-06-20, buying it back no longer undoes');
    expect(await on('2026-06-21')).toEqual([]);
  });
});
