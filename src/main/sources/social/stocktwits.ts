import { z } from 'zod';
import { plural } from '../../../shared/figures';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/time';
import { moodOf, type Mood, type Opinion } from '../../analysis/crowd';
import type { Probe } from '../services';
import { SourceFailure, reasonOf } from '../web/failure';
import { jsonOf, type Service, type Web } from '../web/web';
import { observe, type Observed } from './readings';
import type { Ticker } from './ticker';

const STOCKTWITS: Service = { name: 'StockTwits', rate: { requests: 200, perMs: HOUR_MS } };
const RECENT_MS = 3 * DAY_MS;
/** A page holds 30 posts, and many take no side. */
const MOST_PAGES = 3;
const ENOUGH_AUTHORS = 30;
const SCORES = new Map([
  ['Bullish', 1],
  ['Bearish', -1],
]);

const pageSchema = z.object({
  cursor: z.object({ more: z.boolean(), max: z.number().nullish() }).nullish(),
  messages: z.array(
    z.object({
      created_at: z.iso.datetime({ offset: true }).transform(Date.parse),
      user: z.object({ id: z.number() }),
      entities: z.object({ sentiment: z.object({ basic: z.string().nullish() }).nullish() }).nullish(),
    }),
  ),
});
type Page = z.infer<typeof pageSchema>;

/** Null for a symbol that it does not know. */
async function fetchPage(web: Web, listed: string, max?: number): Promise<Page | null> {
  const url = `https://api.stocktwits.com/api/2/streams/symbol/${listed}.json${max ? `?max=${max}` : ''}`;
  const response = await web.send(STOCKTWITS, url);
  return response.status === 404 ? null : jsonOf(response, pageSchema);
}

async function fetchOpinions(web: Web, listed: string): Promise<Opinion[] | null> {
  const sinceMs = web.clock.now() - RECENT_MS;
  let page = await fetchPage(web, listed);
  if (!page) return null;
  const opinions: Opinion[] = [];
  for (let count = 1; page; count++) {
    const { messages, cursor }: Page = page;
    const recent = messages.filter(({ created_at }) => created_at >= sinceMs);
    for (const { user, created_at, entities } of recent) {
      const score = SCORES.get(entities?.sentiment?.basic ?? '');
      if (score) opinions.push({ author: String(user.id), atMs: created_at, score });
    }
    const isDone =
      count === MOST_PAGES || recent.length < messages.length || moodOf(opinions).authors >= ENOUGH_AUTHORS;
    if (isDone || !cursor?.more || !cursor.max) break;
    // The pages that did arrive are still a sample, and its size is reported.
    page = await fetchPage(web, listed, cursor.max).catch((error: unknown) => (reasonOf(error), null));
  }
  return opinions;
}

/** From the Bullish and Bearish tags that authors put on their own posts. */
export function stocktwitsMood(web: Web, { listed }: Ticker, asOfMs: number): Promise<Observed<Mood>> {
  const series = `stocktwits:${listed}`;
  return observe<Opinion[] | null, Mood>(
    web,
    {
      series,
      lookup: {
        service: STOCKTWITS,
        key: series,
        freshForMs: 15 * MINUTE_MS,
        fetch: () => fetchOpinions(web, listed),
      },
      read: (opinions, untilMs) =>
        opinions
          ? { value: moodOf(opinions.filter(({ atMs }) => atMs <= untilMs)) }
          : { missing: 'StockTwits has no stream for this symbol.' },
    },
    asOfMs,
  );
}

export const STOCKTWITS_PROBE: Probe = {
  name: STOCKTWITS.name,
  purpose: 'The mood of posts',
  async run({ web }) {
    const page = await fetchPage(web, 'AAPL');
    if (!page) throw new SourceFailure('has no stream for AAPL');
    return { status: 'works', detail: `It gave ${plural(page.messages.length, 'post')} on AAPL.` };
  },
};
