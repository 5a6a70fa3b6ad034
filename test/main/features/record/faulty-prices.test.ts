import { describe, expect, it, onTestFinished } from 'vitest';
import { rescaled } from '../../../../src/main/features/record/scoring/price-scale';
import { DAY_MS, isoDate } from '../../../../src/shared/time';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { HOSTS, startMarketServer } from '../../../support/market-server';
import { yahoo } from '../../../support/market-server/yahoo';
import { asFile, testCore } from '../../../support/test-core';
import { backtestToEnd } from '../backtest/support';
import { FREE } from '../ledger/support';
import { storeVerdict } from '../paper/support';

// One history is given with each fault in turn. The right figures are worked out on the sound one.
const DAYS = generatedCandles({
  start: '2024-01-02',
  count: 130,
  price: 600,
  drift: 0.002,
  weekdaysOnly: true,
});
const SYMBOL = 'XYZ.L';
const [FIRST, DECIDED, ENTRY, FAULT] = [90, 99, 100, 105];
/** The last bar within the 30 days of a call made on the evening of `DECIDED`. */
const EXIT = DAYS.findLastIndex(({ time }) => time <= DAYS[DECIDED].time + 30 * DAY_MS);
const evening = (day: number) => DAYS[day].time + DAY_MS - 1;

const within = (from: number, count: number, factor: number) =>
  DAYS.map((bar, day) =>
    day >= from && day < from + count ? { ...rescaled([bar], factor)[0], volume: bar.volume } : bar,
  );
const splitBy = (ratio: number) => [...DAYS.slice(0, FAULT), ...rescaled(DAYS.slice(FAULT), 1 / ratio)];

const FAULTS = {
  'no fault': { bars: DAYS },
  'a 10-for-1 split': { bars: splitBy(10), split: 10 },
  'a 2-for-1 split': { bars: splitBy(2), split: 2 },
  'a 1-for-50 split': { bars: splitBy(0.02), split: 0.02 },
  'pounds for pence within the horizon': { bars: within(FAULT, 3, 0.01) },
  'pounds for pence at the entry': { bars: within(ENTRY, 3, 0.01) },
  'pounds for pence from the exit on': { bars: within(EXIT, Infinity, 0.01) },
  'a spike within the horizon': { bars: within(FAULT, 2, 100), inDoubt: [FAULT, FAULT + 1] },
  'a spike at the exit': { bars: within(EXIT, 1, 10), inDoubt: [EXIT] },
  'a spike down to no round share': { bars: within(FAULT, 1, 0.37), isLeftOut: true },
};

function fileSource(now: () => number, text: () => string) {
  const core = testCore({ now });
  const file = () => ({ ...asFile(`${SYMBOL}.csv`, text()), currency: 'GBp' });
  return {
    core,
    asked: () => ({ symbol: SYMBOL, file: file() }),
    refresh: () => core.record.addPrices(file()),
  };
}

/** Each source gives the bars that have closed by its clock, as a user would get them on that evening. */
const SOURCES = {
  'a file': ({ bars }, now: () => number) =>
    fileSource(now, () => toCsv(bars.filter(({ time }) => time < now()))),
  async Yahoo({ bars, split }, now: () => number) {
    const stock = { name: 'Xyz plc', currency: 'GBp', zone: 'Europe/London', hours: [8, 16.5] };
    const date = DAYS[FAULT].time / 1000 + 7 * 3600;
    // It lists the split, and leaves the earlier prices as they were.
    function listing(...asked: Parameters<typeof yahoo>) {
      const reply = yahoo(...asked);
      const chart = reply?.body?.chart?.result?.[0];
      if (split && chart?.meta.symbol === SYMBOL && date * 1000 < now())
        chart.events = { splits: { [date]: { date, numerator: split, denominator: 1, splitRatio: '' } } };
      return reply;
    }
    const services = { [HOSTS.yahoo]: listing };
    const market = await startMarketServer({
      candles: { [SYMBOL]: bars },
      stocks: { [SYMBOL]: stock },
      services,
      now,
    });
    onTestFinished(market.close);
    return { core: testCore({ mirror: market.url, now }), asked: () => ({ symbol: SYMBOL }), refresh() {} };
  },
};

