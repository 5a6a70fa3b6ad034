import { columnsNamed, isWordy, spellingsOf } from './headings';
import { headingsOf, type Layout } from './layout';
import type { Sheet, SheetRow } from './sheet';

interface Header {
  layout: Layout;
  headings: readonly string[];
  columns: ReadonlyMap<string, number>;
  /** The fields whose heading two columns share, so that only a mapping can say which to read. */
  twins?: readonly string[];
}

/** A header and the rows under it. */
export interface Block extends Header {
  sheet: Sheet;
  above: SheetRow | undefined;
  rows: SheetRow[];
}

/** Recognises the headers of a list of layouts, of which the first that fits wins. */
export class HeaderFinder {
  readonly #byPosition: Layout[];
  readonly #layouts: { layout: Layout; fields: [string, string[]][] }[];
  readonly #known: Set<string>;
  readonly #isKnown = new Map<string, boolean>();
  readonly #headers = new Map<string, Header | null>();

  constructor(layouts: readonly Layout[]) {
    this.#byPosition = layouts.filter((layout) => layout.locate);
    this.#layouts = layouts
      .filter((layout) => !layout.locate)
      .map((layout) => ({ layout, fields: headingsOf(layout) }));
    this.#known = new Set(this.#layouts.flatMap(({ fields }) => fields.flatMap(([, names]) => names)));
  }

  countKnown(cells: readonly string[]): number {
    return cells.filter((cell) => isWordy(cell) && this.#knows(cell)).length;
  }

  /** The tables of a sheet. Rows above the first are in none. */
  blocksOf(sheet: Sheet): Block[] {
    const blocks: Block[] = [];
    for (const [at, row] of sheet.rows.entries()) {
      const header = this.#headerOf(row.cells);
      if (header) blocks.push({ ...header, sheet, above: sheet.rows[at - 1], rows: [] });
      else blocks.at(-1)?.rows.push(row);
    }
    return blocks;
  }

  #knows(cell: string): boolean {
    const known = this.#isKnown.get(cell) ?? spellingsOf(cell).some((name) => this.#known.has(name));
    this.#isKnown.set(cell, known);
    return known;
  }

  #headerOf(cells: readonly string[]): Header | null {
    for (const layout of this.#byPosition) {
      const found = layout.locate?.(cells);
      if (found)
        return { layout, headings: cells, columns: new Map(Object.entries(found as Record<string, number>)) };
    }
    // Every section of an Interactive Brokers statement says `Header`, whatever its columns are.
    if (this.countKnown(cells) < 3 && !cells.includes('Header')) return null;
    const text = cells.join('\n');
    if (!this.#headers.has(text)) this.#headers.set(text, this.#match(cells));
    return this.#headers.get(text) ?? null;
  }

  #match(headings: readonly string[]): Header | null {
    const spellings = headings.map(spellingsOf);
    for (const { layout, fields } of this.#layouts) {
      const found = new Map(fields.map(([field, names]) => [field, columnsNamed(spellings, names)]));
      const has = (field: string): boolean => Boolean(found.get(field)?.length);
      if (layout.without?.some(has) || !layout.required.every((need) => [need].flat().some(has))) continue;
      const columns = new Map<string, number>();
      const twins: string[] = [];
      for (const [field, [column, twin]] of found) {
        if (twin !== undefined) twins.push(field);
        if (column !== undefined) columns.set(field, column);
      }
      return { layout, headings, columns, twins };
    }
    return null;
  }
}
