import { DAY_MS, HOUR_MS } from '../../../src/shared/time';
import { noise, type Service } from './world';

export const NEWS_HOSTS = {
  yahoo: 'feeds.finance.yahoo.com',
  coindesk: 'www.coindesk.com',
  cointelegraph: 'cointelegraph.com',
  finnhub: 'finnhub.io',
};

/** The only key that the stand-in for Finnhub accepts. */
export const FINNHUB_KEY = 'stand-in-finnhub-key';

const EVENTS = [
  'rallies on strong demand',
  'wins a large customer',
  'gains after an upgrade',
  'slips in quiet trading',
  'is the subject of a conference talk',
  'faces a lawsuit from a supplier',
];
const PLACES = 'Oslo Lima Seoul Cairo Perth Quito Dublin Osaka Austin Lagos Porto Pune Turin'.split(' ');
const GAP_MS = 9 * HOUR_MS;

/** Invented stories, newest first. A function of time alone, so moving "now" never rewrites the past. */
function stories(subject: string, fromMs: number, toMs: number) {
  const found = [];
  for (let slot = Math.floor(toMs / GAP_MS); slot * GAP_MS >= fromMs; slot--) {
    const event = EVENTS[Math.floor(noise(`${subject}${slot}`) * EVENTS.length)];
    const title = `${subject} ${event}, says ${PLACES[slot % PLACES.length]} desk`;
    found.push({ id: `${subject}-${slot}`, slot, title, timeMs: slot * GAP_MS });
  }
  return found;
}

export interface FeedItem {
  title: string;
  timeMs: number;
  id?: string;
  link?: string;
}

export function rss(items: FeedItem[]) {
  const entries = items.map(
    ({ title, timeMs, id = title, link = 'https://news.example/story' }) =>
      `<item><title><![CDATA[${title}]]></title><guid><![CDATA[${id}]]></guid><link>${link}</link><pubDate>${new Date(timeMs).toUTCString()}</pubDate></item>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel><title>Stand-in</title>${entries.join('')}</channel></rss>`;
}

const latest = (subjects: string[], nowMs: number) => ({
  body: rss(subjects.flatMap((subject) => stories(subject, nowMs - 5 * DAY_MS, nowMs))),
  headers: { 'content-type': 'application/xml' },
});

const yahooFeed: Service = (world, path, query) =>
  path === '/rss/2.0/headline' ? latest([query.s], world.now()) : undefined;

const coinFeed =
  (feedPath: string): Service =>
  (world, path) =>
    path === feedPath ? latest(['Bitcoin', 'Ether'], world.now()) : undefined;

const finnhub: Service = (world, path, query, { headers }) => {
  if (headers['x-finnhub-token'] !== FINNHUB_KEY) return { status: 401, body: { error: 'Unknown key' } };
  const nowMs = world.now();
  const found = {
    '/api/v1/news': () => stories('Bitcoin', nowMs - DAY_MS, nowMs),
    '/api/v1/company-news': () =>
      stories(query.symbol, Date.parse(query.from), Math.min(nowMs, Date.parse(query.to) + DAY_MS - 1)),
  }[path]?.();
  return (
    found && {
      body: found.map(({ slot, title, timeMs }) => ({
        id: slot,
        datetime: timeMs / 1000,
        headline: title,
        source: 'Stand-in Wire',
      })),
    }
  );
};

export const NEWS_SERVICES: Record<string, Service> = {
  [NEWS_HOSTS.yahoo]: yahooFeed,
  [NEWS_HOSTS.coindesk]: coinFeed('/arc/outboundfeeds/rss'),
  [NEWS_HOSTS.cointelegraph]: coinFeed('/rss'),
  [NEWS_HOSTS.finnhub]: finnhub,
};
