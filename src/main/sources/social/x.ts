import { SOURCE_KEYS } from '../../../shared/settings/sources';
import { DAY_MS, HOUR_MS } from '../../../shared/time';
import { aside, say } from '../../../shared/message';
import { moodOf, type Mood, type Opinion } from '../../analysis/crowd';
import { scoreHeadline } from '../../analysis/news/score-headline';
import { isMirroredElsewhere } from '../mirror';
import type { Probe, Services } from '../services';
import { spentThisMonth } from './charges';
import { observe, recall, type Observed } from './readings';
import type { Ticker } from './ticker';
import { X, searchCostUsd, searchPosts, type Post } from './x-search';

const RECENT_MS = 3 * DAY_MS;
/** Long, because each search is paid for. */
const FRESH_MS = 6 * HOUR_MS;

async function usableKey({
  key,
  env,
}: Services): Promise<{ key: string } | { detail: string; mend: string }> {
  const token = await key('x');
  const mend = `Enter your bearer token in Settings, or set ${SOURCE_KEYS.x.variable}.`;
  if (!token) return { detail: 'X needs a key, and charges for each post.', mend };
  // The error for a bad header would quote it.
  if (!/^[!-~]+$/.test(token)) return { detail: 'The key for X has a character that no token has.', mend };
  if (isMirroredElsewhere(env)) {
    return {
      detail: 'The key for X is never sent to a mirror on another machine.',
      mend: 'Unset ROSTRUM_DATA_MIRROR to use X.',
    };
  }
  return { key: token };
}

function opinionOf({ author_id, created_at, text }: Post): Opinion[] {
  // Links, handles and cashtags can spell a word of the list: `$GAIN`, `@crash`.
  const score = scoreHeadline(text.replace(/https?:\S+|@\w+|\$[A-Za-z][\w.]*/g, ' '));
  return score ? [{ author: author_id, atMs: created_at, score }] : [];
}

/** From the finance word list. Without leave to spend, only a reading that was already paid for is used. */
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
