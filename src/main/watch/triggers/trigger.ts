import type { Dossier } from '../../../shared/dossier/dossier';
import type { HarvestBook } from '../../../shared/portfolio/harvest-book';
import type { Session } from '../../../shared/debate/session';
import type { Plan } from '../../../shared/debate/verdict';
import type { Level } from '../../../shared/watch/lists';
import type { TriggerKind, Triggers } from '../../../shared/watch/triggers';

/** What a trigger keeps from one look to the next. */
export type Memory = Record<string, number | string>;

export interface Outcome {
  memory: Memory;
  /** A sentence for each thing that is new. */
  news: string[];
}

export type Trigger<Kind extends TriggerKind, Look> = (
  look: Look,
  setting: Triggers[Kind],
  memory: Memory,
) => Outcome;

export interface LastClose {
  price: number;
  closedAt: number;
  atr: number | null;
}

export interface WatchedPlan extends Plan {
  sessionId: string;
  /** The close that it was drawn from. */
  fromMs: number;
  untilMs: number;
  /** `the BUY of 2024-11-12` */
  name: string;
}

/** A closed bar, or a live price as a bar with no range. */
export interface PriceLook {
  openedAt: number;
  at: number;
  high: number;
  low: number;
  last: number;
  isLive: boolean;
  /** `on 2024-11-12`, `at 2024-11-12 14:05 UTC` */
  when: string;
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
export interface CheckLook {
  dossier: Dossier;
  /** The rule agents' debate; null when the history is too short for one. */
  debate: Session | null;
  /** Closed since the last check. */
  newBars: number;
  /** Null when there is no portfolio or tax profile, or its book could not be drawn up. */
  holding: Holding | null;
}
