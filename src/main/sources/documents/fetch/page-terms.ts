import { Parser } from 'htmlparser2';
import { DAY_MS, HOUR_MS } from '../../../../shared/time';

export interface PageTerms {
  /** It asks not to be kept, or is for subscribers. */
  isWithheld: boolean;
  /** The latest time at which it says that it was published or changed; null if it gives none. */
  changedAtMs: number | null;
}

const NOT_TO_KEEP = /\b(?:noarchive|nocache|nosnippet|noai)\b|(?:^|,)\s*none\b/i;
const DATE_NAME =
  /^(?:article:(?:modified|published)(?:_time)?|og:updated_time|date(?:modified|published)|last-modified)$/;

/** A time with no zone is taken at the latest that it could mean. */
function latestMs(stamp: string): number {
  const text = stamp.trim();
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return Date.parse(text) + DAY_MS + 12 * HOUR_MS;
  if (/^\d{4}-\d\d-\d\d[T ][\d:.]+$/.test(text))
    return Date.parse(`${text.replace(' ', 'T')}Z`) + 12 * HOUR_MS;
  // A date that can't be read could be any.
  return /\d(?:Z| ?(?:GMT|UTC|[ECMP][SD]T|[+-]\d\d:?\d\d))$/.test(text)
    ? Date.parse(text) || Infinity
    : Infinity;
}

/** What a page says of itself, in its headers, its meta tags and its structured data. */
export function termsOf(html: string, headers: Headers): PageTerms {
  let isWithheld =
    NOT_TO_KEEP.test(headers.get('x-robots-tag') ?? '') || headers.get('tdm-reservation') === '1';
  const stamps: string[] = [];
  let data = '';
  let isData = false;
  new Parser({
    onopentag(tag, { name, property, itemprop, content, datetime, type }) {
      isData = tag === 'script' && type === 'application/ld+json';
      const [key, value] = [(itemprop ?? property ?? name ?? '').toLowerCase(), content ?? datetime ?? ''];
      if (DATE_NAME.test(key) && value) stamps.push(value);
      isWithheld ||=
        ((key === 'robots' || key === 'rostrum') && NOT_TO_KEEP.test(value)) ||
        (key === 'article:content_tier' && /locked|metered/i.test(value)) ||
        (key === 'isaccessibleforfree' && /false/i.test(value)) ||
        (key === 'tdm-reservation' && value === '1');
    },
    ontext(text) {
      if (isData) data += text;
    },
    onclosetag() {
      isData = false;
    },
  }).end(html);
  for (const [, stamp = ''] of data.matchAll(/"date(?:Modified|Published)"\s*:\s*"([^"]{1,60})"/g))
    stamps.push(stamp);
  return {
    isWithheld: isWithheld || /"isAccessibleForFree"\s*:\s*"?false/i.test(data),
    changedAtMs:
      stamps.length === 0 ? null : stamps.reduce((latest, stamp) => Math.max(latest, latestMs(stamp)), 0),
  };
}
