import { z } from 'zod';
import { DAY_MS } from '../../../../shared/time';
import type { Message } from '../../../../shared/message';
import { UNCHECKED } from '../../markets/yahoo/client';
import type { Web } from '../../web/web';
import { isUsListing } from '../listing';
import { askYahoo, presentOnly, yahooNumber, yahooSymbol, yahooText, type Known } from './client';
import type { Summary } from './summary';

/** Each costs a request. */
const MOST_CANDIDATES = 5;
const LIST = { what: 'list of similar companies', freshForMs: 7 * DAY_MS, maxAgeMs: 90 * DAY_MS };

const industryReply = z
  .object({
    data: z.object({
      topCompanies: z.array(z.object({ symbol: yahooText, marketWeight: yahooNumber })).default([]),
    }),
  })
  .transform(({ data }) => data.topCompanies);
type Member = z.infer<typeof industryReply>[number];

const watchedReply = z
  .object({ recommendedSymbols: z.array(z.object({ symbol: yahooText })) })
  .transform(({ recommendedSymbols }) => recommendedSymbols.map(({ symbol }) => symbol));

/** The largest US listings of an industry. The library has no method for this page, but lends its crumb. */
function loadIndustry(web: Web, key: string, asOfMs: number): Promise<Known<Member[]>> {
  const url = `https://query2.finance.yahoo.com/v1/finance/industries/${encodeURIComponent(key)}`;
  const query = (): Record<string, string> => ({ formatted: 'true', lang: 'en-US', region: 'US' });
  return presentOnly(web, asOfMs, {
    ...LIST,
    key: `yahoo:industry:${key}`,
    fetch: () => askYahoo(web, industryReply, (yahoo) => yahoo._fetch(url, query(), {}, 'json', true)),
  });
}

function loadAlsoWatched(web: Web, symbol: string, asOfMs: number): Promise<Known<(string | null)[]>> {
  return presentOnly(web, asOfMs, {
    ...LIST,
    key: `yahoo:also-watched:${symbol}`,
    fetch: () => askYahoo(web, watchedReply, (yahoo) => yahoo.recommendationsBySymbol(symbol, {}, UNCHECKED)),
  });
}

/** A company that is not among the largest is nearest to the smallest of them. */
function nearestInSize(members: readonly Member[], symbol: string): (string | null)[] {
  const size = ({ marketWeight }: Member): number => Math.log(Math.max(marketWeight ?? 0, 1e-6));
  const own = members.find((member) => member.symbol === symbol);
  const target = own ? size(own) : Math.min(...members.map(size));
  const distance = (member: Member): number => Math.abs(size(member) - target);
  return members.toSorted((a, b) => distance(a) - distance(b)).map((member) => member.symbol);
}

/**
 * Symbols that may be peers; the caller checks each one's industry. Yahoo lists industries for the US alone,
 * so elsewhere they are the stocks that its users also watch.
 */
export async function peerCandidates(
  web: Web,
  symbol: string,
  { industryKey }: Summary,
  asOfMs: number,
): Promise<{ value: string[] } | { missing: Message }> {
  if (!industryKey) return { value: [] };
  const industry = isUsListing(symbol) ? await loadIndustry(web, industryKey, asOfMs) : null;
  const found =
    industry && 'value' in industry
      ? { value: nearestInSize(industry.value, symbol) }
      : await loadAlsoWatched(web, symbol, asOfMs);
  if ('missing' in found) return found;
  const others = found.value
    .flatMap((name) => yahooSymbol(name ?? '') ?? [])
    .filter((name) => name !== symbol);
  return { value: [...new Set(others)].slice(0, MOST_CANDIDATES) };
}
