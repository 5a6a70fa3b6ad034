import type { Cell, Span } from '../pieces';
import { PERIOD, UNITS, isPeriod } from '../wording';
import { columnAt, overlap } from './columns';

/** The first and the last column under a head. */
type Reach = [from: number, to: number];

const WIDEST_COLUMN = 70;
const YEAR = /^(?:19|20)\d\d$/;

const middle = ({ left, right }: Span): number => (left + right) / 2;

/** Figures keep to the right of their column, which so reaches further left than they do. */
function widened(columns: readonly Span[]): Span[] {
  return columns.map(({ left, right }, at) => {
    const [before, after] = [columns[at - 1], columns[at + 1]];
    const room = before ? right - before.right : after ? after.right - right : 0;
    return { left: Math.min(left, right - Math.min(room * 0.8, WIDEST_COLUMN)), right };
  });
}

/** Works out from the lowest row up which columns each head of a PDF's table stands over. */
class HeadStack {
  readonly heads: string[];
  private readonly columns: Span[];
  /** The heads of the rows below, the nearest first. */
  private lower: { cell: Cell; reach: Reach }[] = [];

  constructor(
    private readonly figures: readonly Span[],
    /** Its heads have rules of their own, so one with none is only the first line of a head. */
    private readonly isRuled: boolean,
  ) {
    this.columns = widened(figures);
    this.heads = figures.map(() => '');
  }

  addAbove(row: readonly Cell[]): void {
    const homes = row.map((cell) => columnAt(this.columns, cell));
    const arePeriods = row.every(({ text }) => PERIOD.test(text));
    const even = this.evenGroups(row, homes, arePeriods);
    let free = 0;
    const placed = row.map((cell, at) => {
      const [home = 0, next = this.columns.length] = homes.slice(at);
      const reach =
        this.ruled(cell) ??
        (arePeriods ? even?.[at] : null) ??
        this.wrapped(cell) ??
        even?.[at] ??
        this.centred(cell, home, [free, next - 1]);
      free = reach[1] + 1;
      return { cell, reach };
    });
    for (const { cell, reach } of placed.toReversed()) {
      for (let at = reach[0]; at <= reach[1]; at++) this.heads[at] = `${cell.text} ${this.heads[at]}`.trim();
    }
    this.lower = [...placed, ...this.lower];
  }

  private ruled({ rule }: Cell): Reach | null {
    const under = this.figures.map(
      (column) => rule && middle(column) > rule.left && middle(column) < rule.right,
    );
    return under.includes(true) ? [under.indexOf(true), under.lastIndexOf(true)] : null;
  }

  /** The first line of a head on several lines stands within its last line's rule. */
  private wrapped(cell: Cell): Reach | null {
    const last = this.lower.find(
      ({ cell: { rule } }) => rule && cell.left > rule.left - 2 && cell.right < rule.right + 2,
    );
    const isPeriodOverAll = /ended|months|quarter/i.test(cell.text) && last?.reach[0] === last?.reach[1];
    if (!last || isPeriodOverAll) return null;
    cell.rule = last.cell.rule;
    return last.reach;
  }

  /** `2024 2023 2024 2023` under two heads is two groups. */
  private evenGroups(row: readonly Cell[], homes: readonly number[], arePeriods: boolean): Reach[] | null {
    const { heads, columns } = this;
    const size = heads.length / row.length;
    if (row.length < 2 || size < 2 || !Number.isInteger(size)) return null;
    if (!heads.every((head, at) => (head !== '' || arePeriods) && head === heads[at % size])) return null;
    // Over the middle of three, a word may just be that column's first line.
    if (size % 2 === 1 && !arePeriods && !heads.some((text) => PERIOD.test(text))) return null;
    const groups = row.map((_, at): Reach => [at * size, (at + 1) * size - 1]);
    if (arePeriods && homes.every((home, at) => Math.floor(home / size) === at)) return groups;
    const areCentred = groups.every(
      (reach, at) =>
        this.miss(row[at] as Cell, reach) < ((columns[1]?.right ?? 0) - (columns[0]?.right ?? 0)) * 0.45,
    );
    return areCentred ? groups : null;
  }

  private miss(cell: Cell, [from, to]: Reach): number {
    return Math.abs(((this.columns[from]?.left ?? 0) + (this.columns[to]?.right ?? 0)) / 2 - middle(cell));
  }

  /** With no rule to go by, a head is taken to be centred over its columns. */
  private centred(cell: Cell, home: number, [first, last]: Reach): Reach {
    const { heads, columns } = this;
    const own = columns[home] ?? cell;
    const width = own.right - own.left;
    const isAstride = columns.some((column, at) => at !== home && overlap(column, cell) > width * 0.15);
    const isOffCentre = cell.right > own.right + width * 0.3 || cell.right < own.right - width * 0.7;
    const isOverYear = !this.isRuled && YEAR.test(heads[home] ?? '');
    const spans = isAstride || isOffCentre || isOverYear || PERIOD.test(cell.text) || UNITS.test(cell.text);
    let best = { reach: [home, home] as Reach, miss: Infinity };
    for (let from = home; spans && from >= first; from--) {
      for (let to = home; to <= last; to++) {
        const group = heads.slice(from, to + 1);
        // Two columns of one group never have the same head.
        if (group.includes('') || new Set(group).size < group.length) break;
        // `Percent change` is not said of a year's amounts.
        if (!PERIOD.test(`${cell.text} ${heads[home]}`) && group.some((head) => YEAR.test(head))) break;
        // Of the groups that fit about as well, the widest is taken.
        const miss = Math.max(this.miss(cell, [from, to]), width * 0.3) - (to - from) * 0.01;
        if (miss < best.miss) best = { reach: [from, to], miss };
      }
    }
    return best.reach;
  }
}

/** A rule that runs under several heads of a higher row is the table's own, whichever head stands last above it. */
const isBorder = ({ rule, text }: Cell, above: readonly Cell[][]): boolean =>
  rule !== undefined &&
  !isPeriod(text) &&
  above.some((row) => row.filter((cell) => overlap(cell, rule) > 0).length > 1);

export function printedHeads(rows: readonly Cell[][], columns: readonly Span[]): string[] {
  const stack = new HeadStack(
    columns,
    rows.flat().some(({ rule }) => rule),
  );
  rows.forEach((row, at) => {
    for (const cell of row) if (isBorder(cell, rows.slice(0, at))) delete cell.rule;
  });
  for (const row of rows.toReversed()) stack.addAbove(row);
  return stack.heads;
}
