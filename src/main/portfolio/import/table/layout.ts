import type { DateOrder } from '../../../sources/files/table/calendar-date';
import type { Collector, Subject } from '../record/collector';
import { squash } from './headings';
import type { Line } from './line';
import { filledCells, type SheetRow } from './sheet';

/** One table of a file, from its header to the next. */
export interface Section<Field extends string> {
  lines: Line<Field>[];
  /** All under the header, with the titles, notes and totals that `lines` leaves out. */
  rows: readonly SheetRow[];
  headings: readonly string[];
  columns: ReadonlyMap<string, number>;
  /** Null for a workbook. */
  separator: string | null;
  /** The text of the row just above the header. */
  title: string;
  /** The first rows of the sheet, where statements give their account and date. */
  top: readonly SheetRow[];
  /** The names of all the layouts in the file. */
  layouts: ReadonlySet<string>;
}

export interface Layout<Field extends string = string> {
  /** `Schwab transactions`. */
  name: string;
  /** Null for a table that the user made. */
  broker: string | null;
  /** Each field's headings, with `|` between them and the likeliest first. */
  columns: Record<Field, string>;
  /** A header is this layout's if it has all of these. Of a list, any one will do. */
  required: readonly (NoInfer<Field> | readonly NoInfer<Field>[])[];
  /** And none of these. */
  without?: readonly NoInfer<Field>[];
  /** For headings that are translated: finds the columns in place of their names. It sees every row, so it must be quick to say no. */
  locate?(headings: readonly string[]): Partial<Record<NoInfer<Field>, number>> | null;
  /** The fields that hold numbers, from which the decimal mark is worked out. */
  numbers: readonly NoInfer<Field>[];
  dates: readonly NoInfer<Field>[];
  /** How the broker writes a date that does not start with a four-digit year. */
  dateOrder?: DateOrder | undefined;
  /** How such a date starts, where that is not with slashes. */
  dateSpelling?: RegExp | undefined;
  read(section: Section<NoInfer<Field>>, out: Collector): void;
}

export function defineLayout<Field extends string>(layout: Layout<Field>): Layout {
  return layout;
}

/** The squashed headings of each field. */
export function headingsOf(layout: Layout): [field: string, names: string[]][] {
  return Object.entries(layout.columns).map(([field, names]) => [field, names.split('|').map(squash)]);
}

/** The text of the first of the sheet's top rows that fits the pattern, or nothing. */
export function topText({ top }: Section<string>, pattern: RegExp): string {
  return top.map((row) => filledCells(row).join(' ')).find((text) => pattern.test(text)) ?? '';
}

/** Reads each line on its own, so that one that cannot be read costs only itself. */
export function eachLine<Field extends string, About extends Subject>(
  lines: readonly Line<Field>[],
  out: Collector,
  subjectOf: (line: Line<Field>) => About,
  read: (line: Line<Field>, subject: About) => void,
): void {
  for (const line of lines) {
    const subject = subjectOf(line);
    out.attempt(line, subject, () => {
      line.refuseOverflow();
      read(line, subject);
    });
  }
}
