import type { Headline } from '../../../shared/dossier/news';
import type { Report } from '../../analysis/news/stories';
import type { Database } from '../../store/database';

export interface Item {
  /** The feed's own name for the item, which outlives a change of title. */
  id: string;
  title: string;
  publisher: string;
  publishedMs: number;
  url?: string;
}

interface FeedReading {
  feed: string;
  seenMs: number;
  /** The source is a dated record, so an item that is new to the archive was knowable when it was published. */
  hasHistory: boolean;
}

/**
 * A row is never changed. An item that comes back with a later date keeps its first one, and so can't pass for
 * fresh; one with a new title gets a second row, known only from now, since the new words may hold hindsight.
 */
export function keepItems(
  database: Database,
  items: readonly Item[],
  { feed, seenMs, hasHistory }: FeedReading,
): void {
  const isKept = database.prepare('SELECT 1 FROM news_headlines WHERE feed = ? AND item = ?');
  const insert = database.prepare(
    `INSERT OR IGNORE INTO news_headlines (feed, item, title, publisher, published_at, first_seen_at, known_at, url)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  database
    .transaction(() => {
      for (const { id, title, publisher, publishedMs, url } of items) {
        const knownMs = hasHistory && !isKept.get(feed, id) ? publishedMs : Math.max(publishedMs, seenMs);
        insert.run(feed, id, title, publisher, publishedMs, seenMs, knownMs, url ?? null);
      }
    })
    .immediate();
}

export interface Span {
  /** Exclusive. */
  fromMs: number;
  asOfMs: number;
  /** The as-of time, or a moment later for a debate about the present, which fetches after it has begun. */
  seenByMs: number;
}

/** The items published in the span, each under the last title that it was known by. */
export function keptReports(database: Database, feed: string, span: Span): Report[] {
  // Most dates of a backtest are older than the archive, and this question is much the cheaper.
  const oldest = database
    .prepare<[string], { ms: number | null }>(
      'SELECT MIN(published_at) AS ms FROM news_headlines WHERE feed = ?',
    )
    .get(feed);
  if (span.asOfMs < (oldest?.ms ?? Infinity)) return [];
  return database
    .prepare<[Span & { feed: string }], Omit<Report, 'url'> & { latest: number; url: string | null }>(
      `SELECT title, publisher, url, published_at AS publishedMs, MIN(known_at, @asOfMs) AS knownMs, MAX(known_at) AS latest
       FROM news_headlines
       WHERE feed = @feed AND published_at > @fromMs AND published_at <= @asOfMs AND known_at <= @seenByMs
       GROUP BY item`,
    )
    .all({ ...span, feed })
    .map(({ latest: _latest, url, ...report }) => (url === null ? report : { ...report, url }));
}

/** Those of the headlines that the archive has a link for. A dossier holds no links, since a private feed's may hold a token. */
export function withLinks(
  database: Database,
  headlines: readonly Headline[],
): (Headline & { url: string })[] {
  const linked = database
    .prepare<[number, string], { title: string; publisher: string; url: string }>(
      `SELECT title, publisher, url FROM news_headlines
       WHERE published_at >= ? AND url IS NOT NULL AND publisher IN (SELECT value FROM json_each(?))
       ORDER BY length(title)`,
    )
    .all(
      Math.min(...headlines.map(({ publishedAt }) => Date.parse(publishedAt))),
      JSON.stringify(headlines.map(({ publisher }) => publisher)),
    );
  return headlines.flatMap((headline) => {
    // A headline has lost the byline that its feed may have ended it with.
    const item = linked.find(
      ({ title, publisher }) => publisher === headline.publisher && title.startsWith(headline.title),
    );
    return item ? { ...headline, url: item.url } : [];
  });
}
