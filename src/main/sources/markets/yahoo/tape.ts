import { RostrumError } from '../../../../shared/errors';
import type { Sourced } from '../../../../shared/market';
import { HOUR_MS, startOfDay } from '../../../../shared/time';
import { firstDoubt } from '../../../analysis/price-gate/gate';
import { LONGEST_SLIP_BARS } from '../../../analysis/price-gate/mends';
import type { Tape } from '../../../analysis/splits';
import { readDocument, writeDocument } from '../../web/documents';
import type { Runtime } from '../runtime';
import { YAHOO_NAME } from './client';
import { stockBars, unpricedLastBar } from './history';

const lacking = (why: string): Sourced<Tape> => ({
  missing: `It needs prices and splits from ${YAHOO_NAME}, which ${why}.`,
});
const UNLISTED = lacking('has none for this symbol on that date');

export async function stockTape(runtime: Runtime, symbol: string, asOfMs: number): Promise<Sourced<Tape>> {
  const { database, clock, offline } = runtime;
  // A price file may be of a symbol that Yahoo lacks, and each debate on it would ask again.
  const refusalKey = `yahoo:no-tape:${symbol}`;
  const refusal = readDocument<number>(database, refusalKey);
  if (refusal?.value === startOfDay(asOfMs) && clock.now() - refusal.fetchedAt < HOUR_MS) return UNLISTED;
  try {
    const bars = await stockBars(runtime, symbol, { timeframe: '1d', asOfMs });
    const { candles, instrument, splits, doubts } = bars.history;
    // A jump of the last few days may yet prove false. An older one leaves the last price right, whatever it was.
    const { question } = firstDoubt(doubts, candles.at(-1 - LONGEST_SLIP_BARS)?.closedAt ?? 0);
    if (question) return { missing: question };
    if (unpricedLastBar(bars, asOfMs)) return lacking('gives a last price of zero or less');
    const checkedAt = Math.min(bars.chart.fetchedAt, asOfMs);
    return { value: { candles, currency: instrument.currency, splits, checkedAt }, source: YAHOO_NAME };
  } catch (error) {
    if (!(error instanceof RostrumError)) throw error;
    if (error.kind !== 'bad-input') return lacking(offline ? 'are not in the cache' : 'did not send them');
    writeDocument(database, refusalKey, { value: startOfDay(asOfMs), fetchedAt: clock.now() });
    return UNLISTED;
  }
}
