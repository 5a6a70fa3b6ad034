import { z } from 'zod';
import type { Instrument } from '../../../shared/market';
import { SOURCE_KEYS } from '../../../shared/settings/sources';
import { DAY_MS, isoDate, startOfDay } from '../../../shared/time';
import { aside, say } from '../../../shared/message';
import { unlessMirrored, type KeyAccess } from '../mirror';
import type { Services } from '../services';
import { SourceFailure } from '../web/failure';
import { jsonOf, type Service, type Web } from '../web/web';
import type { Item, Span } from './archive';
import { POLL_MS, type Feed, type Poll } from './feed';
import { plainLine, webLink } from './headline-text';

const FINNHUB: Service = { name: 'Finnhub', rate: { requests: 60, perMs: 60_000 } };

/** A reply holds only the newest 250 or so, which a busy company fills in days. */
const DAYS_PER_REQUEST = 4;
const SETTLED_FOR_MS = 30 * DAY_MS;
/** It covers North American companies only. */
const COVERED = /^[A-Z]+(-[A-Z]{1,2})?(\.(TO|V))?$/;

const replySchema = z.array(
  z.object({
    id: z.number(),
    datetime: z.int(),
    headline: z.string().nullish(),
    source: z.string().nullish(),
    url: z.string().nullish(),
  }),
);

export async function finnhubAccess(services: Services): Promise<KeyAccess> {
  const key = await services.key('finnhub');
  const mend = `Add a free key in Settings, or set ${SOURCE_KEYS.finnhub.variable}.`;
  return key ? unlessMirrored(services, 'finnhub', key) : { detail: 'Finnhub needs a key.', mend };
}

export async function fetchFinnhub(web: Web, key: string, path: string): Promise<Item[]> {
  if (!/^[!-~]+$/.test(key))
    throw new SourceFailure(say`was not asked, as its key is garbled${aside('; enter it again')}`);
  // A redirect would carry the key to wherever it points.
  const response = await web.send(FINNHUB, `https://finnhub.io/api/v1/${path}`, {
    headers: { 'x-finnhub-token': key },
    redirect: 'manual',
  });
  if (response.status === 401)
    throw new SourceFailure(say`refused the key${aside('; check it in Settings')}`);
  return (await jsonOf(response, replySchema))
    .map(({ id, datetime, headline, source, url }) => ({
      id: String(id),
      title: plainLine(headline ?? '', 'title'),
      publisher: plainLine(source === 'Yahoo' ? 'Yahoo Finance' : source || FINNHUB.name, 'publisher'),
      publishedMs: datetime * 1000,
      url: webLink(url),
    }))
    .filter(({ title }) => title !== '');
}

/** Fixed runs of days, so that debates on nearby dates share them. */
function companyPolls(web: Web, key: string, symbol: string, { fromMs, asOfMs }: Span): Poll[] {
  const runMs = DAYS_PER_REQUEST * DAY_MS;
  const polls: Poll[] = [];
  for (let startMs = Math.floor(fromMs / runMs) * runMs; startMs <= asOfMs; startMs += runMs) {
    // Cut at the as-of day, or later days could crowd it out of the reply.
    const lastDayMs = Math.min(startMs + runMs - DAY_MS, startOfDay(asOfMs));
    const query = new URLSearchParams({ symbol, from: isoDate(startMs), to: isoDate(lastDayMs) });
    const isSettled = web.clock.now() > lastDayMs + 2 * DAY_MS;
    polls.push({
      key: `${query.get('from')}:${query.get('to')}:${isSettled ? 'settled' : 'open'}`,
      freshForMs: isSettled ? SETTLED_FOR_MS : POLL_MS,
      fetch: () => fetchFinnhub(web, key, `company-news?${query}`),
    });
  }
  return polls;
}

/** Null for an asset that Finnhub does not cover. */
export function finnhubFeed(web: Web, access: KeyAccess, instrument: Instrument, span: Span): Feed | null {
  const isCoin = instrument.assetClass === 'crypto';
  const symbol = instrument.symbol.toUpperCase();
  if (!isCoin && !COVERED.test(symbol)) return null;
  const pollsWith = (token: string): Poll[] =>
    isCoin
      ? [
          {
            key: 'latest',
            freshForMs: POLL_MS,
            fetch: () => fetchFinnhub(web, token, 'news?category=crypto'),
          },
        ]
      : companyPolls(web, token, symbol.replace('-', '.'), span);
  return {
    service: FINNHUB,
    key: isCoin ? 'finnhub:crypto' : `finnhub:company:${symbol}`,
    label: FINNHUB.name,
    isGeneral: isCoin,
    hasHistory: !isCoin,
    polls:
      'key' in access ? pollsWith(access.key) : { missing: say`${access.detail}${aside(` ${access.mend}`)}` },
  };
}
