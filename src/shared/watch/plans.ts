import type { VerdictLevel } from '../debate/levels';
import { closeName } from '../debate/levels-wording';
import { formatPrice, listed } from '../figures';
import type { Parts } from '../message-parts';
import type { Timeframe } from '../timeframe';

/** A stop or a target counts when it is touched, and a `close` level when a bar closes beyond it. */
export interface PlanLevel extends Pick<VerdictLevel, 'side' | 'price' | 'action'> {
  role: 'stop' | 'target' | 'close';
  /** `on 2024-11-12`; absent until it has raised its alert. */
  reached?: string;
}

/** A verdict whose levels the user has asked to have watched. */
export interface PlanView {
  sessionId: string;
  /** `the BUY of 2024-11-12` */
  name: string;
  /** In today's shares. */
  levels: PlanLevel[];
  /** The end of its horizon. */
  until: string;
}

/** Whether a session's plan is watched, or could be. */
export interface PlanStatus {
  symbol: string;
  timeframe: Timeframe;
  watched: PlanView | null;
  /** Why the levels are not being checked just now, although they are watched. */
  problem: string | null;
  /** Why it can't be watched. */
  refusal: string | null;
  /** Of the refusal. */
  parts?: Parts;
  /** The name of the symbol's other plan, which watching this one would replace. */
  replaces: string | null;
}

/** A plan ends at its stop or its target. */
export const hasEnded = (levels: readonly PlanLevel[]): boolean =>
  levels.every(({ reached }) => reached) || levels.some(({ role, reached }) => reached && role !== 'close');

/** `Watching the stop at 171.30 and a close below 180.00 until 2024-12-12.`, and what has been reached. */
export function describeWatchedPlan({ levels, until }: PlanView, timeframe: Timeframe): string {
  const nameOf = ({ role, side, price }: PlanLevel): string =>
    `${role === 'close' ? `a ${closeName(timeframe)} ${side}` : `the ${role} at`} ${formatPrice(price)}`;
  const seen = levels.flatMap((level) => (level.reached ? `${nameOf(level)} ${level.reached}` : []));
  const waiting = levels.filter(({ reached }) => !reached).map(nameOf);
  const reached = seen.length > 0 ? `Reached ${listed(seen)}. ` : '';
  return hasEnded(levels)
    ? `${reached}Nothing more of this plan is watched.`
    : `${reached}Watching ${listed(waiting)}, until ${until.slice(0, 10)}.`;
}
