import type { Dossier } from '../../../shared/dossier/dossier';
import { DAY_MS } from '../../../shared/time';
import { timeframeMs } from '../../../shared/timeframe';
import { rememberUpTo } from '../../analysis/remember';
import { clamp } from '../../analysis/statistics';
import { factsIn } from '../../dossier/fact-index';
import { SPANS, type Span } from './spans';

/** 1 within the span. Outside it, about a half at four times the distance from its edge, and a fifth at ten times. */
export function bearingOf({ from, to }: Span, horizon: number): number {
  const ratio = horizon / clamp(horizon, from, to);
  return (2 * ratio) / (1 + ratio * ratio);
}

type Call = Pick<Dossier, 'facts' | 'timeframe'>;

export const horizonOf = (dossier: Pick<Dossier, 'facts'>): number | undefined =>
  factsIn(dossier).get('horizon')?.value;

const spansOf = rememberUpTo(20, (group: string): Span[] =>
  group === 'prices'
    ? ['signal.weekMove', 'signal.monthMove'].flatMap((rule) => SPANS[rule] ?? [])
    : Object.entries(SPANS).flatMap(([rule, span]) => (rule.startsWith(`${group}.`) ? span : [])),
);

/** A specialist's facts, or the recent `prices`, bear on a call as much as the best suited of their readings. */
export function groupBearing(group: string, dossier: Pick<Dossier, 'facts'>): number {
  const horizon = horizonOf(dossier);
  return horizon === undefined ? 1 : Math.max(...spansOf(group).map((span) => bearingOf(span, horizon)));
}

const LENGTHS: [underDays: number, words: string][] = [
  [1, 'hours'],
  [10, 'days'],
  [60, 'weeks'],
  [365, 'months'],
];
const inWords = (days: number): string => LENGTHS.find(([under]) => days < under)?.[1] ?? 'a year or more';

/** A smaller discount is not worth a sentence. */
const SAID_UNDER = 0.9;
const LITTLE = 0.35;

/** What is left of a reading, from 0 to 1, and the sentences that say why. Each starts with a space. */
export interface Discount {
  share: number;
  note: string;
}

function horizonDiscount(span: Span | undefined, dossier: Call): Discount {
  const horizon = horizonOf(dossier);
  if (!span || horizon === undefined) return { share: 1, note: '' };
  const unitDays = span.inBars ? timeframeMs(dossier.timeframe) / DAY_MS : 1;
  const share = bearingOf(span, horizon / unitDays);
  if (share >= SAID_UNDER) return { share, note: '' };
  const worth = share < LITTLE ? 'little' : 'less';
  const note =
    horizon < span.from * unitDays
      ? ` It takes ${inWords(span.from * unitDays)} to tell, so it counts for ${worth} here.`
      : ` It fades within ${inWords(span.to * unitDays)}, so it counts for ${worth} here.`;
  return { share, note };
}

/**
 * The discount of each reading, given its signed force. Each is weighed by the call's horizon. Of the views of one trend,
 * the strongest then counts in full, the next a half, the next a quarter, so that together they never double it.
 */
export function discountsOf<Found extends { rule?: string }>(
  found: readonly Found[],
  forceOf: (reading: Found) => number,
  dossier: Call,
): Discount[] {
  const trends: { force: number; discount: Discount }[] = [];
  const discounts = found.map((reading) => {
    const span = SPANS[reading.rule ?? ''];
    const discount = horizonDiscount(span, dossier);
    const force = forceOf(reading) * discount.share;
    if (force === 0) return { ...discount, note: '' };
    if (span?.isTrend) trends.push({ force, discount });
    return discount;
  });
  const counted = { up: 0, down: 0 };
  for (const { force, discount } of trends.sort((a, b) => Math.abs(b.force) - Math.abs(a.force))) {
    const earlier = counted[force > 0 ? 'up' : 'down']++;
    if (earlier === 0) continue;
    discount.share /= 2 ** earlier;
    discount.note = discount.note
      ? `${discount.note} Its trend is counted already.`
      : ' That trend is counted already, so this adds only a part.';
  }
  return discounts;
}
