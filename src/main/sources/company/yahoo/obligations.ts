import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '../../../../shared/time';
import { UNCHECKED } from '../../markets/yahoo/client';
import type { Web } from '../../web/web';
import { askYahoo, presentOnly, yahooNumber, yahooTime, type Known } from './client';

/** What a company pays its owners and owes its lenders, as Yahoo shows it today. Null is missing. */
export interface Obligations {
  /** In points. */
  dividendYield: number | null;
  exDividendAt: number | null;
  debtToEquity: number | null;
  debtToEbitda: number | null;
}

const replySchema = z.object({
  summaryDetail: z
    .object({ dividendYield: yahooNumber, yield: yahooNumber, exDividendDate: yahooTime })
    .optional(),
  financialData: z
    .object({ debtToEquity: yahooNumber, totalDebt: yahooNumber, ebitda: yahooNumber })
    .optional(),
});

function obligationsOf({
  summaryDetail: detail,
  financialData: data,
}: z.infer<typeof replySchema>): Obligations {
  // A fund's yield has a field of its own.
  const fraction = detail?.dividendYield ?? detail?.yield ?? null;
  const { debtToEquity = null, totalDebt = null, ebitda = null } = data ?? {};
  return {
    dividendYield: fraction === null ? null : fraction * 100,
    exDividendAt: detail?.exDividendDate ?? null,
    // Yahoo gives this one ratio in points.
    debtToEquity: debtToEquity !== null && debtToEquity >= 0 ? debtToEquity / 100 : null,
    debtToEbitda: totalDebt !== null && ebitda !== null && ebitda > 0 ? totalDebt / ebitda : null,
  };
}

export function loadObligations(web: Web, symbol: string, asOfMs: number): Promise<Known<Obligations>> {
  return presentOnly(web, asOfMs, {
    key: `yahoo:obligations:${symbol}`,
    what: 'dividend or debt figures',
    freshForMs: 6 * HOUR_MS,
    maxAgeMs: 3 * DAY_MS,
    fetch: () =>
      askYahoo(web, replySchema.transform(obligationsOf), (yahoo) =>
        yahoo.quoteSummary(symbol, { modules: replySchema.keyof().options }, UNCHECKED),
      ),
  });
}
