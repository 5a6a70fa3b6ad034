import { badInput } from '../../../../shared/errors';
import { DAY_MS, describeDuration, HOUR_MS, isoDate, MINUTE_MS, startOfDay } from '../../../../shared/time';
import { barEnd, isIntraday, timeframeMs, TIMEFRAMES, type Timeframe } from '../../../../shared/timeframe';
import { SUNDAY, weekdayOf } from '../../../platform/days';
import { quoteCell } from '../table/cells';
import { instantOf } from '../table/dates';
import type { Row } from '../table/rows';
import type { KeyColumns } from './columns';
import { noBarsYet, type DatedRow } from './dated-rows';
import type { PriceRequest } from './request';
import type { SkippedRow } from './skipped-rows';
import { directionOf, gapsOf, shareOf, timeframeOf, typicalGap } from './spacing';

export interface BarRow extends DatedRow {
  /** The bar's opening time, as in `Candle`. */
  time: number;
}

export interface Timeline {
  timeframe: Timeframe;
  /** In file order. */
  bars: BarRow[];
}

const clockOf = ({ stamp }: DatedRow): number => stamp.wallMs - startOfDay(stamp.wallMs);
const dayOfMonth = (timeMs: number): number => new Date(timeMs).getUTCDate();

function inferTimeframe(rows: readonly DatedRow[], name: string): Timeframe {
  const gaps = gapsOf(rows.map(({ stamp }) => instantOf(stamp)));
  if (gaps.length === 0) return '1d';
  const timeframe = timeframeOf(gaps);
  if (timeframe === null) {
    throw badInput(
      `The rows of ${name} are about ${describeDuration(typicalGap(gaps))} apart: export bars of ${TIMEFRAMES.join(', ')}.`,
    );
  }
  if (
    timeframe === '1mo' &&
    shareOf(rows, ({ stamp }) => Math.abs(dayOfMonth(stamp.wallMs) - 15) < 8) > 0.5
  ) {
    throw badInput(`The monthly bars of ${name} do not follow calendar months: export daily or weekly bars.`);
  }
  const overlapping = shareOf(gaps.slice(0, -1), (gap) => gap < timeframeMs(timeframe) / 2);
  const overnight = shareOf(gaps, (gap) => gap >= 20 * HOUR_MS);
  if (isIntraday(timeframe) ? overlapping > 0.1 || overnight > 0.67 : timeframe !== '1d' && overlapping > 0) {
    throw badInput(`${name} mixes bars of different lengths: export one timeframe.`);
  }
  return timeframe;
}

/** Midnight in Asia, and the start of a currency session, fall on the day before when they are written in UTC. */
function startsOnTheEve(rows: readonly DatedRow[], timeframe: Timeframe): boolean {
  const isEvening = (row: DatedRow): boolean =>
    clockOf(row) >= 11 * HOUR_MS && clockOf(row) < DAY_MS - MINUTE_MS;
  if (shareOf(rows, isEvening) < 0.9) return false;
  if (rows.every(({ stamp }) => instantOf(stamp) % DAY_MS === 0)) return true;
  if (timeframe === '1mo') return rows.every(({ stamp }) => dayOfMonth(stamp.wallMs + DAY_MS) === 1);
  return shareOf(rows, ({ stamp }) => weekdayOf(stamp.wallMs) === SUNDAY) >= 0.1;
}

function placeBars(rows: readonly DatedRow[], timeframe: Timeframe): BarRow[] {
  if (isIntraday(timeframe)) {
    // A time such as 09:59:59 marks the end of its bar.
    const marksEnd = rows.every(({ stamp }) => stamp.wallMs % MINUTE_MS >= MINUTE_MS - 1000);
    const opening = (timeMs: number): number =>
      marksEnd ? Math.ceil(timeMs / MINUTE_MS) * MINUTE_MS - timeframeMs(timeframe) : timeMs;
    return rows.map(({ row, stamp }) => ({ row, stamp, time: opening(instantOf(stamp)) }));
  }
  const shiftMs = startsOnTheEve(rows, timeframe) ? DAY_MS : 0;
  return rows.map(({ row, stamp }) => {
    const day = startOfDay(stamp.wallMs) + shiftMs;
    return { row, stamp, time: timeframe === '1mo' ? day - (dayOfMonth(day) - 1) * DAY_MS : day };
  });
}

