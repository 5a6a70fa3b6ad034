import { RostrumError, partsOfError } from '../../../shared/errors';
import { answersOffered, textOf, withParts, type Message } from '../../../shared/message';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/time';
import { Delisted } from '../../sources/web/failure';
import { sourceOf, type Entry, type Failures } from './entry';

const RETRY_MINUTES = [1, 2, 5, 10, 15];
const FAILURES_TO_PAUSE = 5;
/** Another symbol proves that the source is up only if it was checked this long after the failures began. */
const PROOF_OF_SOURCE_MS = 10 * MINUTE_MS;
/** A shorter outage is shown on the list, but is not worth an alert. */
const LONG_OUTAGE = { durationMs: HOUR_MS, failures: 5 };

export function withFailure(before: Failures | null | undefined, message: Message, nowMs: number): Failures {
  return {
    count: (before?.count ?? 0) + 1,
    sinceMs: before?.sinceMs ?? nowMs,
    message: textOf(message),
    ...withParts(message),
  };
}

/** Why the entry is not being checked, if it is not paused. */
export function problemOf({ paused, trouble, quoteTrouble }: Entry): string | null {
  return paused ? null : ((trouble ?? quoteTrouble)?.message ?? null);
}

/** The failing entries of each source that has been down for long, unless an alert has said so since it went down. */
export function unreportedOutages(entries: readonly Entry[], nowMs: number): Entry[] {
  const down = entries.filter((entry) => problemOf(entry) && !(entry.trouble ?? entry.quoteTrouble)?.isDoubt);
  return [...Map.groupBy(down, sourceOf).values()].flatMap((failing) => {
    const isUnreported = ({ trouble, quoteTrouble }: Entry): boolean => {
      const troubles = [trouble ?? [], quoteTrouble ?? []].flat();
      const sinceMs = Math.min(...troubles.map((one) => one.sinceMs));
      return (
        nowMs - sinceMs >= LONG_OUTAGE.durationMs &&
        troubles.some(({ count }) => count >= LONG_OUTAGE.failures) &&
        failing.every(({ outageToldAt = -Infinity }) => outageToldAt < sinceMs)
      );
    };
    return failing.some(isUnreported) ? failing : [];
  });
}

/** Whether the fault lies with this symbol, and not with the network or its whole source. */
function isOwnFault(entry: Entry, error: unknown, sinceMs: number, others: () => Entry[]): boolean {
  const isRefused = error instanceof RostrumError && error.kind === 'bad-input';
  if (entry.file || isRefused || error instanceof Delisted) return true;
  return others().some(
    (other) =>
      sourceOf(other) === sourceOf(entry) &&
      !other.trouble &&
      (other.seen?.atMs ?? 0) > sinceMs + PROOF_OF_SOURCE_MS,
  );
}

/** The entry after a failed check. One that is paused for failing is still tried daily, and resumes by itself. */
export function afterFailure(entry: Entry, error: unknown, nowMs: number, others: () => Entry[]): Entry {
  const message = partsOfError(error);
  // A question of the price gate pauses nothing, since the next bar may answer it.
  const isDoubt = answersOffered(message).length > 0;
  const trouble = { ...withFailure(entry.trouble, message, nowMs), isDoubt };
  if (entry.paused?.by === 'user') return { ...entry, trouble };
  if (
    entry.paused ||
    (!isDoubt && trouble.count >= FAILURES_TO_PAUSE && isOwnFault(entry, error, trouble.sinceMs, others))
  ) {
    return { ...entry, trouble, paused: { by: 'failures', reason: trouble.message }, dueAt: nowMs + DAY_MS };
  }
  const minutes = RETRY_MINUTES[Math.min(trouble.count, RETRY_MINUTES.length) - 1] ?? 1;
  return { ...entry, trouble, dueAt: nowMs + minutes * MINUTE_MS };
}
