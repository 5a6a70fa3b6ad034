import { Decimal } from '../../../../shared/decimal';
import { DAY_MS } from '../../../../shared/time';
import { isBlank, orSaveAsUtf8, plainText, quoteCell } from '../../../sources/files/table/cells';
import type { Stamp } from '../../../sources/files/table/dates';
import { readNumber, type DecimalMark } from '../../../sources/files/table/numbers';
import { currencyOfCell } from '../currencies';
import { RowProblem, type Source } from '../record/source';
import { textOf, type Sheet, type SheetRow } from './sheet';

export interface Moment {
  date: string;
  time?: string;
}

/** The date and time as written, whatever their zone. */
export function momentOf({ wallMs }: Stamp): Moment {
  const iso = new Date(wallMs).toISOString();
  const date = iso.slice(0, 10);
  return wallMs % DAY_MS === 0 ? { date } : { date, time: iso.slice(11, 19) };
}

/** How one file writes its numbers and dates. */
export interface Notation {
  mark: DecimalMark;
  /** By the cell as written. A cell that is no date is absent. */
  moments: ReadonlyMap<string, Moment>;
}

interface Table {
  sheet: Sheet;
  headings: readonly string[];
  columns: ReadonlyMap<string, number>;
  /** The currency that each heading names. */
  currencies: readonly (string | null)[];
}

const NOT_GIVEN = /^(not available|incomplete|unknown|various|\$-+)$/i;

/** A row, read by field. Whatever cannot be read throws a `RowProblem`. */
export class Line<Field extends string = string> implements Source {
  readonly #table: Table;
  readonly #notation: Notation;

  constructor(
    readonly row: SheetRow,
    table: Table,
    notation: Notation,
  ) {
    this.#table = table;
    this.#notation = notation;
  }

  get line(): number {
    return this.row.line;
  }

  get written(): string {
    return textOf(this.row, this.#table.sheet.separator);
  }

  has(field: Field): boolean {
    return this.#table.columns.has(field);
  }

  /** Empty if the column is absent or the cell is a dash. `NA` stays, since it can be a symbol. */
  text(field: Field): string {
    if (!this.has(field)) return '';
    const cell = plainText(this.#cell(field));
    return /^[-–—]+$/.test(cell) ? '' : cell;
  }

  /** A symbol or a currency, in capitals. London's `BP.` is `BP`. */
  code(field: Field): string {
    return this.text(field).toUpperCase().replace(/\.$/, '');
  }

  needCode(field: Field): string {
    return this.code(field) || this.#lacks(field);
  }

  needText(field: Field): string {
    return this.text(field) || this.#lacks(field);
  }

  isEmpty(field: Field): boolean {
    const cell = this.#cell(field);
    return cell === '' || isBlank(cell) || NOT_GIVEN.test(cell);
  }

  number(field: Field): Decimal | null {
    if (this.isEmpty(field)) return null;
    const isTrueNumber = this.row.numberCells?.has(this.#column(field));
    const value = readNumber(this.#cell(field), isTrueNumber ? 'point' : this.#notation.mark);
    return value === null ? this.#isNot('a number', field) : new Decimal(value);
  }

  needNumber(field: Field): Decimal {
    return this.number(field) ?? this.#lacks(field);
  }

  moment(field: Field): Moment | null {
    if (this.isEmpty(field)) return null;
    return this.#notation.moments.get(this.#cell(field)) ?? this.#isNot('a date', field);
  }

  needMoment(field: Field): Moment {
    return this.moment(field) ?? this.#lacks(field);
  }

  /** The currency that an amount or its heading is written with. */
  currencyOf(field: Field): string | null {
    if (this.isEmpty(field)) return null;
    return currencyOfCell(this.#cell(field)) ?? this.#table.currencies[this.#column(field)] ?? null;
  }

  /** A value past the last heading means that the cells before it have shifted, unless the layout expects one there after a gap. */
  refuseOverflow(): void {
    const [{ headings, columns }, { cells }] = [this.#table, this.row];
    const last = cells.findLastIndex((cell) => cell !== '');
    if (last < headings.length || (cells[last - 1] === '' && [...columns.values()].includes(last))) return;
    throw new RowProblem('It has more cells than the header: put quotes around any that hold a separator.');
  }

  #column(field: Field): number {
    return this.#table.columns.get(field) ?? -1;
  }

  #cell(field: Field): string {
    const column = this.#column(field);
    return column < 0 ? '' : (this.row.cells[column] ?? '');
  }

  #heading(field: Field): string {
    return this.#table.headings[this.#column(field)] ?? field;
  }

  #lacks(field: Field): never {
    throw new RowProblem(`It has nothing under ${quoteCell(this.#heading(field))}.`);
  }

  #isNot(kind: string, field: Field): never {
    const cell = this.#cell(field);
    const cure = orSaveAsUtf8([cell]);
    throw new RowProblem(
      `${quoteCell(cell)} under ${quoteCell(this.#heading(field))} is not ${kind}${cure && `: correct it${cure}`}.`,
    );
  }
}
