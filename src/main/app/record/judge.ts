import { horizonEnd, type Call, type Outcome } from '../../../shared/record/call';
import type { PricesAfter } from '../../../shared/record/views';
import { isoDate } from '../../../shared/time';
import { measure, outcomeOf, type Unscored } from '../../record/scoring/outcome';

function explain(why: Unscored, call: Call, { source, timeframe, isFile, question }: PricesAfter): string {
  if (question && why === 'short') return question;
  if (why === 'no-bar') return `No whole ${timeframe} bar lies within its horizon.`;
  if (why === 'hole') return `The prices from ${source} have a hole where its horizon begins or ends.`;
  const remedy = isFile ? 'add a later price file' : 'it is scored once later bars are in';
  return `The prices from ${source} do not yet run past ${isoDate(horizonEnd(call))}; ${remedy}.`;
}

/** The outcome on these prices, or a sentence on why they can't give it. */
export function judge(call: Call, prices: PricesAfter, nowMs: number): Outcome | string {
  const { candles, adjusted } = prices;
  if ('missing' in adjusted) return adjusted.missing;
  const measured = measure(call, candles, nowMs);
  if (typeof measured === 'string') return explain(measured, call, prices);
  // The prices are those on the chart, and only the return has the dividends in it.
  return { ...measured, change: outcomeOf(call, adjusted, nowMs)?.change ?? measured.change };
}