/** Yahoo ends a weekly or monthly file with the latest day, inside the period of the bar before. */
function withoutLatestDay(bars: BarRow[], timeframe: Timeframe, notes: string[]): BarRow[] {
  if (timeframe !== '1w' && timeframe !== '1mo') return bars;
  const [last, before] = bars.toSorted((a, b) => b.stamp.wallMs - a.stamp.wallMs);
  if (!last || !before || last.stamp.wallMs === before.stamp.wallMs) return bars;
  if (last.time - before.time > 5 * DAY_MS) return bars;
  notes.push(`The row of ${isoDate(last.stamp.wallMs)} is left out, as it falls within the bar before it.`);
  return bars.filter((bar) => bar !== last);
}

/** Infers the timeframe, gives each row its opening time, and keeps the bars that had closed by the cutoff. */
export function closedBars(rows: readonly DatedRow[], request: PriceRequest): Timeline {
  if (rows.length === 0) throw noBarsYet(request);
  const timeframe = inferTimeframe(rows, request.name);
  const bars = placeBars(rows, timeframe).filter(({ time }) => barEnd(time, timeframe) <= request.cutoffMs);
  // A bar still in progress must have no say, so the rest are judged again without it.
  if (bars.length < rows.length) return closedBars(bars, request);

  if (rows.every((row) => row.stamp.wallMs === rows[0]?.stamp.wallMs)) {
    request.notes.push('One row does not show how long a bar is, so it is taken as a day.');
  }
  if (!isIntraday(timeframe) && startsOnTheEve(rows, timeframe)) {
    request.notes.push("The file's bars start in the evening, so each is dated the next day.");
  }
  return { timeframe, bars: withoutLatestDay(bars, timeframe, request.notes) };
}

/** A weekend with holidays on both sides. */
const LONGEST_CLOSURE_MS = 5 * DAY_MS;

/** Of the rows with no readable date, those that may be lost bars: not titles, units, totals or rows past the cutoff. */
export function lostBars(
  undated: readonly Row[],
  { bars, timeframe }: Timeline,
  keys: KeyColumns,
  request: PriceRequest,
): SkippedRow[] {
  const [firstLine, lastLine] = [bars[0]?.row.line ?? 0, bars.at(-1)?.row.line ?? 0];
  const times = bars.map((bar) => bar.time);
  const newest = times.reduce((a, b) => Math.max(a, b));
  const reachesCutoff =
    request.cutoffMs - barEnd(newest, timeframe) < timeframeMs(timeframe) + LONGEST_CLOSURE_MS;
  const direction = directionOf(times, 0.1);
  const symbol = bars[0]?.row.cells[keys.symbol ?? -1];

  const isPastCutoff = ({ line }: Row): boolean =>
    request.isAsOf &&
    reachesCutoff &&
    ((line > lastLine && direction >= 0) || (line < firstLine && direction <= 0));
  const isOtherSymbol = (cells: string[]): boolean => cells[keys.symbol ?? -1] !== symbol;
  const mayBeBar = ({ line, cells }: Row): boolean => {
    if (isOtherSymbol(cells) || cells.filter((cell) => /\d/.test(cell)).length < 3) return false;
    const isLabelled = /^\D+$/.test(cells[keys.date] ?? '') && !cells[keys.date]?.startsWith('#');
    return !isLabelled || line < lastLine;
  };
  return undated
    .filter((row) => mayBeBar(row) && !isPastCutoff(row))
    .map(({ cells }) => ({ fault: 'date', label: quoteCell(cells[keys.date] ?? '') }));
}
