import { MAX_ARTICLE_BYTES } from '../../../../shared/limits';
import type { Message } from '../../../../shared/message';
import { DAY_MS } from '../../../../shared/time';
import type { Services } from '../../services';
import { SourceFailure, offlineFailure, sentenceOf } from '../../web/failure';
import { ANSWER_DEADLINE_MS, withDeadline } from '../../web/sender';
import { textOf, type Service } from '../../web/web';
import { pinnedTo, publicAddresses, publicUrl, systemResolver, type Resolver } from './public-address';
import { robotRules, robotsAllow, type RobotRule } from './robots';

export interface Article {
  /** Where the redirects ended. */
  url: string;
  /** For `readDocument`, with `as: 'article'`. */
  bytes: Uint8Array;
  /**
   * When the page says that it was last changed, or now if it does not say. Its words are known from this time or
   * from its headline's, whichever is later.
   */
  changedAtMs: number;
}

const SITE: Service = { name: "The article's site", rate: { requests: 2, perMs: 1000 } };
const MOST_REDIRECTS = 5;
/** The least that RFC 9309 asks a reader to take. */
const ROBOTS_CHARACTERS = 500 * 1024;

const refusal = (why: string): SourceFailure => new SourceFailure(why, { code: 'refused' });

/** Sends no cookie and no key, and only to public addresses. */
class Visit {
  constructor(
    private readonly services: Services,
    /** Null where a mirror stands between, which looks names up itself. */
    private readonly resolve: Resolver | null,
  ) {}

  /** Each hop is checked as the first was. */
  async follow(
    link: string,
    mayAsk?: (url: URL) => Promise<void>,
  ): Promise<{ url: URL; response: Response }> {
    const { web } = this.services;
    let url = publicUrl(link);
    for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
      const addresses =
        this.resolve &&
        (await withDeadline(web.clock, ANSWER_DEADLINE_MS, publicAddresses(url, this.resolve)));
      await mayAsk?.(url);
      const response = await web.send(SITE, url.href, {
        redirect: 'manual',
        credentials: 'omit',
        mostBytes: MAX_ARTICLE_BYTES,
        pin: addresses ? await pinnedTo(addresses) : undefined,
      });
      const next = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!next) return { url, response };
      url = publicUrl(next, url);
    }
    throw refusal('redirects too many times');
  }

  async obeyRobots(url: URL): Promise<void> {
    const rules = await this.services.web.load({
      service: SITE,
      key: `robots:${url.host}`,
      freshForMs: DAY_MS,
      fetch: async (): Promise<RobotRule[]> => {
        const { response } = await this.follow(`${url.origin}/robots.txt`);
        if (response.status === 404 || response.status === 410) return [];
        return robotRules((await textOf(response)).slice(0, ROBOTS_CHARACTERS));
      },
    });
    if ('missing' in rules) throw new SourceFailure('did not say whether programs may read it');
    if (!robotsAllow(rules.value, url)) throw refusal('does not let programs read that page');
  }
}

/** The page behind a headline, where its site allows that. `missing` is a whole sentence, with nothing of the link in it. */
export async function fetchArticle(
  link: string,
  services: Services,
  resolve: Resolver | null = services.env.ROSTRUM_DATA_MIRROR ? null : systemResolver,
): Promise<Article | { missing: Message }> {
  const { web } = services;
  try {
    if (web.offline) throw offlineFailure();
    const visit = new Visit(services, resolve);
    const { url, response } = await visit.follow(link, (hop) => visit.obeyRobots(hop));
    if (!response.ok) await textOf(response);
    if (!/html/i.test(response.headers.get('content-type') ?? ''))
      throw refusal('sent something other than a web page');
    const bytes = Buffer.from(await response.arrayBuffer());
    const { termsOf } = await import('./page-terms');
    const { isWithheld, changedAtMs } = termsOf(bytes.toString('latin1'), response.headers);
    if (isWithheld) throw refusal('keeps that page for subscribers, or asks that it not be stored');
    return { url: url.href, bytes, changedAtMs: Math.min(changedAtMs ?? Infinity, web.clock.now()) };
  } catch (error) {
    return { missing: sentenceOf(SITE.name, error) };
  }
}
