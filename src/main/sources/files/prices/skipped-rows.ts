import { badInput } from '../../../../shared/errors';
import { plural } from '../../../../shared/figures';
import { aside, say, type Message } from '../../../../shared/message';
import { examplesOf, orSaveAsUtf8, thenSaveAsUtf8 } from '../table/cells';
import type { PriceRequest } from './request';

const FAULTS = {
  blank: { what: 'a missing open, high, low or close', cure: 'export a period that has prices' },
  date: { what: 'a date that cannot be read', cure: 'write dates like 2024-11-25' },
  number: { what: 'a price that is not a number', cure: 'write prices like 1234.56' },
  width: {
    what: 'too many or too few cells',
    cure: 'export it again, with quotes around numbers that hold commas',
  },
  sign: { what: 'a price of zero or less', cure: 'export a period with prices above zero' },
  range: {
    what: 'an open or close outside the low and high',
    cure: 'check that the columns are named correctly',
  },
};
export type Fault = keyof typeof FAULTS;

export interface SkippedRow {
  fault: Fault;
  /** The bar's date, or the cell at fault. */
  label: string;
  /** The prices as they are written. */
  cells?: string[];
}

/** Beyond this share of faulty rows the file is probably misread, and the rest can't be trusted either. */
const MAX_FAULTY_SHARE = 0.2;

/** For a file that can't be read as the user said it should be. */
export function checkHint(hint: 'dateOrder' | 'decimal', file: string): Message {
  const [flag, control] =
    hint === 'dateOrder' ? ['--date-order', 'date order'] : ['--decimal', 'decimal mark'];
  return aside(`check the ${flag} that you gave`, {
    inWindow: `check the ${control} that you chose`,
    asks: { hint, file },
  });
}

function cureFor(fault: Fault, { name, hints }: PriceRequest): Message {
  if (fault === 'date' && hints.dateOrder) return checkHint('dateOrder', name);
  if (fault === 'number' && hints.decimal) return checkHint('decimal', name);
  return FAULTS[fault].cure;
}

/** Notes the skipped rows by fault, or refuses the file if they are too many. Holidays left blank are no fault. */
export function reportSkipped(
  skipped: readonly SkippedRow[],
  keptCount: number,
  request: PriceRequest,
): void {
  const groups = [...Map.groupBy(skipped, (row) => row.fault)].toSorted(
    ([, a], [, b]) => b.length - a.length,
  );
  const faulty = skipped.filter((row) => row.fault !== 'blank').length;
  const isTooMany = faulty > 1 && faulty > (faulty + keptCount) * MAX_FAULTY_SHARE;
  for (const [fault, rows] of groups) {
    const what = `${plural(rows.length, 'row')} with ${FAULTS[fault].what} (${examplesOf(rows.map((row) => row.label))})`;
    const cells = rows.flatMap((row) => row.cells ?? []);
    if (keptCount === 0 || (isTooMany && fault !== 'blank')) {
      throw badInput(say`${request.name} has ${what}: ${cureFor(fault, request)}${orSaveAsUtf8(cells)}.`);
    }
    request.notes.push(`Skipped ${what}${thenSaveAsUtf8(cells)}.`);
  }
}
