import { readFileSync } from 'node:fs';
import { MINUTE_MS, isoTime } from '../../src/shared/time';
import { MLPERF_HOST, mlperfWith } from './market-server/mlperf';
import { SOCIAL_HOSTS } from './market-server/social';
import type { Service } from './market-server/world';
import { testData } from './test-data';

const recording = (path: string) => JSON.parse(readFileSync(testData('replies', path), 'utf8'));

const redated = (posts: object[], nowMs: number) =>
  posts.map((post, index) => ({ ...post, created_at: isoTime(nowMs - (index + 1) * MINUTE_MS) }));

/**
 * `services` that replay StockTwits, ApeWisdom, X and MLPerf for NVDA, with the posts moved to just before the
 * server's `now`, and round v5.1's rows standing for whichever round is asked for.
 * The StockTwits recording holds one post, too few for a mood; `authors` repeats it under that many ids.
 */
export function socialRecordings({ authors = 12 } = {}): Record<string, Service> {
  const [post] = recording('stocktwits/symbol-stream-NVDA.json').messages;
  const posts = Array.from({ length: authors }, (_, id) => ({ ...post, user: { ...post.user, id } }));
  const search = recording('x/search-recent.json');
  return {
    [SOCIAL_HOSTS.stocktwits]: (world, path) =>
      path.endsWith('/NVDA.json') ? { body: { messages: redated(posts, world.now()) } } : undefined,
    [SOCIAL_HOSTS.apewisdom]: (_world, path) =>
      path.endsWith('/all-stocks/page/1') ? { body: recording('apewisdom/filter-page1.json') } : undefined,
    [SOCIAL_HOSTS.x]: (world) => ({ body: { ...search, data: redated(search.data, world.now()) } }),
    [MLPERF_HOST]: mlperfWith(() => recording('mlperf/summary_results-v5.1.json')),
  };
}
