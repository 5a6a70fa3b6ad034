import type { Instrument } from '../../../shared/market';
import { say, type Message } from '../../../shared/message';
import type { Report } from '../../analysis/news/stories';
import type { Services } from '../services';
import { listOf, sentenceOf } from '../web/failure';
import { withDeadline } from '../web/sender';
import type { Web } from '../web/web';
import { keepItems, keptReports, type Span } from './archive';
import type { Feed, Poll } from './feed';
import { finnhubAccess, finnhubFeed } from './finnhub';
import { mentionTest } from './mentions';
import { rssFeeds } from './rss-feeds';

/** Shorter than other sources', since every debate waits for the news. A late reply still joins the archive. */
const FEED_DEADLINE_MS = 5000;

export interface Headlines {
  reports: Report[];
  /** Where they came from. */
  origin: string;
  missing: { what: string; why: Message }[];
  notes: Message[];
}

/** Null once the archive has the answer; otherwise why it does not. */
async function ask(web: Web, feed: Feed, poll: Poll): Promise<Message | null> {
  const loading = web.load({
    service: feed.service,
    key: `news:${feed.key}:${poll.key}`,
    freshForMs: poll.freshForMs,
    async fetch() {
      const items = await poll.fetch();
      keepItems(web.database, items, {
        feed: feed.key,
        seenMs: web.clock.now(),
        hasHistory: feed.hasHistory,
      });
      return items.length;
    },
  });
  try {
    const found = await withDeadline(web.clock, FEED_DEADLINE_MS, loading);
    return 'missing' in found ? found.missing : found.stale;
  } catch (error) {
    return sentenceOf(feed.service.name, error);
  }
}

async function refresh(web: Web, feed: Feed, isPresent: boolean): Promise<Message | null> {
  if (!isPresent && !feed.hasHistory)
    return `${feed.service.name} shows only the present, so a past date has only what Rostrum had kept by then.`;
  if ('missing' in feed.polls) return feed.polls.missing;
  const faults = await Promise.all(feed.polls.map((poll) => ask(web, feed, poll)));
  return faults.find((fault) => fault !== null) ?? null;
}

/** Brings each feed's archive up to date where it can, then reads the archive. */
export async function loadHeadlines(
  instrument: Instrument,
  { fromMs, asOfMs }: Omit<Span, 'seenByMs'>,
  services: Services,
): Promise<Headlines> {
  const { web, settings } = services;
  const isPresent = web.isPresent(asOfMs);
  const span = (): Span => ({ fromMs, asOfMs, seenByMs: isPresent ? web.clock.now() : asOfMs });
  const feeds = [
    ...rssFeeds(web, instrument, settings.newsFeeds),
    finnhubFeed(web, await finnhubAccess(services), instrument, span()),
  ].filter((feed) => feed !== null);
  const read = await Promise.all(
    feeds.map(async (feed) => {
      const fault = await refresh(web, feed, isPresent);
      const kept = keptReports(web.database, feed.key, span());
      const mentions = feed.isGeneral && kept.length > 0 && mentionTest(instrument);
      return { feed, fault, reports: mentions ? kept.filter(({ title }) => mentions(title)) : kept };
    }),
  );
  const giving = read.filter(({ reports }) => reports.length > 0);
  return {
    reports: giving.flatMap(({ reports }) => reports),
    origin: listOf(giving.map(({ feed }) => feed.label)),
    missing: read.flatMap(({ feed, fault, reports }) =>
      fault && reports.length === 0 ? [{ what: `Headlines from ${feed.label}`, why: fault }] : [],
    ),
    notes: giving.flatMap(({ fault }) => (fault ? [say`${fault} Its headlines come from the archive.`] : [])),
  };
}
