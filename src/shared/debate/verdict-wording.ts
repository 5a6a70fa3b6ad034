import { formatDecimal, formatNumber } from '../figures';
import { formatMoney } from '../money';
import type { Action } from './statement';
import type { Article, Sizing, Verdict } from './verdict';

export const ARTICLE_RESULTS: Record<Article['result'], string> = {
  passed: 'passed',
  reduced: 'reduced',
  vetoed: 'vetoed',
  unchecked: 'not checked',
  'not-applicable': 'n/a',
  withheld: 'withheld',
};

/** What a verdict's shares are shares of. */
export const capitalName = (onSleeve: boolean | undefined): string => (onSleeve ? 'the sleeve' : 'capital');

function describeShare({ position, shareOfCapital, onSleeve }: Verdict): string {
  if (position === null || shareOfCapital === null) return 'Change nothing.';
  if (position === 0) return 'Position 0: hold none of it.';
  const share = `${formatNumber(Math.abs(shareOfCapital), 2)}% of ${capitalName(onSleeve)}`;
  // Only what is held already can be past the cap, and it must not read as a size to aim for.
  if (position > 100) return `Add nothing: the ${share} that you hold is already over the cap.`;
  return `Position ${formatNumber(position, 1)}: ${position > 0 ? `hold ${share}` : `short ${share}`}.`;
}

export function describePosition(verdict: Verdict): string {
  if (verdict.withheld === 'size') return 'The size is withheld as private.';
  return `${describeShare(verdict)}${verdict.withheld ? ' The amounts are withheld as private.' : ''}`;
}

export function describeSizing(
  { currency, amount, trade, units, lossAtStop, note, sleeve }: Sizing,
  action: Action,
): string {
  const money = (decimal: string): string => formatMoney(decimal, currency, 'as-written');
  const deal = /[1-9]/.test(trade)
    ? `${action === 'BUY' ? 'Buy' : 'Sell'} ${money(trade)}${units === null ? '' : ` (${formatDecimal(units)} units)`}`
    : 'Add nothing';
  const total = trade === amount ? '' : `, for a position of ${money(amount)}`;
  const base = sleeve
    ? ` The sleeve is the ${money(sleeve)} that the backtest gave this asset at its start.`
    : '';
  return `${deal}${total}; ${money(lossAtStop)} is lost at the stop.${base}${note ? ` ${note}` : ''}`;
}
