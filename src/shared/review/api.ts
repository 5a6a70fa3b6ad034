import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { StoredEvent } from '../debate/any-session';
import type { Chart } from '../debate/session-views';
import type { Candle } from '../market';
import type { SentCall } from './calls';
import type { Comparison } from './comparison/compare';

/** What came after a debate. None of it was known to the agents. */
export interface Aftermath {
  /** The later bars, on the session's price scale and in its timeframe. */
  candles: Candle[];
  /** Where they come from, or why there are none. */
  note: string;
  horizonEndsAt: string;
  /** The opening time of the last bar within the horizon; null until the bars reach its end. */
  horizonBar: number | null;
  /** The scored outcome as labelled values, or why there is none. */
  outcome: [string, string][] | string;
}

const id = z.string().max(100);
const byId = oc.input(z.object({ id }));

export const reviewContract = {
  events: byId.output(type<StoredEvent[]>()),
  /** Marked with only those verdicts that had been given when the session began. */
  chart: byId.output(type<Chart>()),
  aftermath: byId.output(type<Aftermath>()),
  /** Oldest first. */
  calls: byId.output(type<SentCall[]>()),
  compare: oc.input(z.object({ a: id, b: id })).output(type<Comparison>()),
};
