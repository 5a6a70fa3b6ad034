import { formatPrice } from '../figures';
import type { Timeframe } from '../timeframe';
import type { VerdictLevel } from './levels';
import { levelsForUser, type WithLevels } from './user-levels';
import type { Verdict } from './verdict';

const CLOSE_NAMES: Partial<Record<Timeframe, string>> = {
  '1d': 'close',
  '1w': 'weekly close',
  '1mo': 'monthly close',
};

/** `close`, `weekly close`, `4h close` */
export const closeName = (timeframe: Timeframe): string => CLOSE_NAMES[timeframe] ?? `${timeframe} close`;

export function describeLevel({ side, price, timeframe, action, basis }: VerdictLevel): string {
  const at = formatPrice(price);
  const close = `A ${closeName(timeframe)} ${side} ${at}`;
  switch (basis.kind) {
    case 'stop':
      return `A ${side === 'below' ? 'fall' : 'rise'} to the stop at ${at} ends the trade.`;
    case 'chart':
      return `${close}, ${basis.name}, is worth a new debate.`;
    case 'range':
      return `${close} is a large move for this horizon, and is worth a new debate.`;
    case 'rules': {
      const { reading, until, withNoMove } = basis;
      const bound = until === null ? '' : `, ${side === 'above' ? 'up' : 'down'} to ${formatPrice(until)},`;
      const counts = reading?.change === 'appears' ? 'then count' : 'no longer count';
      const why = reading ? `: the rules would ${counts} ${reading.name}` : '';
      return withNoMove
        ? `Even with no move, the next ${closeName(timeframe)} would make it a ${action}${why}. So would one ${side} ${at}${bound.slice(0, -1)}.`
        : `${close}${bound} would make it a ${action}${why}.`;
    }
  }
}

export interface LevelsInWords {
  title: string;
  /** One for each level, the upper one first. */
  sentences: string[];
  /** The small print, which belongs beside them. Null when no level claims an action. */
  note: string | null;
}

/** Null when the verdict has no levels: it is an older one, or its prices are stale or halted. */
export function describeLevels(verdict: WithLevels & Pick<Verdict, 'action'>): LevelsInWords | null {
  const levels = levelsForUser(verdict).changes;
  if (levels.length === 0) return null;
  const isTested = levels.some(({ basis }) => basis.kind === 'rules');
  return {
    title: verdict.action === 'HOLD' ? 'What would make it a trade' : 'What would change the call',
    sentences: levels.map(describeLevel),
    note: isTested
      ? 'That is what the rule agents say if the next bar closes there and all else stays as it is.'
      : null,
  };
}
