import type { Session } from '../../../shared/debate/session';
import { badInput } from '../../../shared/errors';
import type { PaperListing } from '../../../shared/paper/account';
import { firstDoubt } from '../../analysis/price-gate/gate';
import { countLeading } from '../../analysis/search';
import type { Foundation } from '../foundation';
import { FilePrices } from '../record/file-prices';
import { priceSourceOf, type PriceSource } from '../record/price-source';
import { ANCHOR_BARS, anchorOf, scaleOnto } from '../record/scoring/price-scale';
import type { PaperStore } from './paper-store';
import type { FileBars, Followed } from './prices';

// A copy of a file no longer shows that its last bar was saved while still open, so nothing here rests on one.

function sourceOf({ instrument: { symbol }, timeframe, anchor, last }: Followed): PriceSource | null {
  return anchor ? { kind: 'file', exchange: null, symbol, timeframe, anchor, asOfMs: last.closedAt } : null;
}

/** What the account wants later files of. */
export function awaitedFiles(store: PaperStore): PriceSource[] {
  return [...store.activeAssets(), ...store.holds()].flatMap((followed) => sourceOf(followed) ?? []);
}

/** Where a position on the session's file would begin. One that is `active` must be on the same prices. */
export function fileListing(parts: Foundation, session: Session, active: PaperListing | undefined): Followed {
  const { instrument } = session.dossier;
  const daily = parts.log.candles(session.id, 'daily');
  const { timeframe } = priceSourceOf(parts, session, daily);
  const all = timeframe === session.dossier.timeframe ? parts.log.candles(session.id) : daily;
  const bar = all.at(-2);
  if (!bar) throw badInput('This verdict has too few prices to know a later file by.');
  if (active && (active.timeframe !== timeframe || scaleOnto(active.anchor ?? [], all) === null)) {
    throw badInput(
      `The paper account trades ${session.symbol} on other prices than this file's. Debate on those, or close that position first.`,
    );
  }
  const last = { closedAt: bar.closedAt, close: bar.close };
  return { instrument, exchange: null, timeframe, anchor: anchorOf(all.slice(0, -1)), last };
}

/**
 * The bars of the furthest file that carries these prices on, as it has them, up to any jump that is in doubt.
 * Of those before `fromMs`, it gives only as many as an anchor needs.
 */
export function fileBars(
  { database, clock }: Pick<Foundation, 'database' | 'clock'>,
  followed: Followed,
  fromMs: number,
): FileBars {
  const source = sourceOf(followed);
  const problem = 'It is traded on your price files; add a later one.';
  for (const { candles, adjusted, doubts } of source ? new FilePrices(database).after(source) : []) {
    if (scaleOnto(followed.anchor ?? [], candles) === null) continue;
    const whole = candles.slice(0, -1).filter(({ closedAt }) => closedAt <= clock.now());
    const { question, isBefore } = firstDoubt(doubts, followed.last.closedAt);
    const bars = whole
      .filter(isBefore)
      .map((bar, at) => ({ ...bar, adjustment: (adjusted[at]?.close ?? bar.close) / bar.close }));
    const earlier = countLeading(bars, ({ closedAt }) => closedAt < fromMs);
    return { bars: bars.slice(Math.max(0, earlier - ANCHOR_BARS)), problem: question ?? problem };
  }
  return { bars: [], problem };
}
