import { z } from 'zod';
import { plural } from '../../../shared/figures';
import { MINUTE_MS } from '../../../shared/time';
import type { Mentions } from '../../analysis/crowd';
import type { Probe } from '../services';
import { jsonOf, type Service, type Web } from '../web/web';
import { observe, type Observed } from './readings';
import type { Ticker } from './ticker';

const APEWISDOM: Service = { name: 'ApeWisdom', rate: { requests: 6, perMs: 1000 } };
/** Of 100 symbols each. Further down, a symbol has too few mentions for a trend. */
const MOST_PAGES = 3;

const count = z.union([z.int().min(0), z.string().regex(/^\d+$/).transform(Number)]);

const pageSchema = z.object({
  pages: count,
  results: z.array(
    z
      .object({
        ticker: z.string(),
        rank: count,
        mentions: count.nullish(),
        mentions_24h_ago: count.nullish(),
      })
      .transform(({ mentions, mentions_24h_ago, ...row }) => ({
        ...row,
        mentions: mentions ?? null,
        before: mentions_24h_ago ?? null,
      })),
  ),
});
type Page = z.infer<typeof pageSchema>;

async function fetchPage(web: Web, filter: string, page: number): Promise<Page> {
  const url = `https://apewisdom.io/api/v1.0/filter/${filter}/page/${page}`;
  return jsonOf(await web.send(APEWISDOM, url), pageSchema);
}

/** The later pages that fail only make the list shorter. */
async function fetchList(web: Web, filter: string): Promise<Page['results']> {
  const { pages, results } = await fetchPage(web, filter, 1);
  const later = await Promise.allSettled(
    Array.from({ length: Math.min(pages, MOST_PAGES) - 1 }, (_, index) => fetchPage(web, filter, index + 2)),
  );
  return [...results, ...later.flatMap((page) => (page.status === 'fulfilled' ? page.value.results : []))];
}

/** How often Reddit's trading forums name it. That measures attention, and has no direction. */
export function redditMentions(
  web: Web,
  { listed, isCoin }: Ticker,
  asOfMs: number,
): Promise<Observed<Mentions>> {
  const filter = isCoin ? 'all-crypto' : 'all-stocks';
  return observe<Page['results'], Mentions>(
    web,
    {
      series: `apewisdom:${listed}`,
      lookup: {
        service: APEWISDOM,
        key: `apewisdom:${filter}`,
        freshForMs: 30 * MINUTE_MS,
        fetch: () => fetchList(web, filter),
      },
      read(rows) {
        const row = rows.find(({ ticker }) => ticker === listed);
        return row && row.mentions !== null
          ? { value: { mentions: row.mentions, before: row.before, rank: row.rank } }
          : {
              missing: `ApeWisdom gave no count for it among its ${plural(rows.length, 'most mentioned symbol')}.`,
            };
      },
    },
    asOfMs,
  );
}

export const APEWISDOM_PROBE: Probe = {
  name: APEWISDOM.name,
  purpose: 'Mentions on Reddit',
  async run({ web }) {
    const { results } = await fetchPage(web, 'all-stocks', 1);
    return results.length > 0
      ? { status: 'works', detail: `It ranks ${plural(results.length, 'stock')} on its first page.` }
      : {
          status: 'fails',
          detail: 'ApeWisdom lists no stocks.',
          mend: 'It depends on Reddit; try again later.',
        };
  },
};
