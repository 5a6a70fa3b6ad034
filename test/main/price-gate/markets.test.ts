import { describe, expect, it } from 'vitest';
import { isoDate } from '../../../src/shared/time';
import { generatedCandles } from '../../support/generated-candles';
import { refusalOf, rig } from '../sources/markets/rig';
import { dayOf, furthestOff, sound, times } from './bars';
import { asText } from '../../support/as-text';

const right = sound({ price: 400 });
const start = isoDate(right[299].closedAt + 1);
const LONDON = { name: 'Acme', currency: 'GBp', zone: 'Europe/London' };
/** Yahoo sends 32-bit floats. */
const NOISE = 1e-6;

const served = (candles, stock = {}) =>
  rig({ start, stocks: { 'ACME.L': { ...LONDON, ...stock } }, candles: { 'ACME.L': candles } });

describe("Yahoo's bars", () => {
  it.each([
    ['in pounds', times(right, 297, 300, 0.01)],
    ['with a spike', times(right, 290, 292, 100)],
  ])('%s are mended for a debate, a span, a valuation and from the cache', async (_, faulty) => {
    const { load, markets, open, clock } = await served(faulty);
    const span = await markets.span({
      symbol: 'ACME.L',
      timeframe: '1d',
      fromMs: right[291].time,
      toMs: clock.now(),
    });
    const tape: any = await markets.tape('ACME.L', clock.now());
    for (const { candles, notes } of [await load('ACME.L'), await open({ offline: true }).load('ACME.L')]) {
      expect(furthestOff(candles, right)).toBeLessThan(NOISE);
      expect(notes).toEqual([expect.stringMatching(/^Mended \d bars/)]);
    }
    expect(furthestOff(tape.value.candles, right)).toBeLessThan(NOISE);
    expect(furthestOff(span.adjusted, right.slice(291))).toBeLessThan(NOISE);
  });

  it('are mended before weeks are made of them', async () => {
    const weeks = async (candles) =>
      (await (await served(candles)).load('ACME.L', { timeframe: '1w' })).candles;
    expect(furthestOff(await weeks(times(right, 281, 283, 100)), await weeks(right))).toBeLessThan(NOISE);
  });

  it('are restated for a split that is listed but not applied, on either side of it', async () => {
    // The stand-in applies its splits, so the earlier bars are given the opposite.
    const { load } = await served(times(right, 0, 290, 1 / 50, 50), {
      splits: [{ date: dayOf(right, 290), ratio: 1 / 50 }],
    });
    const { candles, notes } = await load('ACME.L');
    expect(furthestOff(candles, times(right, 0, 300, 50))).toBeLessThan(NOISE);
    expect(notes).toEqual([expect.stringContaining('lists but had not applied')]);
    const before = await load('ACME.L', { asOfMs: right[280].closedAt });
    expect(furthestOff(before.candles, right.slice(0, 281))).toBeLessThan(NOISE);
    expect(before.notes).toEqual([]);
  });

  it('give neither a debate nor a value while the last one is in doubt', async () => {
    const { load, markets, clock } = await served(times(right, 299, 300, 7.4));
    const question = expect.stringContaining(`--jump "ACME.L@${dayOf(right, 299)}=wrong"`);
    expect(await refusalOf(load('ACME.L'))).toEqual({ kind: 'bad-input', message: question });
    expect(asText(await markets.tape('ACME.L', clock.now()))).toEqual({ missing: question });
  });

  it('never pass off an earlier close for a last one below zero', async () => {
    const { load } = await served(right.with(299, { ...right[299], low: -40, close: -37 }));
    expect((await refusalOf(load('ACME.L'))).message).toContain('has a price of zero or less');
  });

  it('put a live price in pounds into pence', async () => {
    const { load, markets } = await served(right);
    await load('ACME.L');
    const quote = { price: right[299].close / 100, at: start, source: 'Yahoo Finance' };
    expect(markets.inUnitOfBars('ACME.L', quote).price).toBeCloseTo(right[299].close, 4);
  });
});

it("an exchange's spike is mended", async () => {
  const coin = generatedCandles({ count: 300 });
  const { load } = await rig({
    start: isoDate(coin[299].closedAt + 1),
    candles: { 'BTC/USDT': times(coin, 290, 291, 100) },
  });
  expect(furthestOff((await load('BTC/USDT')).candles, coin)).toBeLessThan(NOISE);
});
