import { z } from 'zod';
import type { Quote } from '../../../../shared/market';
import { isoTime } from '../../../../shared/time';
import { askYahoo, yahooNumber, yahooText, yahooTime } from '../../company/yahoo/client';
import { SourceFailure } from '../../web/failure';
import type { Web } from '../../web/web';
import { inBatches } from '../batches';
import type { Markets } from '../markets';
import { isPrice } from '../prices';
import { noQuote, type AskedQuote } from '../quotes';
import { UNCHECKED, YAHOO_NAME } from './client';

const BATCH_SIZE = 100;
/** Without the quote service each stock takes a request, and this many are made in a second. */
const SINGLES_PER_SECOND = 10;

const replySchema = z.array(
  z.object({ symbol: yahooText, regularMarketPrice: yahooNumber, regularMarketTime: yahooTime }),
);

async function askTogether(web: Web, symbols: string[]): Promise<[string, Quote][]> {
  const rows = await askYahoo(web, replySchema, (yahoo) => yahoo.quote(symbols, {}, UNCHECKED));
  if (!rows) throw new SourceFailure('has no quote service');
  return rows.flatMap(({ symbol, regularMarketPrice: price, regularMarketTime: atMs }): [string, Quote][] =>
    symbol && isPrice(price) && atMs ? [[symbol, { price, at: isoTime(atMs), source: YAHOO_NAME }]] : [],
  );
}

/** Stops as soon as a whole second's requests fail alike, since Yahoo is then down or limiting them. */
async function askSingly(web: Web, markets: Markets, symbols: string[]): Promise<AskedQuote[]> {
  const found: AskedQuote[] = [];
  for (const batch of inBatches(symbols, SINGLES_PER_SECOND)) {
    if (found.length > 0) await web.clock.sleep(1000);
    const answers = await markets.quotes(
      batch.map((symbol) => ({
        instrument: { symbol, name: null, assetClass: 'stock', currency: null },
        exchange: null,
      })),
    );
    found.push(...answers);
    const [first] = answers;
    if (
      first &&
      'missing' in first &&
      answers.every((one) => 'missing' in one && one.missing === first.missing)
    )
      return symbols.map((_, at) => found[at] ?? first);
  }
  return found;
}

/** In the order of the symbols, which are in Yahoo's spelling. Where its quote service fails, the charts are asked. */
export async function stockQuotes(web: Web, markets: Markets, symbols: string[]): Promise<AskedQuote[]> {
  const found: AskedQuote[] = [];
  for (const batch of inBatches(symbols, BATCH_SIZE)) {
    try {
      const answers = await askTogether(web, [...new Set(batch)]);
      const quotes = new Map(answers.map(([symbol, quote]) => [symbol, markets.inUnitOfBars(symbol, quote)]));
      found.push(...batch.map((symbol) => quotes.get(symbol) ?? noQuote(YAHOO_NAME, symbol)));
    } catch (error) {
      if (!(error instanceof SourceFailure)) throw error;
      return [...found, ...(await askSingly(web, markets, symbols.slice(found.length)))];
    }
  }
  return found;
}
