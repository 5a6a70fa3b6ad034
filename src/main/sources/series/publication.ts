import type { SeriesName } from '../../../shared/series';
import { DAY_MS, HOUR_MS } from '../../../shared/time';
import type { DatedValue, Point } from '../../analysis/dated-series';
import { weekdayOf } from '../../platform/days';

export interface Publication {
  period: 'day' | 'month';
  /** When the value for a date is out. It errs on the late side. */
  knownAt(day: number): number;
  /** A value that has been the newest for longer is missing, not current. */
  maxAgeMs: number;
  /** Its past values change, so today's copy is not what was known then. */
  revised: boolean;
}

/** After the US close and the day's releases, in summer and winter. */
const EVENING_MS = 22 * HOUR_MS;

function daily(knownAt: Publication['knownAt'], maxAgeDays = 7): Publication {
  return { period: 'day', knownAt, maxAgeMs: maxAgeDays * DAY_MS, revised: false };
}

/** `delayed` gives the release dates of months that a government shutdown held up. */
function monthly(lagDays: number, delayed: Record<string, string> = {}): Publication {
  const releases = new Map(Object.entries(delayed).map(([month, on]) => [Date.parse(month), Date.parse(on)]));
  return {
    period: 'month',
    knownAt: (day) => (releases.get(day) ?? day + lagDays * DAY_MS) + EVENING_MS,
    maxAgeMs: 45 * DAY_MS,
    revised: true,
  };
}

const daysLater = (days: number) => (day: number) => day + days * DAY_MS + EVENING_MS;
const thatNight = (day: number): number => day + DAY_MS - 1;
/** By the day of the week, from Sunday. */
const DAYS_TO_NEXT_WEEKDAY = [1, 1, 1, 1, 1, 3, 2];
const NEXT_WEEKDAY = daily((day) => daysLater(DAYS_TO_NEXT_WEEKDAY[weekdayOf(day)] ?? 1)(day));

export const PUBLICATIONS: Record<SeriesName, Publication> = {
  DGS3MO: NEXT_WEEKDAY,
  DGS2: NEXT_WEEKDAY,
  DGS5: NEXT_WEEKDAY,
  DGS10: NEXT_WEEKDAY,
  DGS30: NEXT_WEEKDAY,
  T10Y2Y: NEXT_WEEKDAY,
  FEDFUNDS: { ...monthly(34), revised: false },
  CPIAUCSL: monthly(50, { '2013-09': '2013-10-30', '2025-09': '2025-10-24' }),
  UNRATE: monthly(40, { '2013-09': '2013-10-22', '2025-09': '2025-11-20', '2025-11': '2025-12-16' }),
  GACDFSA066MSFRBPHI: monthly(21),
  GACDISA066MSFRBNY: monthly(17),
  PMI: monthly(35),
  DCOILWTICO: daily(daysLater(9), 10),
  DXY: daily(thatNight),
  DTWEXBGS: { ...daily(daysLater(8), 10), revised: true },
  VIXCLS: NEXT_WEEKDAY,
  'cnn-fear-greed': daily(thatNight, 5),
  'crypto-fear-greed': daily((day) => day, 2),
};

/** Gives sorted rows the times when they became known. Rows that were seen by `seenAt` were known by then. */
export function published(name: SeriesName, rows: readonly DatedValue[], seenAt = Infinity): Point[] {
  const publication = PUBLICATIONS[name];
  let knownAt = -Infinity;
  return rows.map(([day, value]) => {
    // A delayed release holds up those behind it.
    knownAt = Math.max(knownAt, day, Math.min(publication.knownAt(day), seenAt));
    return { day, value, knownAt };
  });
}
