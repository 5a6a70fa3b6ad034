import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../shared/time';
import { readCalendarDate, type DateOrder } from './calendar-date';
import { plainText } from './cells';

export interface Stamp {
  /** The date and time as written, counted as if in UTC, so that the written date survives any zone. */
  wallMs: number;
  /** How far that clock is ahead of UTC; null if the cell does not say. */
  offsetMs: number | null;
}

/** A stamp without a zone counts as UTC. */
export function instantOf(stamp: Stamp): number {
  return stamp.wallMs - (stamp.offsetMs ?? 0);
}

/** Excel's day 25569 is 1970-01-01. */
const EXCEL_EPOCH_DAYS = 25_569;
/** Only abbreviations with one meaning: CST and IST each have several. */
const ZONE_HOURS: Record<string, number> = {
  Z: 0,
  UTC: 0,
  GMT: 0,
  EST: -5,
  EDT: -4,
  PST: -8,
  PDT: -7,
  CET: 1,
  CEST: 2,
  EET: 2,
  EEST: 3,
  HKT: 8,
  SGT: 8,
  JST: 9,
  KST: 9,
};
const DATE_AND_CLOCK = /^(.+?)(?:T|[ ,_]+)((?:(?:오전|오후) ?)?\d\d?:\d\d.*|\d\d?[- ]?[AP]M|\d{6}Z?)$/i;
const CLOCK = /^(오전|오후)? ?(\d\d?)(?::?(\d\d))?(?::?(\d\d)(?:[.,](\d+))?)?(?:[- ]?([AP])\.?M\.?)? ?(.*)$/i;
const OFFSET = /^(?:UTC|GMT)? ?([+-])(\d\d?):?(\d\d)?(?: [A-Z]{3,4})?$/;

/** Epoch seconds, milliseconds, microseconds or nanoseconds, told apart by length; or an Excel serial. */
function readCount(whole: string, fraction: string): Stamp | null {
  const count = Number(`${whole}.${fraction}`);
  if (whole.length === 5) {
    return { wallMs: Math.round((count - EXCEL_EPOCH_DAYS) * 86_400) * 1000, offsetMs: null };
  }
  if (whole.length === 9 || whole.length === 10) return { wallMs: Math.round(count * 1000), offsetMs: 0 };
  const finerDigits = [0, 3, 6].find((digits) => [12, 13].includes(whole.length - digits));
  if (finerDigits === undefined) return null;
  return { wallMs: Number(whole.slice(0, whole.length - finerDigits)), offsetMs: 0 };
}

/** Null for no zone or an unknown one, undefined for text that is no zone at all. */
function readZone(zone: string): number | null | undefined {
  const [, sign, hours, minutes = '0'] = OFFSET.exec(zone) ?? [];
  if (sign) return Number(`${sign}1`) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS) || 0;
  const known = ZONE_HOURS[zone.toUpperCase()];
  if (known !== undefined) return known * HOUR_MS;
  return /^([A-Z]{2,4}|[A-Za-z]+\/[A-Za-z_]+)?$/.test(zone) ? null : undefined;
}

function atClock(dayMs: number, clock: string): Stamp | null {
  const [, korean, hour, minute = '0', second = '0', fraction = '', half, zone = ''] =
    CLOCK.exec(clock) ?? [];
  const offsetMs = readZone(zone);
  const isTwelveHour = Boolean(korean ?? half);
  if (hour === undefined || offsetMs === undefined || Number(hour) > (isTwelveHour ? 12 : 24)) return null;
  if (Number(minute) > 59 || Number(second) > 59) return null;
  const isAfternoon = korean === '오후' || half?.toUpperCase() === 'P';
  const hours = isTwelveHour ? (Number(hour) % 12) + (isAfternoon ? 12 : 0) : Number(hour);
  const milliseconds = Number(second + fraction.padEnd(3, '0').slice(0, 3));
  const clockMs = hours * HOUR_MS + Number(minute) * MINUTE_MS + milliseconds;
  return clockMs > DAY_MS ? null : { wallMs: dayMs + clockMs, offsetMs };
}

/** A spreadsheet may group the digits of an epoch time like any other number. */
const GROUPED_COUNT = /^\d{1,3}([,. ]\d{3}){3,}$/;
const COMPACT_TIME = /^((?:19|20)\d\d[01]\d[0-3]\d)(\d{4}|\d{6})$/;

function normalSpelling(cell: string): string {
  return plainText(cell)
    .replace(GROUPED_COUNT, (count) => count.replaceAll(/\D/g, ''))
    .replace(COMPACT_TIME, (_, date: string, time: string) => joinDateAndTime(date, time));
}

/** Reads one cell without consulting the machine's zone or locale. Null if it is no date in this order. */
export function readDate(cell: string, order: DateOrder): Stamp | null {
  const text = normalSpelling(cell);
  if (text.length > 80) return null;
  const [, whole, fraction = '0'] = /^(\d+)(?:[.,](\d+))?$/.exec(text) ?? [];
  if (whole !== undefined && whole.length !== 8) return readCount(whole, fraction);
  const [, date = whole ?? text, clock] = DATE_AND_CLOCK.exec(text) ?? [];
  const dayMs = readCalendarDate(date, order);
  if (dayMs === null) return null;
  return clock === undefined ? { wallMs: dayMs, offsetMs: null } : atClock(dayMs, clock);
}

/** Joins the cells of separate date and time columns. A time without colons is `HHMMSS` or `HHMM`. */
export function joinDateAndTime(date: string, time: string): string {
  if (date.includes(':')) return date;
  if (/^((오전|오후) ?)?\d\d?:\d\d/.test(time)) return `${date} ${time}`;
  if (!/^\d{1,6}$/.test(time)) return date;
  return `${date} ${time.length > 4 ? time.padStart(6, '0') : `${time.padStart(4, '0')}00`}`;
}
