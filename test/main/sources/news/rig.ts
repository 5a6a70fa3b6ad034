import { loadHeadlines } from '../../../../src/main/sources/news/headlines';
import { DAY_MS } from '../../../../src/shared/time';
import { rig } from '../company/rig';
import { asText } from '../../../support/as-text';

export const stock = (symbol, name = null) => ({
  symbol,
  name,
  assetClass: 'stock' as const,
  currency: 'USD',
});
export const coin = (symbol) => ({ ...stock(symbol), assetClass: 'crypto' as const });

export const YAHOO_PATH = 'feeds.finance.yahoo.com/rss/2.0/headline';

export async function newsRig({ key = null, feeds = [], ...options }: any = {}) {
  const made = await rig(options);
  const services = {
    ...made.services,
    settings: { ...made.services.settings, newsFeeds: feeds },
    key: async () => key,
  };
  const load = (instrument, asOfMs = made.clock.now()) =>
    loadHeadlines(instrument, { fromMs: asOfMs - 15 * DAY_MS, asOfMs }, services).then(asText);
  const titles = async (instrument, asOfMs?) =>
    (await load(instrument, asOfMs)).reports.map(({ title }) => title);
  return { ...made, services, load, titles };
}
