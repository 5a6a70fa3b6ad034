import type { Regime } from '../dossier/dossier';
import type { Instrument, Quote } from '../market';
import type { Estimate } from '../models';
import type { ListedOdds } from '../debate/odds-cells';
import type { Action } from '../debate/statement';
import type { Timeframe } from '../timeframe';
import type { EntrySetup, ListSetup } from './lists';
import type { PlanView } from './plans';
import type { TriggerKind } from './triggers';
import type { Parts } from '../message-parts';

// Times are ISO 8601, in UTC. Percentages are in points.

export interface WatchList extends ListSetup {
  id: number;
  name: string;
}

export interface WatchEntry extends Instrument {
  id: number;
  listId: number;
  list: string;
  exchange: string | null;
  timeframe: Timeframe;
  /** The path of the price file that is watched in place of a market. */
  file: string | null;
  setup: EntrySetup;
  /** The verdict whose levels are watched, until its horizon ends. */
  plan: PlanView | null;
  /** The newest that the monitor has seen: a live quote, or else the last close. */
  price: Quote | null;
  /** Of `price`, against the close before it. */
  changePercent: number | null;
  /** The last 30 closes, oldest first. */
  sparkline: number[];
  regime: Regime | null;
  /** What the rule agents made of the last check. It has no session. */
  ruleAction: Action | null;
  /** The newest finished debate on the symbol and timeframe, whoever started it. `at` is its as-of time. */
  lastVerdict:
    | ({ sessionId: string; action: Action; confidence: number; at: string; models: string[] } & ListedOdds)
    | null;
  /** Its newest alert. */
  changed: { alertId: number; text: string; at: string } | null;
  /** Null until a check has succeeded. */
  checkedAt: string | null;
  /** Null while it is paused. */
  nextCheckAt: string | null;
  /** Why its bars or its live price could not be had at the last try. Null while it is paused. */
  problem: string | null;
  paused: { by: 'user' | 'failures'; reason: string } | null;
  /** Of the problem, or of the failure that paused it. */
  parts?: Parts;
}

export interface WatchView {
  lists: WatchList[];
  entries: WatchEntry[];
}

/** Why something could not be done for a symbol. */
export interface Problem {
  symbol: string;
  message: string;
  parts?: Parts | undefined;
}

/** One for each symbol that was given. */
export interface AddResult {
  /** As it was written. */
  text: string;
  status: 'added' | 'already' | 'failed';
  /** The entry's, unless it failed. */
  id: number | null;
  symbol: string | null;
  /** False unless its prices were read. One that was added unchecked may yet prove not to exist. */
  checked: boolean;
  /** What it resolved to, or why it failed. */
  message: string;
  parts?: Parts;
}

export interface Reason {
  trigger: TriggerKind;
  text: string;
  /** For a level of a watched plan: the debate that it came from, and the alert's title. */
  plan?: { sessionId: string; title: string };
}

/** Since the last debate on the symbol. The values are written for display. */
export interface Changes {
  /** `by` names who debated then, if it was not the same as now: a vote may differ for that alone. */
  since: { sessionId: string; at: string; by?: string };
  facts: { id: string; label: string; before: string; after: string }[];
  /** The verdict first, then each seat that votes otherwise. */
  votes: { seat: string; before: string; after: string }[];
}

export interface Alert {
  id: number;
  symbol: string;
  at: string;
  title: string;
  /** The reasons, the verdict, the changes and the note as plain lines. */
  body: string;
  /** Empty when the alert says that the symbol was paused, or is not being checked. */
  reasons: Reason[];
  /** Null when the symbol had no debate before. */
  changes: Changes | null;
  /** The debate to open. Null when there could be none; `note` then says why. */
  sessionId: string | null;
  action: Action | null;
  /** The verdict's levels and odds in a few words, as in the body. */
  outlook?: string;
  /** Empty when rule agents debated. */
  models: string[];
  /** Why no model has debated, though one is chosen. */
  note: string | null;
  /** Of the note. */
  parts?: Parts | undefined;
  read: boolean;
}

export interface MonitorStatus {
  /** Which process monitors. */
  monitor: 'here' | 'elsewhere' | 'nobody';
  watched: number;
  paused: number;
  /** Those not paused whose last check or live price failed. */
  failing: number;
  /** This process asks no market. */
  offline: boolean;
  unread: number;
  nextCheckAt: string | null;
  /** In this UTC day. */
  modelDebatesToday: number;
  /** Alerts whose model debate is waiting or running. They are in the inbox, and it joins them when it ends. */
  pending: number;
}

/** What a round of checks came to. */
export interface PassReport {
  checked: number;
  /** With those whose bars were read, but whose live price could not be had. */
  failed: (Problem & { id: number })[];
  alerts: Alert[];
}

export interface DebateAllEstimate {
  symbols: number;
  /** Null when no model would speak. */
  estimate: Estimate | null;
  skipped: Problem[];
}

/** "Debate all" takes one symbol at a time. */
export interface DebateAllProgress {
  running: boolean;
  total: number;
  /** `sessionId` is null when the debate could not start, and `message` says why there is no verdict. */
  done: { symbol: string; sessionId: string | null; message: string | null; parts?: Parts }[];
  /** Those that it never began, each with the reason. */
  untried: Problem[];
}
