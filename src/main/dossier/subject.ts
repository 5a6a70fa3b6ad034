import type { Caution } from '../../shared/dossier/desk';
import type { Instrument, Origin } from '../../shared/market';
import type { Message } from '../../shared/message';
import type { StudyAt } from '../analysis/study';

/** The latest price with its change in points, or why there is none to use. */
export type LivePrice =
  { price: number; change: number; atMs: number; source: string } | { missing: string; caution?: Caution };

/** The asset and the prices that a dossier is built from. */
export interface Subject {
  instrument: Instrument;
  origin: Origin;
  notes: Message[];
  asOfMs: number;
  /** The chosen timeframe. */
  bars: StudyAt;
  /** The daily bars, or why there are none. */
  daily: StudyAt | { missing: Message };
  /** Undefined unless the debate is on the present. Null when the market has not traded since the last closed bar. */
  live?: LivePrice | null | undefined;
  horizonDays: number;
  /** What the user already holds, as a percentage of capital; null when they have not said. */
  heldShare: number | null;
  /** Where that comes from, if not from the user's word. */
  heldSource?: string | undefined;
  /** No fact may tell which asset this is, or when. */
  blind?: boolean;
  /** Only rule agents will use the dossier, so what is there just to be read may be left out. */
  factsOnly?: boolean | undefined;
}
