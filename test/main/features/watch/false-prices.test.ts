import { describe, expect, it } from 'vitest';
import { answersOffered } from '../../../../src/shared/message';
import { HOUR_MS, MINUTE_MS } from '../../../../src/shared/time';
import { commandLine } from '../../../support/cli';
import { toCsv } from '../../../support/generated-candles';
import { bars, keepOnly, kindsOf, onFile, setUpEntry, watchRig } from './rig';

const TRIGGERS = { level: {}, move: {}, rsi: {}, breakout: {}, volume: {} };
const LEVELS = [
  { side: 'below', price: 90 },
  { side: 'above', price: 110 },
];
const times = (factor: number, volume = 1000) => ({
  open: 100 * factor,
  high: 101 * factor,
  low: 99 * factor,
  close: 100 * factor,
  volume,
});
const titles = (alerts) => alerts.map(({ title }) => title);

/** A file that trades at weekends is taken for a coin's, which has no splits. */
const weekdays = (then = []) => bars(then).filter(({ time }) => new Date(time).getUTCDay() % 6);

describe('a watched file', () => {
  async function watchedStock() {
    const rig = await onFile(TRIGGERS, weekdays(), 'ACME');
    setUpEntry(rig.core, rig.id, { levels: LEVELS });
    return { ...rig, row: () => rig.watch.lists.view().entries[0] };
  }

  it('that is not adjusted for a split raises no alert, and its levels follow', async () => {
    const { see, row } = await watchedStock();
    expect(await see(weekdays([times(0.25, 4000)]))).toEqual([]);
    expect(row()).toMatchObject({ changePercent: expect.closeTo(-0.2, 1), problem: null });
    expect(row().setup.levels.map(({ price }) => price)).toEqual([22.5, 27.5]);
    const [alert] = await see(weekdays([times(0.25, 4000), times(0.22, 4000)]));
    expect(alert.body).toContain('your level of 22.50');
  });

  it.each([100, 0.01, 3])('with a spike of %s times that comes back raises no alert', async (factor) => {
    const { see, row } = await watchedStock();
    expect(await see(weekdays([times(factor), 100]))).toEqual([]);
    expect(row().setup.levels).toEqual(LEVELS);
  });

  it('with a real crash raises one', async () => {
    const { see } = await watchedStock();
    const [alert] = await see(weekdays([{ open: 50, high: 58, low: 44, close: 47, volume: 30_000 }]));
    expect(kindsOf(alert)).toEqual(expect.arrayContaining(['level', 'move']));
  });

  it('that ends in a jump asks once, is not paused, and goes on when the next bar settles it', async () => {
    const { watch, see, row, writePrices, goTo, clock } = await watchedStock();
    writePrices('p.csv', weekdays([times(0.3)]));
    watch.start();
    for (let tries = 0; tries < 8; tries++) await goTo(clock.now() + 15 * MINUTE_MS);
    expect(row()).toMatchObject({ paused: null, price: { price: 100.2 } });
    expect(answersOffered(row().parts).map(({ answer }) => answer)).toContain('wrong');
    expect(titles(watch.alerts())).toEqual(['ACME: Price in doubt']);
    expect(await see(weekdays([times(0.3), 100]))).toEqual([]);
    expect(row().problem).toBeNull();
  });

  it('takes the answer from a flag', async () => {
    const cli = commandLine();
    await cli.run('watch', 'add', 'ACME', '--prices', cli.write('p.csv', toCsv(weekdays())), '--below', '90');
    cli.write('p.csv', toCsv(weekdays([times(0.3)])));
    const asked = await cli.run('watch', 'run', '--once');
    expect(asked).toMatchObject({ code: 1, stderr: expect.stringContaining('ACME@2023-04-11=real') });
    const { alerts } = await cli.json('watch', 'run', '--once', '--jump', 'ACME@2023-04-11=real');
    expect(alerts).toMatchObject([{ body: expect.stringContaining('your level of 90.00') }]);
  });
});

describe('a live price', () => {
  async function quoted(symbol: string, stock: object, factor: number) {
    const candles = { [symbol]: bars([100]) };
    const rig = await watchRig('2023-04-11T14:00Z', {
      candles,
      stocks: { [symbol]: { name: 'Acme', ...stock } },
    });
    const { watch } = rig.core;
    keepOnly(rig.core, TRIGGERS);
    const [{ id }] = await watch.add({ text: symbol });
    setUpEntry(rig.core, id, { levels: LEVELS });
    Object.assign(candles[symbol][100], times(factor));
    watch.start();
    const wait = async (durationMs: number) => {
      const endMs = rig.clock.now() + durationMs;
      while (rig.clock.now() < endMs) await rig.goTo(rig.clock.now() + 5 * MINUTE_MS);
    };
    await wait(10 * MINUTE_MS);
    return { watch, wait, today: candles[symbol][100], row: () => watch.lists.view().entries[0] };
  }

  it('in pounds beside bars in pence is read in pence', async () => {
    const london = { currency: 'GBp', zone: 'Europe/London', hours: [8, 16.5] };
    const { watch, wait, today, row } = await quoted('ACME.L', london, 0.0101);
    expect([watch.alerts(), row().problem, row().price.price]).toEqual([[], null, expect.closeTo(101)]);
    Object.assign(today, times(0.0089));
    await wait(5 * MINUTE_MS);
    expect(watch.alerts()).toMatchObject([{ body: expect.stringContaining('The price was 89.00') }]);
  });

  it.each([0.25, 100])(
    'at %s times the close is told as a doubt, once, and reaches no trigger',
    async (factor) => {
      const { watch, wait, today, row } = await quoted('ACME', {}, factor);
      await wait(1.5 * HOUR_MS);
      expect(titles(watch.alerts())).toEqual(['ACME: Price in doubt']);
      expect(row()).toMatchObject({ problem: expect.stringContaining('a split'), price: { price: 100 } });
      Object.assign(today, times(1.01));
      await wait(5 * MINUTE_MS);
      expect([row().problem, row().price.price, watch.alerts().length]).toEqual([null, 101, 1]);
    },
  );
});
