import { DAY_MS } from '../../../../shared/time';
import { barEnd, timeframeMs } from '../../../../shared/timeframe';
import { quoteCell } from '../table/cells';
import type { Row } from '../table/rows';
import type { KeyColumns } from './columns';
import type { PriceRequest } from './request';
import type { SkippedRow } from './skipped-rows';
import { directionOf } from './spacing';
import type { Timeline } from './timeline';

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
