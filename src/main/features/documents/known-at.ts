import { z } from 'zod';
import { dayOf, type LibraryDocument } from '../../../shared/documents/document';
import { badInput } from '../../../shared/errors';
import { DAY_MS, isoDate, isoTime, localDate } from '../../../shared/time';
import { NEW_YORK, marketNamed } from '../../platform/market-calendar';
import { offsetFinder } from '../../platform/zones';

const EARLIEST_DAY = '1900-01-01';

const isCoin = (symbol: string): boolean => symbol.includes('/');

function zoneOf(symbol: string): string {
  return isCoin(symbol) ? 'UTC' : (marketNamed(/\.(\w+)$/.exec(symbol)?.[1]) ?? NEW_YORK).zone;
}

/**
 * A day counts from its end in the asset's market, because a release may have come after the close. Whatever is in the
 * user's hands is known now, so a day that is not over counts from now.
 */
export function whenKnown(
  date: string | undefined,
  symbol: string,
  nowMs: number,
): Pick<LibraryDocument, 'knownAt' | 'day'> {
  if (date === undefined) return { knownAt: isoTime(nowMs) };
  const isDay = z.iso.date().safeParse(date).success;
  if (!isDay && !z.iso.datetime({ offset: true }).safeParse(date).success) {
    throw badInput(
      `"${date}" is not a date; write the day on which it became public as 2025-02-26, or the time as 2025-02-26T16:20:00-05:00.`,
    );
  }
  const [day, givenMs, offsetAt] = [date.slice(0, 10), Date.parse(date), offsetFinder(zoneOf(symbol))];
  if (day < EARLIEST_DAY)
    throw badInput(`${date} is too long ago; give the day on which the document became public.`);
  const todays = [localDate(nowMs), isoDate(nowMs), isoDate(nowMs + offsetAt(nowMs))];
  if (isDay ? todays.every((today) => day > today) : givenMs > nowMs)
    throw badInput(`${date} is in the future; give the day on which the document became public.`);
  if (!isDay) return { knownAt: isoTime(givenMs), day };
  const endInUtcMs = givenMs + DAY_MS - 1;
  const endMs = endInUtcMs - offsetAt(endInUtcMs - offsetAt(endInUtcMs));
  // An as-of day ends in UTC. East of there, a debate on that day's close would otherwise read the evening's news.
  const knownMs = isCoin(symbol) ? endMs : Math.max(endMs, endInUtcMs + 1);
  return { knownAt: isoTime(Math.min(knownMs, nowMs)), day };
}

/** A document was not public before the day that it bears, whatever date it was given. A day still to come is a misreading. */
export function notBefore<Meta extends Pick<LibraryDocument, 'symbol' | 'knownAt' | 'day'>>(
  ownDay: string | null,
  meta: Meta,
  nowMs: number,
): Meta {
  const isLater = ownDay !== null && ownDay > dayOf(meta) && ownDay <= isoDate(nowMs);
  return isLater ? { ...meta, ...whenKnown(ownDay, meta.symbol, nowMs) } : meta;
}
