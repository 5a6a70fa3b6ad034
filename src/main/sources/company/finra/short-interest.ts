import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '../../../../shared/time';
import type { Message } from '../../../../shared/message';
import { isWeekend } from '../../../platform/days';
import { jsonOf, type Web } from '../../web/web';
import { FINRA, FINRA_POSTS_AFTER_MS } from './daily-volume';

export interface ShortInterest {
  settledOn: number;
  shares: number;
  daysToCover: number | null;
}

/** Eight business days, and one for a holiday among them. */
const LAG_WEEKDAYS = 9;
/** What FINRA writes when there was no volume to divide by. */
const NO_DAYS_TO_COVER = 999.99;

const rowSchema = z.object({
  symbolCode: z.string(),
  settlementDate: z.iso.date(),
  currentShortPositionQuantity: z.number().nonnegative(),
  daysToCoverQuantity: z.number().nullish(),
});

function publishedAt(settledOn: number): number {
  let day = settledOn;
  for (let left = LAG_WEEKDAYS; left > 0;) {
    day += DAY_MS;
    if (!isWeekend(day)) left--;
  }
  return day + FINRA_POSTS_AFTER_MS;
}

/** Every report on the stock, newest first. */
export async function askShortInterest(web: Web, symbol: string): Promise<ShortInterest[]> {
  const code = symbol.replace('-', '');
  const response = await web.send(
    FINRA,
    'https://api.finra.org/data/group/otcMarket/name/consolidatedShortInterest',
    {
      method: 'POST',
      headers: { accept: 'application/json', 'content-type': 'application/json' },
      body: JSON.stringify({
        compareFilters: [{ fieldName: 'symbolCode', compareType: 'EQUAL', fieldValue: code }],
        fields: rowSchema.keyof().options,
        limit: 5000,
      }),
    },
  );
  const rows = response.status === 204 ? [] : await jsonOf(response, z.array(rowSchema));
  return rows
    .filter(({ symbolCode }) => symbolCode === code)
    .map(({ settlementDate, currentShortPositionQuantity: shares, daysToCoverQuantity: days }) => ({
      settledOn: Date.parse(settlementDate),
      shares,
      daysToCover: days && days < NO_DAYS_TO_COVER ? days : null,
    }))
    .sort((a, b) => b.settledOn - a.settledOn);
}

/** The last report that had been published by then, however old. */
export async function loadShortInterest(
  web: Web,
  symbol: string,
  asOfMs: number,
): Promise<{ value: ShortInterest; knownAt: number } | { missing: Message }> {
  const found = await web.load({
    service: FINRA,
    key: `finra:short-interest:${symbol}`,
    freshForMs: web.freshFor(asOfMs, 12 * HOUR_MS),
    fetch: () => askShortInterest(web, symbol),
  });
  if ('missing' in found) return found;
  const value = found.value.find(({ settledOn }) => publishedAt(settledOn) <= asOfMs);
  if (!value) return { missing: 'FINRA had published no short interest for this symbol.' };
  return { value, knownAt: publishedAt(value.settledOn) };
}
