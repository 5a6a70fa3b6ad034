import type { DocumentKind, LibraryDocument } from '../../../../shared/documents/document';
import { DAY_MS } from '../../../../shared/time';
import type { Profile } from './profile';
import type { Query } from './query';

export interface Profiled {
  document: LibraryDocument;
  profile: Profile;
}

/** The usual time from the end of a period to its report. */
const REPORTED_WITHIN_MS = 45 * DAY_MS;
const HALF_FRESH_MS = 300 * DAY_MS;
const OLDEST_WORTH = 0.35;

/** A file that was added with no date is known from that day, however old it is. */
function writtenAt({ document, profile }: Profiled): number {
  const knownMs = Date.parse(document.knownAt);
  const {
    years: [year],
    quarter,
  } = profile;
  const days = profile.days.filter((ms) => ms <= knownMs);
  if (days.length === 0 && year !== undefined) days.push(Date.UTC(year, 3 * (quarter ?? 4)));
  if (days.length === 0 || document.origin !== 'user') return knownMs;
  return Math.min(knownMs, Math.max(...days) + REPORTED_WITHIN_MS);
}

/** A later report repeats a year's figures, and only an earlier one forecasts them. */
function yearWorth({ years }: Profile, year: number, { asksFuture }: Query): number {
  const [own] = years;
  if (own === undefined) return 0.7;
  if (own === year) return 1;
  if (years.includes(year)) return 0.9;
  if (own === year - 1) return asksFuture ? 1 : 0.55;
  if (own === year - 2 && asksFuture) return 0.7;
  return own > year && own <= year + 2 ? 0.7 - 0.1 * (own - year) : 0.35;
}

function quarterWorth({ document, profile }: Profiled, { quarter, year, asksFuture }: Query): number {
  if (profile.quarter === null) return 0.8;
  if (quarter === null) return year === null || asksFuture || profile.quarter === 4 ? 1 : 0.7;
  if (asksFuture && (profile.quarter % 4) + 1 === quarter) return 1;
  if (profile.quarter !== quarter) return 0.6;
  return document.kind === 'annual-report' ? 0.8 : 1;
}

function kindWorth({ document: { kind }, profile }: Profiled, { namedKinds, likelyKinds }: Query): number {
  // An 8-K that is saved as one file has its earnings release in it.
  const hasRelease = kind === 'current-report' && profile.quarter !== null;
  const fits = (wanted: DocumentKind): boolean => wanted === kind || (wanted === 'release' && hasRelease);
  if (namedKinds.length > 0) return namedKinds.some(fits) ? 1 : 0.5;
  return likelyKinds.length === 0 || likelyKinds.some(fits) ? 1 : 0.8;
}

/** How likely each document is to be the one meant, from 0 to 1: by the period and form asked for, or else the newest. */
export function preferences(library: readonly Profiled[], query: Query): number[] {
  const times = library.map(writtenAt);
  const newestMs = times.reduce((a, b) => Math.max(a, b), -Infinity);
  return library.map((entry, index) => {
    // Much of an annual report is told nowhere else until the next one.
    const halfFreshMs = HALF_FRESH_MS * (entry.document.kind === 'annual-report' ? 1.5 : 1);
    const freshness = halfFreshMs / (halfFreshMs + newestMs - (times[index] ?? newestMs));
    const isDated = query.days.some((ms) => entry.profile.days.includes(ms));
    const byTime =
      query.year === null
        ? OLDEST_WORTH + (1 - OLDEST_WORTH) * freshness
        : (isDated ? 1 : yearWorth(entry.profile, query.year, query)) * (0.95 + 0.05 * freshness);
    const byDay = query.days.length === 0 || isDated ? 1 : 0.7;
    return byTime * byDay * (isDated ? 1 : quarterWorth(entry, query)) * kindWorth(entry, query);
  });
}
