import type * as Feedsmith from 'feedsmith';
import { DAY_MS } from '../../../shared/time';
import { decodeText } from '../../platform/decode-text';
import { instantOf, readDate } from '../files/table/dates';
import { SourceFailure, unreadableReply } from '../web/failure';
import { textOf } from '../web/web';
import type { Item } from './archive';
import { plainLine, webLink } from './headline-text';

type Entry = Partial<Record<'id' | 'title' | 'link' | 'date' | 'source', string | undefined>>;

function entriesIn({ format, feed }: ReturnType<typeof Feedsmith.parseFeed<string>>): Entry[] {
  switch (format) {
    case 'rss':
      return (feed.items ?? []).map(({ guid, title, link, pubDate, dc, source }) => ({
        id: guid?.value,
        title,
        link,
        date: pubDate ?? dc?.dates?.[0],
        source: source?.title,
      }));
    case 'rdf':
      return (feed.items ?? []).map(({ title, link, dc }) => ({ title, link, date: dc?.dates?.[0] }));
    case 'atom':
      return (feed.entries ?? []).map(({ id, title, links, published, updated, source }) => ({
        id,
        title: title?.value,
        link: links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href,
        date: published ?? updated,
        source: source?.title?.value,
      }));
    case 'json':
      return (feed.items ?? []).map(({ id, title, url, date_published: date }) => ({
        id,
        title,
        link: url,
        date,
      }));
  }
}

/** The zones of RFC 822 that are ambiguous elsewhere. */
const RSS_ZONES: Record<string, string> = { CST: '-0600', CDT: '-0500', MST: '-0700', MDT: '-0600' };

function timeOf(date: string): number | null {
  const stamp = readDate(
    date.trim().replace(/\b[CM][SD]T$/, (zone) => RSS_ZONES[zone] ?? zone),
    'dmy',
  );
  // Only a month's name or a leading year makes the order of day and month certain.
  if (!stamp || /^\s*\d\d?[-/.]\d/.test(date)) return null;
  return date.includes(':') ? instantOf(stamp) : instantOf(stamp) + DAY_MS - 1;
}

/** The dated items of an RSS, Atom or JSON feed. An undated one could be of any age, and is left out. */
export async function feedItems(response: Response, feedName: string): Promise<Item[]> {
  if (!response.ok) await textOf(response);
  // Servers often claim Latin-1 for UTF-8, so the charset that they name is not used.
  const text = decodeText(new Uint8Array(await response.arrayBuffer()));
  // The parser is some 150 files, which a command that reads no feed need not load.
  const { parseFeed } = await import('feedsmith');
  let entries: Entry[];
  try {
    entries = entriesIn(parseFeed(text));
  } catch (cause) {
    throw unreadableReply(cause);
  }
  const idOf = ({ id, link }: Entry): string | undefined => id ?? link;
  const byId = Map.groupBy(entries, idOf);
  const items = entries.flatMap((entry): Item[] => {
    const title = plainLine(entry.title ?? '', 'title');
    const publishedMs = timeOf(entry.date ?? '');
    if (title === '' || publishedMs === null) return [];
    // Some feeds give every item the same link.
    const id = (byId.get(idOf(entry))?.length === 1 && idOf(entry)) || title;
    const site = URL.parse(entry.link ?? '')?.hostname.replace(/^www\./, '');
    const publisher = plainLine(entry.source || site || feedName, 'publisher');
    return [{ id, title, publishedMs, publisher, url: webLink(entry.link) }];
  });
  if (items.length === 0 && entries.length > 0)
    throw new SourceFailure('has no item with a title and a date');
  return items;
}
