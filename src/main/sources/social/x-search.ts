import { z } from 'zod';
import { Decimal } from '../../../shared/decimal';
import { MINUTE_MS } from '../../../shared/time';
import { aside, say } from '../../../shared/message';
import type { Services } from '../services';
import { SourceFailure, codeOf, offlineFailure } from '../web/failure';
import { jsonOf, type Service } from '../web/web';
import { reserveCharge, settleCharge } from './charges';

export const X: Service = { name: 'X', rate: { requests: 450, perMs: 15 * MINUTE_MS } };

/** X's price list of August 2026. */
const USD_PER_POST = new Decimal('0.005');
const FREE = new Decimal(0);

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
export type Post = z.infer<typeof replySchema>['data'][number];

export function searchCostUsd({ settings }: Services): Decimal {
  return USD_PER_POST.times(settings.x.postsPerSearch);
}

/** One paid search. Its worst case is reserved against the monthly cap before it is sent. */
export async function searchPosts(services: Services, key: string, cashtag: string): Promise<Post[]> {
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
      if (codeOf(error) === 'throttled') settleCharge(web, charge, FREE);
      throw error;
    });
  if (!response.ok) settleCharge(web, charge, FREE);
  const refusal = REFUSALS.get(response.status);
  if (refusal) throw new SourceFailure(refusal);
  const { data } = await jsonOf(response, replySchema);
  settleCharge(web, charge, USD_PER_POST.times(data.length));
  return data;
}
