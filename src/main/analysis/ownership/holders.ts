import { percentChange, sum } from '../statistics';

export interface Holding {
  reportedFor: number;
  shares: number;
  /** Since the holder's previous report, as a fraction. */
  change: number;
}

const FEWEST_HOLDERS = 3;

/** The change in the combined position of the holders that have reported for the latest quarter, in points. */
export function holdersChange(holdings: readonly Holding[]): { change: number; reportedFor: number } | null {
  // Exactly +100% marks a new filer, which is as often an old holder under a new name.
  const comparable = holdings.filter(({ change }) => change > -1 && change !== 1);
  const quarters = Map.groupBy(comparable, ({ reportedFor }) => reportedFor);
  const [latest] = [...quarters]
    .filter(([, rows]) => rows.length >= FEWEST_HOLDERS)
    .sort(([a], [b]) => b - a);
  if (!latest) return null;
  const [reportedFor, rows] = latest;
  const before = sum(rows.map(({ shares, change }) => shares / (1 + change)));
  return { change: percentChange(before, sum(rows.map(({ shares }) => shares))), reportedFor };
}
