import { describe, expect, it } from 'vitest';
import { isoDate } from '../../src/shared/time';
import { hasChromium } from '../support/chromium';
import { generatedCandles, toCsv } from '../support/generated-candles';
import { button, dropFile, region, sharedWindow } from './support/window';

describe.skipIf(!hasChromium)('a price file that is sent in pieces', () => {
  const { open } = sharedWindow();

  it('is debated up to its last bar', async () => {
    const candles = generatedCandles({ count: 30_000, timeframe: '1h', start: '2020-01-01', noise: 0.003 });
    const csv = toCsv(candles);
    expect(csv.length).toBeGreaterThan(1_000_000);
    const page = await open();
    await dropFile(page, 'BTC-USDT.csv', csv);
    await button(page, 'Start debate').click();
    expect(await region(page, 'Verdict').innerText()).toContain(
      `on old prices that end on ${isoDate(candles.at(-1).time)}`,
    );
  });
});
