import { DAY_MS } from '../../../shared/time';
import { isPlainSplit, splitsSince, type Tape } from '../splits';
import type { FiledAccounts } from './accounts';
import { periodsByTag, trailing, type Series } from './filings';
import { samePeriod, type Filed } from './periods';

/** A filing this near a split may count the shares either way. */
const AMBIGUOUS_MS = 7 * DAY_MS;
/** More than a year's buybacks or issues, and less than a three-for-two split. */
const SHARE_DRIFT = 1.3;
/** Under this, rounding to cents hides the share count. */
const SMALLEST_TELLING_EPS = 0.05;
/**
 * The public float as a share of market value. Founders may hold most of a company, but for one incorporated abroad
 * a low share may mean that each listed receipt stands for several shares.
 */
const FLOAT_SHARE = { leastAtHome: 0.3, leastAbroad: 0.6, most: 1.25 };

export const inTodaysShares = (series: Series, { splits }: Tape): Series =>
  series.measure === 'earningsPerShare'
    ? {
        ...series,
        rows: series.rows.map((row) => ({ ...row, value: row.value / splitsSince(splits, row.filedOn) })),
      }
    : series;

export function hasDoubtfulSplit(parts: readonly Filed[], { splits, candles, checkedAt }: Tape): boolean {
  // On the day of a split, the last close may or may not have been restated yet.
  if (splits.some(({ at }) => at > (candles.at(-1)?.closedAt ?? 0))) return true;
  return parts.some(
    ({ filedOn }) =>
      filedOn > checkedAt ||
      filedOn < (candles[0]?.time ?? Infinity) ||
      splits.some(
        (split) =>
          Math.abs(split.at - filedOn) <= AMBIGUOUS_MS || (split.at > filedOn && !isPlainSplit(split)),
      ),
  );
}

/** The number of shares behind each figure. */
export function impliedShares(parts: readonly Filed[], series: Series[]): number[] {
  const incomes = periodsByTag(series, 'netIncome').flat();
  return parts.flatMap((part) => {
    const income = incomes.find((row) => samePeriod(row, part));
    return income && Math.abs(part.value) >= SMALLEST_TELLING_EPS ? income.value / part.value : [];
  });
}

/** The annual report's cover values the public's shares on a stated day, which the quoted price must bear out. */
function floatShare(series: Series[], shares: number, { candles }: Tape): number {
  const [float] = periodsByTag(series, 'publicFloat')
    .flat()
    .sort((a, b) => b.end - a.end);
  const day = float && candles.findLast(({ time }) => time <= float.end);
  return float && day ? float.value / (day.close * shares) : Number.NaN;
}

/** Twelve months' earnings for each share that the tape quotes, or why they can't be trusted. */
export function earningsPerListedShare(
  accounts: FiledAccounts,
  tape: Tape,
  isIncorporatedInUs: boolean,
): { value: number } | { missing: string } {
  if (accounts.foreign || accounts.currency !== tape.currency) {
    return { missing: 'A foreign issuer may file for another share or currency than the one quoted.' };
  }
  const series = accounts.series.map((one) => inTodaysShares(one, tape));
  const earnings = trailing(series, 'earningsPerShare', accounts.periodEnd);
  if (!earnings) return { missing: 'The filings give no earnings per share for the last twelve months.' };
  if (hasDoubtfulSplit(earnings.parts, tape)) {
    return { missing: 'A split or spin-off may lie between the filed earnings and the price.' };
  }
  const counts = impliedShares(earnings.parts, series);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const share = floatShare(series, counts[0] ?? Number.NaN, tape);
  const least = isIncorporatedInUs ? FLOAT_SHARE.leastAtHome : FLOAT_SHARE.leastAbroad;
  return fewest > 0 && most / fewest <= SHARE_DRIFT && share >= least && share <= FLOAT_SHARE.most
    ? { value: earnings.value }
    : { missing: 'The shares in the filings could not be matched with the share that is quoted.' };
}
