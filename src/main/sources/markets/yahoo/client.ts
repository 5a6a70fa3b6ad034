import type YahooFinance from 'yahoo-finance2';
import { z } from 'zod';
import { SourceFailure, offlineFailure, unreadableReply } from '../../web/failure';

export const YAHOO_NAME = 'Yahoo Finance';

export type Interval = '1m' | '5m' | '15m' | '30m' | '1h' | '1d';

/** The library turns some of Yahoo's seconds into dates, and fewer once it meets a field it does not know. */
const timeMs = z.union([z.date().transform(Number), z.number().transform((seconds) => seconds * 1000)]);
const column = z.array(z.number().nullable());

const chartSchema = z.object({
  meta: z.object({
    symbol: z.string(),
    currency: z.string().nullish(),
    longName: z.string().nullish(),
    shortName: z.string().nullish(),
    fullExchangeName: z.string().nullish(),
    instrumentType: z.string().nullish(),
    exchangeTimezoneName: z.string(),
    regularMarketPrice: z.number().nullish(),
    regularMarketTime: timeMs.nullish(),
    currentTradingPeriod: z.object({ regular: z.object({ start: timeMs, end: timeMs }) }),
  }),
  timestamp: z.array(timeMs).default([]),
  indicators: z.object({
    quote: z.array(
      z.object({ open: column, high: column, low: column, close: column, volume: column.optional() }),
    ),
  }),
  events: z
    .object({
      splits: z
        .record(
          z.string(),
          z.object({ date: timeMs, numerator: z.number().positive(), denominator: z.number().positive() }),
        )
        .optional(),
      dividends: z.record(z.string(), z.object({ date: timeMs, amount: z.number() })).optional(),
    })
    .optional(),
});
export type ChartReply = z.infer<typeof chartSchema>;

const hitSchema = z.object({
  symbol: z.string().optional(),
  quoteType: z.string().optional(),
  longname: z.string().nullish(),
  shortname: z.string().nullish(),
  exchDisp: z.string().nullish(),
});
type SearchHit = z.infer<typeof hitSchema>;

/** Fails only with a `SourceFailure`. */
export interface Yahoo {
  /** Null if Yahoo has no such symbol. */
  chart(symbol: string, interval: Interval, fromMs: number, toMs: number): Promise<ChartReply | null>;
  search(query: string): Promise<SearchHit[]>;
}

export type Client = InstanceType<typeof YahooFinance>;

export class NotFound extends SourceFailure {}

/** The library's own check rejects a whole reply for one new field, so callers check only what they use. */
export const UNCHECKED = { validateResult: false } as const;

export function createYahoo(send: typeof fetch, offline: boolean): Yahoo {
  let client: Client | undefined;

  // Refusals are thrown here because the library prints them and drops their status.
  const sendOrThrow: typeof fetch = async (input, init) => {
    const response = await send(input, init);
    if (response.ok) return response;
    const reason = `refused the request (HTTP ${response.status})`;
    throw response.status === 404 ? new NotFound(reason) : new SourceFailure(reason);
  };

  async function call<T>(schema: z.ZodType<T>, ask: (yahoo: Client) => Promise<unknown>): Promise<T> {
    if (offline) throw offlineFailure();
    const { default: Library } = await import('yahoo-finance2');
    client ??= new Library({ fetch: sendOrThrow, versionCheck: false, suppressNotices: ['yahooSurvey'] });
    try {
      return schema.parse(await ask(client));
    } catch (error) {
      throw error instanceof SourceFailure ? error : unreadableReply(error);
    }
  }

  return {
    async chart(symbol, interval, fromMs, toMs) {
      const period = { period1: new Date(fromMs), period2: new Date(toMs) };
      const query = {
        ...period,
        interval,
        includePrePost: false,
        events: 'div|split',
        return: 'object',
      } as const;
      try {
        const reply = await call(chartSchema, (yahoo) => yahoo.chart(symbol, query, UNCHECKED));
        // A near match would be another company.
        return reply.meta.symbol.toUpperCase() === symbol ? reply : null;
      } catch (error) {
        if (error instanceof NotFound) return null;
        throw error;
      }
    },
    async search(query) {
      const reply = await call(z.object({ quotes: z.array(hitSchema) }), (yahoo) =>
        yahoo.search(query, { quotesCount: 10, newsCount: 0 }, UNCHECKED),
      );
      return reply.quotes;
    },
  };
}
