import { plural } from '../../../shared/figures';
import type { NewsFeed } from '../../../shared/dossier/news';
import { aside, say } from '../../../shared/message';
import type { Probe } from '../services';
import { reasonOf } from '../web/failure';
import { fetchFinnhub, finnhubAccess } from './finnhub';
import { COIN_FEEDS, YAHOO_FEED, fetchFeed } from './rss-feeds';

function feedProbe(feed: NewsFeed, name: string, purpose: string): Probe {
  return {
    name,
    purpose,
    async run({ web }) {
      const { length } = await fetchFeed(web, feed, 'AAPL');
      const detail = `It lists ${plural(length, 'headline')}.`;
      const byFile = aside('give headlines with --news', {
        inWindow: 'attach a headline file under Options',
      });
      const mend = say`Try again later, add a feed of your own in Settings, or ${byFile}.`;
      return length > 0 ? { status: 'works', detail } : { status: 'fails', detail, mend };
    },
  };
}

const finnhubProbe: Probe = {
  name: 'Finnhub',
  purpose: 'Headlines, also for past dates',
  async run(services) {
    const access = await finnhubAccess(services);
    if (!('key' in access)) return { status: 'off', ...access };
    const { length } = await fetchFinnhub(services.web, access.key, 'news?category=general');
    return { status: 'works', detail: `It lists ${plural(length, 'headline')}.` };
  },
};

const ownFeedsProbe: Probe = {
  name: 'Your news feeds',
  purpose: 'Headlines',
  async run({ web, settings: { newsFeeds } }) {
    if (newsFeeds.length === 0)
      return { status: 'off', detail: 'You have none.', mend: 'Add an RSS or Atom feed in Settings.' };
    const faultsOf = (feed: NewsFeed): Promise<string[]> =>
      fetchFeed(web, feed, 'AAPL').then(
        () => [],
        (error: unknown) => [`${feed.name} ${reasonOf(error)}.`],
      );
    const faults = (await Promise.all(newsFeeds.map(faultsOf))).flat();
    return faults.length === 0
      ? { status: 'works', detail: `${plural(newsFeeds.length, 'feed')} answered.` }
      : { status: 'fails', detail: faults.join(' '), mend: 'Check the address in Settings.' };
  },
};

export const NEWS_PROBES: Probe[] = [
  feedProbe(YAHOO_FEED, 'Yahoo Finance headlines', 'Headlines'),
  ...COIN_FEEDS.map((feed) => feedProbe(feed, feed.name, 'Crypto headlines')),
  finnhubProbe,
  ownFeedsProbe,
];