/** Follows a BUY with a fifth of 1,000 pounds, and opens the app on every later evening, or only on the last. */
async function followed(open, fault, { isDaily }) {
  let nowMs = evening(DECIDED);
  const { core, asked, refresh } = await open(fault, () => nowMs);
  const { paper, record } = core;
  paper.startAccount({ capital: '1000', currency: 'GBP', ...FREE, erase: false });
  const { close } = DAYS[DECIDED];
  const plan = { entry: close, stop: close / 2, target: close * 2 };
  await paper.follow(await storeVerdict(core, asked(), { action: 'BUY', shareOfCapital: 20, plan }));
  const equities = [];
  for (let day = isDaily ? DECIDED + 1 : DAYS.length - 1; day < DAYS.length; day++) {
    nowMs = evening(day);
    await record.catchUp();
    await refresh();
    await Promise.all([record.catchUp(), paper.catchUp()]);
    equities.push(Number(paper.view().equity));
  }
  return { call: record.view().calls[0], account: paper.view(), equities };
}

describe.each(Object.entries(SOURCES))('prices from %s', (source, open) => {
  // A file's last bar is not traded.
  const last = DAYS.at(source === 'a file' ? -2 : -1);

  describe.each(Object.entries(FAULTS))('with %s', (_, fault) => {
    it.each([true, false])('give the right score and paper value; opened daily: %s', async (isDaily) => {
      const { call, account, equities } = await followed(open, fault, { isDaily });
      const entry = DAYS[ENTRY].open;
      expect(call.outcome?.change).toBeCloseTo(DAYS[EXIT].close / entry - 1, 4);
      expect(Number(account.equity)).toBeCloseTo(800 + (200 * last.close) / entry, 1);
      expect(account.buyAndHold.at(-1).equity).toBeCloseTo((1000 * last.close) / entry, 0);
      expect(equities.filter((equity) => Math.abs(equity - 1000) > 50)).toEqual([]);
    });

    it('give the backtest of the sound prices', async () => {
      async function backtest(given) {
        const { core, asked } = await open(given, () => evening(DAYS.length - 1));
        const run = await backtestToEnd(core, { assets: [asked()], from: isoDate(DAYS[FIRST].time) });
        const { strategy, buyAndHold } = run.report.performance;
        return {
          returns: [strategy.return, buyAndHold.return],
          verdicts: run.rows.map(({ verdict }) => verdict),
        };
      }
      const sound = await backtest({ bars: fault.isLeftOut ? DAYS.toSpliced(FAULT, 1) : DAYS });
      expect(sound.returns[0]).not.toBe(0);
      expect(await backtest(fault)).toEqual({
        // On the day itself nothing shows that a spike will come back, so that day has no verdict.
        verdicts: sound.verdicts.map((verdict, index) =>
          fault.inDoubt?.includes(FIRST + index) ? null : verdict,
        ),
        returns: sound.returns.map((figure) => expect.closeTo(figure, 3)),
      });
    });
  });
});

it("a file's adjusted close reinvests a paper position's dividends", async () => {
  const rowsBy = (nowMs: number) =>
    DAYS.filter(({ time }) => time < nowMs).map(({ time, open, high, low, close, volume }, day, all) => {
      const adjusted = close * (day < FAULT && all.length > FAULT ? 0.95 : 1);
      return [isoDate(time), open, high, low, close, adjusted.toFixed(6), volume].join();
    });
  const open = (_, now) =>
    fileSource(now, () => ['Date,Open,High,Low,Close,Adj Close,Volume', ...rowsBy(now())].join('\n'));
  const { account } = await followed(open, null, { isDaily: true });
  expect(Number(account.equity)).toBeCloseTo(800 + (200 * DAYS.at(-2).close) / DAYS[ENTRY].open / 0.95, 1);
});
