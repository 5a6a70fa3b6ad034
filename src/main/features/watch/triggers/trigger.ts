import type { Session } from '../../../../shared/debate/session';
import type { Plan } from '../../../../shared/debate/verdict';
import type { Dossier } from '../../../../shared/dossier/dossier';
import type { HarvestBook } from '../../../../shared/portfolio/harvest-book';
import type { Level } from '../../../../shared/watch/lists';
import type { TriggerKind, Triggers } from '../../../../shared/watch/triggers';

/** What a trigger keeps from one bar or check to the next. */
export type Memory = Record<string, number | string>;

export interface TriggerResult {
  memory: Memory;
  /** A sentence for each thing that is new. */
  news: string[];
}

export type Trigger<Kind extends TriggerKind, Input> = (
  input: Input,
  setting: Triggers[Kind],
  memory: Memory,
) => TriggerResult;

export interface LastClose {
  price: number;
  closedAt: number;
  atr: number | null;
}

/** Which verdict a plan is, and the time in which its levels count. */
export interface PlanSpan {
  sessionId: string;
  /** The close that it was drawn from. */
  fromMs: number;
  /** When its live price was taken, if it had one. */
  liveAtMs?: number;
  untilMs: number;
  /** `the BUY of 2024-11-12` */
  name: string;
}

export interface WatchedPlan extends Plan, PlanSpan {}

/** A closed bar, or a live price as a bar with no range. */
export interface Prices {
  openedAt: number;
  at: number;
  high: number;
  low: number;
  last: number;
  isLive: boolean;
  /** `on 2024-11-12`, `at 2024-11-12 14:05 UTC` */
  when: string;
}

/** What of a bar counts for a plan; null if nothing does. */
export function pricesSincePlan(
  { fromMs, liveAtMs = fromMs, untilMs }: PlanSpan,
  bar: Prices,
): Prices | null {
  if (bar.at <= liveAtMs || bar.openedAt > untilMs) return null;
  // The extremes of a bar that was under way may be from before the plan was made.
  return liveAtMs > fromMs && bar.openedAt < liveAtMs ? { ...bar, high: bar.last, low: bar.last } : bar;
}

export interface PriceInput extends Prices {
  before: LastClose;
  levels: readonly Level[];
  levelsSetAt: number;
  plans: readonly WatchedPlan[];
}

/** The harvest book, and the portfolio's names for the watched asset. */
export interface Holding {
  book: HarvestBook;
  symbols: string[];
}

/** What is known only of the present. */
export interface CheckInput {
  dossier: Dossier;
  /** The rule agents' debate; null when the history is too short for one. */
  debate: Session | null;
  /** Closed since the last check. */
  newBars: number;
  /** Null when there is no portfolio or tax profile, or its book could not be drawn up. */
  holding: Holding | null;
}

/** The gap between `met` and `cleared` keeps a price that hovers from alerting again. An unknown value is neither. */
interface Condition {
  key: string;
  met: boolean;
  cleared: boolean;
  text(): string;
}

/**
 * Reports each condition once, until it has cleared. The memory holds when each was last met, so that a bar which
 * closed before a live price met it can't clear it. A condition that is no longer listed is forgotten.
 */
export function latch(conditions: readonly Condition[], memory: Memory, atMs: number): TriggerResult {
  const result: TriggerResult = { memory: {}, news: [] };
  for (const { key, met, cleared, text } of conditions) {
    const before = key in memory ? Number(memory[key]) : null;
    if (met && before === null) result.news.push(text());
    const metAt = met ? Math.max(before ?? atMs, atMs) : before;
    if (metAt !== null && !(cleared && atMs >= metAt)) result.memory[key] = metAt;
  }
  return result;
}

interface Reading {
  value: string;
  /** How many closes it stands for. */
  closes: number;
  /** How many in a row a change must last. */
  needed: number;
}

/** Follows a value that may flicker. `from` is the value that it replaced, once a change has lasted. */
export function settle(
  { value, closes, needed }: Reading,
  memory: Memory,
): { memory: Memory; from: string | null } {
  const { settled } = memory;
  if (settled === undefined || settled === value) return { memory: { settled: value }, from: null };
  const lasted = (memory.rival === value ? Number(memory.lasted) : 0) + closes;
  return lasted >= needed
    ? { memory: { settled: value }, from: String(settled) }
    : { memory: { settled, rival: value, lasted }, from: null };
}
