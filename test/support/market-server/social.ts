import { HOUR_MS, MINUTE_MS, isoDate, isoTime } from '../../../src/shared/time';
import { noise, type Service } from './world';

export const SOCIAL_HOSTS = { stocktwits: 'api.stocktwits.com', apewisdom: 'apewisdom.io', x: 'api.x.com' };

export const twit = (user: number, atMs: number, tag: string | null, body = 'An invented post.') => ({
  body,
  created_at: isoTime(atMs).replace(/\.\d+/, ''),
  user: { id: user },
  entities: { sentiment: tag && { basic: tag } },
});

export const tweet = (user: number, atMs: number, text: string) => ({
  id: String(atMs),
  author_id: String(user),
  created_at: isoTime(atMs),
  text,
});

/** Two posts in three are tagged, and the share of bulls changes with the day. */
const stocktwits: Service = (world, path, query) => {
  const symbol = /^\/api\/2\/streams\/symbol\/(.+)\.json$/.exec(path)?.[1];
  if (!symbol) return undefined;
  const bulls = 0.55 + 0.45 * noise(`${symbol}${isoDate(world.now())}`);
  const first = Number(query.max ?? 1);
  const messages = Array.from({ length: 30 }, (_, offset) => {
    const index = first + offset;
    const tag = index % 3 === 0 ? null : noise(`${symbol}${index}`) < bulls ? 'Bullish' : 'Bearish';
    return twit(index, world.now() - index * 5 * MINUTE_MS, tag);
  });
  return { body: { cursor: { more: true, max: first + 30 }, messages } };
};

const apewisdom: Service = (world, path) => {
  const filter = /^\/api\/v1\.0\/filter\/(all-stocks|all-crypto)\/page\/1$/.exec(path)?.[1];
  if (!filter) return undefined;
  const tickers = filter === 'all-crypto' ? ['BTC.X', 'ETH.X'] : ['NVDA', 'AAPL', 'AMD'];
  const mentionsAt = (ticker: string, timeMs: number) =>
    Math.round(40 + 40 * noise(ticker + isoDate(timeMs)));
  const results = tickers.map((ticker, index) => ({
    rank: index + 1,
    ticker,
    mentions: mentionsAt(ticker, world.now()),
    mentions_24h_ago: mentionsAt(ticker, world.now() - 24 * HOUR_MS),
  }));
  return { body: { count: results.length, pages: 1, current_page: 1, results } };
};

const TEXTS = [
  'shares surge on record profit',
  'strong growth',
  'stock plunges on fraud',
  'earnings on Tuesday',
];

const x: Service = (world, path, query, sent) => {
  if (path !== '/2/tweets/search/recent') return undefined;
  if (!sent.headers.authorization) return { status: 401, body: { title: 'Unauthorized', status: 401 } };
  const data = Array.from({ length: Number(query.max_results) }, (_, index) =>
    tweet(index, world.now() - (index + 1) * MINUTE_MS, `${query.query.split(' ')[0]} ${TEXTS[index % 4]}`),
  );
  return { body: { data, meta: { result_count: data.length } } };
};

export const SOCIAL_SERVICES = {
  [SOCIAL_HOSTS.stocktwits]: stocktwits,
  [SOCIAL_HOSTS.apewisdom]: apewisdom,
  [SOCIAL_HOSTS.x]: x,
};
