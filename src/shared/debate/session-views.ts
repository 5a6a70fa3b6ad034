import type { Dossier } from '../dossier/dossier';
import type { SessionEvent, Terms } from './events';
import type { Candle, Origin } from '../market';
import type { CallProgress } from '../models';
import type { ListedOdds } from './odds-cells';
import type { FormatName } from './seats';
import type { SessionStatus } from './session';
import type { Action } from './statement';
import type { Timeframe } from '../timeframe';
import type { Verdict } from './verdict';

export interface SessionSummary {
  id: string;
  symbol: string;
  name: string | null;
  format: FormatName | 'harvest';
  status: SessionStatus;
  createdAt: string;
  asOf: string;
  /** Null for a harvest debate, which is on a portfolio or comes from an audit file. */
  timeframe: Timeframe | null;
  origin: Origin['kind'] | 'portfolio' | 'imported';
  /** Empty when only rule agents spoke. */
  models: string[];
  verdict:
    (Pick<Verdict, 'action' | 'headline' | 'consensus' | 'position' | 'confidence'> & ListedOdds) | null;
  /** What a harvest debate came to, in place of a verdict. */
  plan?: string;
  sampleGroup: string | null;
  /** Absent when the user started it. */
  startedBy?: Terms['startedBy'];
  /** Set for a rerun of another session with something changed. */
  hypothetical?: Terms['hypothetical'];
  /** Read in from an export. It is only to be read: never scored, followed or resumed, and its models are never asked. */
  imported?: true;
  /** Its private parts were left out of the export that it came from. */
  withheld?: true;
}

/** What a list must say beside a session's symbol. `caution` marks one that is no call on the real market. */
export function labelsOf(summary: SessionSummary): { text: string; caution: boolean }[] {
  const { origin, startedBy, hypothetical, imported } = summary;
  return [
    { text: 'Hypothetical', caution: true, applies: hypothetical !== undefined },
    { text: 'Backtest', caution: true, applies: startedBy === 'backtest' },
    { text: 'Sample', caution: true, applies: origin === 'sample' },
    { text: 'Imported', caution: true, applies: origin === 'imported' || imported === true },
    { text: 'watchlist', caution: false, applies: startedBy === 'watch' },
    { text: 'file', caution: false, applies: origin === 'file' },
  ].filter(({ applies }) => applies);
}

/** A seat's call in flight. `text` progress holds readable lines here, not yet checked. */
export interface LiveTurn {
  seat: string;
  /** Null for a juror. */
  round: number | null;
  progress: CallProgress;
}

/** The first update of a watch carries every event so far; later ones carry what is new. */
export interface SessionUpdate<Event = SessionEvent> {
  events: Event[];
  live: LiveTurn[];
}

/** How often the runs of one debate reached the same action. */
export interface Stability {
  count: number;
  runs: { id: string; status: SessionStatus; action: Action | null }[];
  /** The most frequent action; null on a tie, or when no run has a verdict. */
  action: Action | null;
  agreeing: number;
}

export function describeStability({ count, runs, action, agreeing }: Stability): string {
  const without = count - runs.filter((run) => run.action).length;
  const held = action ? `${action} in ${agreeing} of ${count} runs` : `No action leads in ${count} runs`;
  return without > 0 ? `${held}; ${without} without a verdict` : held;
}

export const CHART_LINES = [
  'ema.20',
  'ema.50',
  'bb.upper',
  'bb.lower',
  'rsi.14',
  'macd.line',
  'macd.signal',
  'macd.histogram',
] as const;
export type ChartLine = (typeof CHART_LINES)[number];

export interface Chart {
  candles: Candle[];
  /** One value per candle, under the id of the fact that reads the line's last value. */
  lines: Record<ChartLine, (number | null)[]>;
  /** Earlier verdicts on this symbol, each on the last bar that it saw. */
  verdicts: { id: string; barTime: number; action: Action }[];
}

export interface Preview {
  dossier: Dossier;
  chart: Chart;
}
