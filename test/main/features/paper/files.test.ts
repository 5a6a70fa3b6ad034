import { describe, expect, it } from 'vitest';
import { rescaled } from '../../../../src/main/features/record/scoring/price-scale';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { asFile, debateToEnd, testCore } from '../../../support/test-core';
import { FREE, barsOf } from '../ledger/support';
import { storeVerdict } from './support';

const BUY = { action: 'BUY', shareOfCapital: 20, plan: { entry: 100, stop: 90, target: 120 } };

/** A history that closes at 100 on 3 June 2024, then the rows from the 4th on. */
const prices = (...rows) => [
  ...generatedCandles({ count: 60, start: '2024-04-04', price: 100 }),
  ...barsOf([100, ...rows], '2024-06-03'),
];
const fileOf = (bars) => asFile('BTC-USDT.csv', toCsv(bars));
const told = ({ fills }) =>
  fills.toReversed().map(({ units, price, cause }) => `${units} at ${price}: ${cause}`);

function world(currency = 'USDT') {
  let nowMs = Date.parse('2024-06-04T10:00Z');
  const core = testCore({ now: () => nowMs });
  const { paper } = core;
  paper.startAccount({ capital: '1000', currency, ...FREE, erase: false });
  return {
    core,
    paper,
    verdict: (bars = prices(), wanted = {}, symbol = 'BTC/USDT') =>
      storeVerdict(core, { symbol, file: fileOf(bars) }, { ...BUY, ...wanted }),
    async at(time, bars?, symbol = 'BTC/USDT') {
      nowMs = Date.parse(`2024-${time}Z`);
      if (bars) await core.record.addPrices(fileOf(bars), symbol);
      await paper.catchUp();
      return paper.view();
    },
  };
}

describe('a verdict on a price file', () => {
  it("is filled from later files at the first open after it was followed, but never on a file's last bar", async () => {
    const { paper, verdict, at } = world();
    await paper.follow(await verdict());
    expect(await at('06-05T12:00')).toMatchObject({
      readsFiles: true,
      problems: [expect.stringContaining('add a later one')],
    });
    expect((await at('06-06T01:00', prices(95, [100, 101, 100, 101]))).fills).toEqual([]);
    const view = await at('06-08T01:00', prices(95, [100, 110, 100, 110], [105, 105, 80, 85], 85));
    expect(told(view)).toEqual(['2 at 100: verdict', '2 at 90: stop']);
    expect(view.buyAndHold.map(({ equity }) => Math.round(equity))).toEqual([1000, 1100, 850]);
  });

  it('in USDT is taken at a dollar where there is no rate, and says so', async () => {
    const { paper, verdict, at } = world('USD');
    await paper.follow(await verdict());
    const view = await at('06-08T01:00', prices(100, 100, 110, 110));
    expect(view).toMatchObject({
      equity: '1020',
      problems: expect.arrayContaining([expect.stringContaining('1 USDT is taken as 1 USD')]),
    });
    expect(view.buyAndHold.at(-1).equity).toBeCloseTo(1100);
  });

  it('draws both curves level while nothing is held', async () => {
    const { paper, verdict, at } = world();
    const bars = prices(100, 100, 100, 100, [100, 110, 100, 110], 80, 80, 80, 80);
    await at('06-07T10:00');
    await paper.follow(await verdict(bars.slice(0, 64)));
    await at('06-13T10:00');
    await paper.follow(await verdict(bars));
    const { curve, buyAndHold } = await at('06-13T11:00');
    expect(buyAndHold.slice(0, 3).map(({ equity }) => Math.round(equity))).toEqual([1000, 1000, 1100]);
    expect(curve.at(-1)).toMatchObject({ time: buyAndHold.at(-1).time, equity: 960 });
  });

  it('trades on no bar that the clock has not reached', async () => {
    const { paper, verdict, at } = world();
    await paper.follow(await verdict());
    const view = await at('06-06T01:00', prices(100, 100, 115, 115, 115));
    expect(view).toMatchObject({ equity: '1000', positions: [{ price: 100 }] });
  });

  it('waits at a jump that is in doubt, and is no poorer on an adjusted file', async () => {
    const { paper, verdict, at } = world();
    await paper.follow(await verdict());
    expect(await at('06-09T01:00', prices(100, 100, 10, 10, 10))).toMatchObject({
      equity: '1000',
      problems: [expect.stringContaining('say which with --jump')],
    });
    const view = await at('06-09T02:00', rescaled(prices(100, 100, 100, 100, 100), 0.1));
    expect(view).toMatchObject({ equity: '1000', positions: [{ units: '20', stop: 9, price: 10 }] });
    expect(view.buyAndHold.at(-1).equity).toBeCloseTo(1000);
  });

  it('goes on from short files and the files of later debates, long after its call is scored', async () => {
    const { core, paper, verdict, at } = world();
    const all = prices(...Array.from({ length: 60 }, (_, day) => 100 + (day % 7)));
    await paper.follow(await verdict());
    await at('07-04T01:00', all.slice(40, 91));
    await at('08-03T01:00');
    await debateToEnd(core, { symbol: 'BTC/USDT', file: fileOf(all.slice(58)) });
    expect((await at('08-03T02:00')).positions).toMatchObject([{ pricedAt: all.at(-2).closedAt }]);
  });

  it('is refused when stale or on other prices, and is not cancelled by holding the file back', async () => {
    const { paper, verdict, at } = world();
    await expect(
      paper.follow(
        await verdict(
          prices()
            .slice(0, -1)
            .map((bar) => ({ ...bar, time: bar.time - 864e6 })),
        ),
      ),
    ).rejects.toThrow('stale');
    const id = await verdict();
    await paper.cancel((await paper.follow(id)).id);
    const order = await paper.follow(id);
    const other = generatedCandles({ count: 61, start: '2024-04-04', seed: 9 });
    await expect(paper.follow(await verdict(other))).rejects.toThrow('other prices');
    await at('08-01T01:00');
    await expect(paper.cancel(order.id)).rejects.toThrow('too late');
  });

  it("is followed by itself, outlives its session, and says when it takes the account's currency", async () => {
    const { core, paper, verdict, at } = world('EUR');
    await paper.setAutoFollow('all');
    const id = await verdict(prices(), {}, 'XYZ');
    await at('06-04T11:00');
    core.library.bin.put([id]);
    core.library.bin.empty();
    expect(await at('06-07T01:00', prices(100, 100, 100), 'XYZ')).toMatchObject({
      fills: [{ ref: id, value: '200' }],
      problems: expect.arrayContaining([expect.stringContaining('taken to be in EUR')]),
    });
  });
});
