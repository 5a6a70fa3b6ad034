import { z } from 'zod';
import { Decimal, ZERO } from '../../../shared/decimal';
import { aside, say } from '../../../shared/message';
import { SOURCE_KEYS } from '../../../shared/settings/sources';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/time';
import { moodOf, type Mood, type Opinion } from '../../analysis/crowd';
import { scoreHeadline } from '../../analysis/news/score-headline';
import { unlessMirrored, type KeyAccess } from '../mirror';
import type { Probe, Services } from '../services';
import { SourceFailure, codeOf, offlineFailure } from '../web/failure';
import { jsonOf, type Service } from '../web/web';
import { reserveCharge, settleCharge, spentThisMonth } from './charges';
import { observe, recall, type Observed } from './readings';
import type { Ticker } from './ticker';

const RECENT_MS = 3 * DAY_MS;
/** Long, because each search is paid for. */
const FRESH_MS = 6 * HOUR_MS;

export const X: Service = { name: 'X', rate: { requests: 450, perMs: 15 * MINUTE_MS } };
/** X's price list of August 2026. */
const USD_PER_POST = new Decimal('0.005');

const REFUSALS = new Map([
  [401, say`refused the key${aside('; enter a valid bearer token in Settings')}`],
  [402, say`has no credit left for this key${aside("; add some in X's developer console")}`],
]);

/** With no match, `data` is left out. */
const replySchema = z.object({
  meta: z.object({ result_count: z.int() }),
  data: z
    .array(
      z.object({
        author_id: z.string(),
        created_at: z.iso.datetime({ offset: true }).transform(Date.parse),
        text: z.string(),
      }),
    )
    .default([]),
});

type Post = z.infer<typeof replySchema>['data'][number];

async function usableKey(services: Services): Promise<KeyAccess> {
  const token = await services.key('x');
  const mend = `Enter your bearer token in Settings, or set ${SOURCE_KEYS.x.variable}.`;
  if (!token) return { detail: 'X needs a key, and charges for each post.', mend };
  // The error for a bad header would quote it.
  if (!/^[!-~]+$/.test(token)) return { detail: 'The key for X has a character that no token has.', mend };
  return unlessMirrored(services, 'x', token);
}

function opinionOf({ author_id, created_at, text }: Post): Opinion[] {
  // Links, handles and cashtags can spell a word of the list: `$GAIN`, `@crash`.
  const score = scoreHeadline(text.replace(/https?:\S+|@\w+|\$[A-Za-z][\w.]*/g, ' '));
  return score ? [{ author: author_id, atMs: created_at, score }] : [];
}

/** From the finance word list. Unless it may spend, only a reading that was already paid for is used. */
export async function xMood(
  services: Services,
  { cashtag, listed }: Ticker,
  { asOfMs, maySpend }: { asOfMs: number; maySpend: boolean },
): Promise<Observed<Mood>> {
  const { web } = services;
  const series = `x:${listed}`;
  const usable = await usableKey(services);
  if (!('key' in usable))
    return recall(web, series, asOfMs, say`${usable.detail}${aside(` ${usable.mend}`)}`);
  if (!maySpend) return recall(web, series, asOfMs, 'X charges for each post, so only a debate asks it.');
  return observe(
    web,
    {
      series,
      lookup: {
        service: X,
        key: series,
        freshForMs: FRESH_MS,
        fetch: async () => (await searchPosts(services, usable.key, cashtag)).flatMap(opinionOf),
      },
      read: (opinions, untilMs) => ({
        value: moodOf(opinions.filter(({ atMs }) => atMs <= untilMs && atMs >= untilMs - RECENT_MS)),
      }),
    },
    asOfMs,
  );
}

/** It sends nothing, since X charges for a search. */
export const X_PROBE: Probe = {
  name: X.name,
  purpose: 'The mood of posts, paid',
  async run(services) {
    const usable = await usableKey(services);
    if (!('key' in usable)) return { status: 'off', ...usable };
    const { monthlyCapUsd } = services.settings.x;
    const spent = spentThisMonth(services.web, 'x');
    const used = `$${spent.toFixed(2)} of this month's $${monthlyCapUsd} is spent`;
    return spent.plus(searchCostUsd(services)).gt(monthlyCapUsd)
      ? {
          status: 'off',
          detail: `${used}, which leaves too little for a search.`,
          mend: 'Raise the cap in Settings.',
        }
      : { status: 'works', detail: `A key is set, but was not tried, as that costs money. ${used}.` };
  },
};

function searchCostUsd({ settings }: Services): Decimal {
  return USD_PER_POST.times(settings.x.postsPerSearch);
}

/** One paid search. Its worst case is reserved against the monthly cap before it is sent. */
async function searchPosts(services: Services, key: string, cashtag: string): Promise<Post[]> {
  const { web } = services;
  const { monthlyCapUsd, postsPerSearch } = services.settings.x;
  if (web.offline) throw offlineFailure();
  const charge = reserveCharge(web, 'x', searchCostUsd(services), monthlyCapUsd);
  if (charge === null) {
    throw new SourceFailure(
      say`was not asked, as that could pass your monthly cap of $${monthlyCapUsd}${aside('; raise it in Settings')}`,
    );
  }
  const query = new URLSearchParams({
    query: `$${cashtag} -is:retweet lang:en`,
    max_results: String(postsPerSearch),
    'tweet.fields': 'created_at,author_id',
  });
  const response = await web
    .send(X, `https://api.x.com/2/tweets/search/recent?${query}`, {
      headers: { authorization: `Bearer ${key}` },
      // A redirect could carry the key to another host.
      redirect: 'manual',
    })
    .catch((error: unknown) => {
      if (codeOf(error) === 'throttled') settleCharge(web, charge, ZERO);
      throw error;
    });
  if (!response.ok) settleCharge(web, charge, ZERO);
  const refusal = REFUSALS.get(response.status);
  if (refusal) throw new SourceFailure(refusal);
  const { data } = await jsonOf(response, replySchema);
  settleCharge(web, charge, USD_PER_POST.times(data.length));
  return data;
}
