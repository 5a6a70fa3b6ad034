import { badInput } from '../../../../shared/errors';
import { aside, say } from '../../../../shared/message';
import { quoteCell } from './cells';
import { readNumber, type DecimalMark } from './numbers';

export interface NumberColumnOptions {
  /** The file's name, for messages. */
  name: string;
  /** The user's word, which settles it. */
  decimal?: DecimalMark | undefined;
  /** Evidence from outside the cells, asked for only if they all read both ways. */
  breakTie?: () => DecimalMark | null;
}

/** Up to this share of dissenting cells are typing errors, which are left unread. */
const MAX_DISSENT = 0.05;
/** The commonest witness, which is not worth parsing twice. */
const ONLY_POINT = /^-?\$?\d+(,\d{3})*\.(\d{1,2}|\d{4,})$/;

function witnesses(cells: readonly string[]): Record<DecimalMark | 'either', string[]> {
  const found: Record<DecimalMark | 'either', string[]> = { point: [], comma: [], either: [] };
  for (const cell of cells) {
    if (ONLY_POINT.test(cell)) found.point.push(cell);
    else if (/[.,]/.test(cell)) {
      const [asPoint, asComma] = [readNumber(cell, 'point'), readNumber(cell, 'comma')];
      if (asPoint === asComma) continue;
      found[asComma === null ? 'point' : asPoint === null ? 'comma' : 'either'].push(cell);
    }
  }
  return found;
}

function prevailing({ point, comma }: Record<DecimalMark, string[]>): DecimalMark | null {
  if (point.length > 0 && comma.length <= point.length * MAX_DISSENT) return 'point';
  if (comma.length > 0 && point.length <= comma.length * MAX_DISSENT) return 'comma';
  return null;
}

/** The decimal mark that these cells prove, or null if they prove none or both. */
export function provenDecimalMark(cells: readonly string[]): DecimalMark | null {
  return prevailing(witnesses(cells));
}

/** One decimal mark for cells that belong together. Throws `badInput` if the choice matters and nothing settles it. */
export function decimalMarkOf(cells: readonly string[], options: NumberColumnOptions): DecimalMark {
  if (options.decimal) return options.decimal;
  const found = witnesses(cells);
  const proven = prevailing(found);
  if (proven) return proven;
  const [[point], [comma], [either]] = [found.point, found.comma, found.either];
  const cure = aside('say which with --decimal point or --decimal comma', {
    inWindow: 'say which it is',
    asks: { hint: 'decimal', file: options.name },
  });
  if (point && comma) {
    throw badInput(
      say`${options.name} has both decimal points (${quoteCell(point)}) and decimal commas (${quoteCell(comma)}): correct the file, or ${cure}.`,
    );
  }
  if (either === undefined) return 'point';
  const mark = options.breakTie?.();
  if (mark) return mark;
  const readings = `${readNumber(either, 'point')} with a decimal point and ${readNumber(either, 'comma')} with a decimal comma`;
  throw badInput(say`In ${options.name}, ${quoteCell(either)} is ${readings}: ${cure}.`);
}

/** Exact decimal strings; null where a cell is blank or not a number, which `isBlank` tells apart. */
export function readNumberColumn(cells: readonly string[], options: NumberColumnOptions): (string | null)[] {
  const mark = decimalMarkOf(cells, options);
  return cells.map((cell) => readNumber(cell, mark));
}
