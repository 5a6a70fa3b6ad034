import { badInput } from '../../../../shared/errors';
import { isoDate } from '../../../../shared/time';
import { aside, say } from '../../../../shared/message';
import type { DateOrder } from './calendar-date';
import { quoteCell } from './cells';
import { instantOf, readDate, type Stamp } from './dates';

export interface DateColumnOptions {
  /** The file's name, for messages. */
  name: string;
  /** The user's word, which settles it. */
  dateOrder?: DateOrder | undefined;
  /** Dates after this time are read, but are no evidence for the order. */
  untilMs?: number;
  /** Given two complete readings of the same cells, whether the first is clearly the true one. */
  outweighs?: (wallTimes: number[], rivalWallTimes: number[]) => boolean;
}

interface Reading {
  order: DateOrder;
  stamps: (Stamp | null)[];
  /** The cells that this order dates at or before `untilMs`. */
  inRange: number[];
}

const ORDERS: DateOrder[] = ['dmy', 'mdy', 'ymd'];
const SAME_IN_ANY_ORDER = /^\d{4}/;
/** `05-Sep-25` is day first by convention, so only the user can make it year first. */
const HAS_MONTH_NAME = /^\d\d?[-/. ]*\p{L}{3}/u;

function readAll(cells: readonly string[], untilMs: number): Reading[] {
  const dayFirst = cells.map((cell) => readDate(cell, 'dmy'));
  const isOpen = cells.map((cell) => !SAME_IN_ANY_ORDER.test(cell) && !HAS_MONTH_NAME.test(cell));
  return ORDERS.map((order) => {
    const stamps = dayFirst.map((stamp, at) =>
      order !== 'dmy' && isOpen[at] ? readDate(cells[at] ?? '', order) : stamp,
    );
    const inRange = [...stamps.entries()]
      .filter(([, stamp]) => stamp !== null && instantOf(stamp) <= untilMs)
      .map(([at]) => at);
    return { order, stamps, inRange };
  });
}

function wallTimes({ stamps }: Reading, cellsAt: number[]): number[] {
  return cellsAt.map((at) => stamps[at]?.wallMs).filter((time) => time !== undefined);
}

function firstDifference(reading: Reading, rival: Reading): number | undefined {
  return reading.inRange.find((at) => reading.stamps[at]?.wallMs !== rival.stamps[at]?.wallMs);
}

function prevails(reading: Reading, rival: Reading, { outweighs }: DateColumnOptions): boolean {
  if ((firstDifference(reading, rival) ?? firstDifference(rival, reading)) === undefined) return true;
  return outweighs?.(wallTimes(reading, reading.inRange), wallTimes(rival, reading.inRange)) ?? false;
}

function describeDoubt(cells: readonly string[], readings: Reading[]): string {
  const pairs = readings.flatMap((one) => readings.map((other) => [one, other] as const));
  for (const [one, other] of pairs) {
    const [onlyOne, onlyOther] = [
      one.inRange.find((at) => !other.stamps[at]),
      other.inRange.find((at) => !one.stamps[at]),
    ].map((at) => cells[at ?? -1]);
    if (onlyOne && onlyOther) {
      return `${quoteCell(onlyOne)} (${one.order}) and ${quoteCell(onlyOther)} (${other.order}) are dates in different orders`;
    }
  }
  for (const [one, other] of pairs) {
    const at = firstDifference(one, other) ?? -1;
    const [first, second] = [one.stamps[at], other.stamps[at]];
    if (first && second) {
      return `the date ${quoteCell(cells[at] ?? '')} may be ${isoDate(first.wallMs)} (${one.order}) or ${isoDate(second.wallMs)} (${other.order})`;
    }
  }
  return 'the order of day, month and year is unclear';
}

/** Reads a column in one order of day, month and year. Throws `badInput` if more than one order fits. */
export function readDateColumn(cells: readonly string[], options: DateColumnOptions): (Stamp | null)[] {
  const { dateOrder, untilMs = Infinity } = options;
  if (dateOrder) return cells.map((cell) => readDate(cell, dateOrder));

  const readings = readAll(cells, untilMs);
  // Each order is judged on the cells that it puts in range, so later rows can neither help nor harm it.
  const possible = readings.filter(({ stamps }) =>
    readings.every(({ inRange }) => inRange.every((at) => stamps[at])),
  );
  const winners = possible.filter(
    (reading) => reading.inRange.length > 0 && possible.every((rival) => prevails(reading, rival, options)),
  );
  const [winner] = winners.toSorted((a, b) => b.inRange.length - a.inRange.length);
  if (winner && winners.every((other) => firstDifference(other, winner) === undefined)) return winner.stamps;

  const countRead = (reading: Reading): number => reading.stamps.filter(Boolean).length;
  const [fullest] = readings.toSorted((a, b) => countRead(b) - countRead(a));
  if (fullest?.inRange.length === 0) return fullest.stamps;
  const cure = aside('say which with --date-order dmy, mdy or ymd', {
    inWindow: 'say which it is',
    asks: { hint: 'dateOrder', file: options.name },
  });
  throw badInput(say`In ${options.name}, ${describeDoubt(cells, readings)}: ${cure}.`);
}
