import type { ReactNode } from 'react';
import { DAY_MS, MINUTE_MS, describeDuration } from '../../shared/time';
import { localTime } from '../ui/time';

const YEAR_MS = 365 * DAY_MS;

function Time({ at, children }: { at: string; children: string }): ReactNode {
  return (
    <time dateTime={at} title={localTime(at)}>
      {children}
    </time>
  );
}

export function Age({ at, now }: { at: string; now: number }): ReactNode {
  const ageMs = now - Date.parse(at);
  return <Time at={at}>{ageMs < MINUTE_MS ? 'just now' : `${describeDuration(ageMs)} ago`}</Time>;
}

function shortDuration(ageMs: number): string {
  if (ageMs >= YEAR_MS) return `${Math.floor(ageMs / YEAR_MS)}y`;
  return ageMs < MINUTE_MS ? '<1m' : describeDuration(ageMs).replace(/ (.).*/, '$1');
}

/** `2d ago`, for a table's cell. Never "now", which after BUY would read as an order. */
export function ShortAge({ at, now }: { at: string; now: number }): ReactNode {
  return <Time at={at}>{`${shortDuration(now - Date.parse(at))} ago`}</Time>;
}

export function Due({ at, now }: { at: string; now: number }): ReactNode {
  const waitMs = Date.parse(at) - now;
  return <Time at={at}>{waitMs < MINUTE_MS ? 'now' : `in ${describeDuration(waitMs)}`}</Time>;
}
