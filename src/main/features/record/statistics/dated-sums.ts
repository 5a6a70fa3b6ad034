import { DAY_MS } from '../../../../shared/time';

export interface Block {
  /** The number of observations. */
  size: number;
  sums: number[];
  /** Its last observations run on into the next block. */
  spills: boolean;
}

interface Day extends Pick<Block, 'size' | 'sums'> {
  day: number;
  overlapDays: number;
}

/** Observations summed by date, since those of one day are not independent. Each is a row of numbers. */
export class DatedSums {
  private readonly days = new Map<number, Day>();

  /** `overlapDays` is how long the observation runs: a call's horizon, or 1 for a daily return. */
  add(timeMs: number, overlapDays: number, values: readonly number[]): void {
    const day = Math.floor(timeMs / DAY_MS);
    const entry = this.days.get(day);
    if (!entry) return void this.days.set(day, { day, overlapDays, size: 1, sums: [...values] });
    entry.size += 1;
    entry.overlapDays = Math.max(entry.overlapDays, overlapDays);
    addTo(entry.sums, values);
  }

  /** Runs of dates, each `lengths` times its longest overlap, or shorter where nothing runs on past its end. */
  blocks(lengths: number): Block[] {
    const blocks: Block[] = [];
    let [start, longest, reach] = [0, 0, -Infinity];
    for (const { day, overlapDays, size, sums } of [...this.days.values()].sort((a, b) => a.day - b.day)) {
      const open = blocks.at(-1);
      // Back-to-back observations stay together, as markets have moods that outlast one of them.
      if (open && day <= reach && day < start + lengths * longest) {
        open.size += size;
        addTo(open.sums, sums);
      } else {
        if (open) open.spills = day < reach;
        blocks.push({ size, sums: [...sums], spills: false });
        [start, longest] = [day, 0];
      }
      longest = Math.max(longest, overlapDays);
      reach = Math.max(reach, day + overlapDays);
    }
    return blocks;
  }
}

export function addTo(sums: number[], values: readonly number[]): void {
  for (let column = 0; column < values.length; column++)
    sums[column] = (sums[column] ?? 0) + (values[column] ?? 0);
}

export function totalsOf(blocks: readonly Block[]): number[] {
  const totals: number[] = [];
  for (const { sums } of blocks) addTo(totals, sums);
  return totals;
}

/** How many blocks of equal size would tell as much (Kish's effective sample size). */
export function effectiveCount(blocks: readonly Block[]): number {
  const [total, squares] = blocks.reduce(([sum, sq], { size }) => [sum + size, sq + size ** 2], [0, 0]);
  return total === 0 ? 0 : total ** 2 / squares;
}
