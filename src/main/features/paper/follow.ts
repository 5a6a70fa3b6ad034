import type { Session } from '../../../shared/debate/session';
import { badInput, RostrumError, unavailable } from '../../../shared/errors';
import type {
  Basis,
  PaperAccount,
  PaperAsset,
  PaperListing,
  PaperOrder,
} from '../../../shared/paper/account';
import { DAY_MS, describeDuration } from '../../../shared/time';
import { isIntraday } from '../../../shared/timeframe';
import { splitsSince } from '../../analysis/splits';
import { limitSize } from '../../debate/constitution/sizing';
import { isStaleAt } from '../../debate/constitution/vetoes';
import { NOT_IMPORTED } from '../../debate/sessions/queries';
import type { Foundation } from '../foundation';
import { directionOf } from '../ledger/ledger';
import { fileListing } from './files';
import { loadBars, needsPar } from './market';
import type { PaperStore } from './paper-store';
import type { Followed } from './prices';

/** Far enough back to find a bar before any weekend or holiday. */
const LOOK_BACK_MS = 10 * DAY_MS;

export function requireAccount(store: PaperStore): PaperAccount {
  const account = store.account();
  if (!account) throw badInput('There is no paper account yet. Start one, with a capital and a currency.');
  return account;
}

export const stands = ({ status }: PaperOrder): boolean => status !== 'cancelled' && status !== 'refused';

/** Why the session's verdict can't be followed at that time, whatever the account holds; null if it can. */
function refusalOf({ verdict, dossier, terms }: Session, atMs: number): string | null {
  if (!verdict) return 'This debate has no verdict to follow.';
  if (dossier.origin.kind === 'sample')
    return "The sample's prices ended in 2018. Debate a live symbol and follow that.";
  if (terms.hypothetical)
    return 'This is a what-if rerun on changed inputs. Follow the debate that it came from.';
  if (terms.startedBy === 'backtest')
    return "This verdict is a backtest's. The paper account trades only from now on.";
  if (verdict.action === 'HOLD') return 'HOLD changes nothing, so there is nothing to follow.';
  if (isStaleAt(dossier, terms.rules, atMs)) {
    const age = describeDuration(atMs - Date.parse(dossier.bars.lastClosedAt));
    const where = dossier.origin.kind === 'file' ? ', on a file that is up to date,' : '';
    return `This verdict is stale: its last price is ${age} old. Debate ${dossier.symbol} again${where} and follow that.`;
  }
  return null;
}

/** A BUY is never sized below what the user really holds, which may be past the limits. The account keeps to them. */
function shareOf({ verdict, dossier, terms }: Session): number {
  const wantedShare = verdict?.shareOfCapital ?? 0;
  const valueOf = (id: string): number | undefined => dossier.facts.find((fact) => fact.id === id)?.value;
  if (!verdict?.plan || wantedShare <= 0 || !valueOf('held')) return wantedShare;
  const { entry, stop } = verdict.plan;
  const moves = { stopMove: (Math.abs(entry - stop) / entry) * 100, varMove: -(valueOf('var.1d') ?? 0) };
  return limitSize({ wantedShare, heldShare: 0, ...moves }, terms).share;
}

/** What the verdict asks of the account. A short share is there only if shorts were allowed in its debate. */
function orderFor(session: Session, placedAt: number): Omit<PaperOrder, 'id'> {
  const { id, symbol, verdict, dossier } = session;
  const share = shareOf(session);
  const [direction, sellShare] = [
    directionOf(verdict?.action ?? 'HOLD', share, true),
    verdict?.sellShare ?? 1,
  ];
  return {
    symbol,
    sessionId: id,
    status: 'pending',
    placedAt,
    direction,
    share: direction === 'none' ? 0 : Math.abs(share),
    ...(sellShare < 1 && { sellShare }),
    stop: verdict?.plan?.stop ?? null,
    target: verdict?.plan?.target ?? null,
    basis: null,
    regime: dossier.regime?.name ?? null,
    note: null,
  };
}

/** Why this account can't follow the verdict at that time; null if it can. */
export function whyNot(
  { log }: Foundation,
  store: PaperStore,
  session: Session,
  atMs: number,
): string | null {
  if (log.isImported(session.id))
    return 'This verdict was imported, and a file can claim any date. Debate the symbol here and follow that.';
  const earlier = store.orderOf(session.id);
  if (earlier && stands(earlier)) return 'This verdict is followed already.';
  const refusal = refusalOf(session, atMs);
  if (refusal || orderFor(session, atMs).direction !== 'none') return refusal;
  const isHeld = store.activeAssets().some(({ instrument }) => instrument.symbol === session.symbol);
  return isHeld
    ? null
    : `The paper account holds no ${session.symbol} to sell, and this verdict opens no short.`;
}

const assetOf = (assets: PaperAsset[], { symbol }: Session): PaperAsset | undefined =>
  assets.find(({ instrument }) => instrument.symbol === symbol);

/** Which prices an asset is on. */
const placeOf = ({ exchange, timeframe, anchor }: PaperListing): string =>
  `${exchange} ${timeframe} ${!anchor}`;

interface Start {
  /** Where a new position would begin. */
  followed: Followed;
  basis: Basis;
}

/** A position keeps the exchange and the bars that it was opened on. */
async function onMarket(parts: Foundation, store: PaperStore, session: Session): Promise<Start> {
  const { instrument, origin, timeframe, bars: seen } = session.dossier;
  const active = assetOf(store.activeAssets(), session);
  if (active?.anchor) {
    throw badInput(
      `The paper account trades ${session.symbol} on your price files. Debate on a later file, or close that position first.`,
    );
  }
  const listing = active ?? {
    instrument,
    exchange: origin.exchange,
    timeframe: isIntraday(timeframe) ? timeframe : '1d',
  };
  const asOfMs = Date.parse(session.asOf);
  const { span, bars } = await loadBars(
    parts,
    listing,
    Math.min(Date.parse(seen.lastClosedAt), asOfMs) - LOOK_BACK_MS,
  );
  const index = bars.findLastIndex(({ closedAt }) => closedAt <= asOfMs);
  const [bar, candle] = [bars[index], span.candles[index]];
  if (!bar || !candle)
    throw unavailable(`${span.origin.label} no longer has the prices that this verdict saw.`);
  // Bars that an earlier position went through are never traded again.
  const tradedMs = Math.max(bar.closedAt, assetOf(store.assets(), session)?.last.closedAt ?? 0);
  const { closedAt, close } = bars.findLast((one) => one.closedAt <= tradedMs) ?? bar;
  return {
    followed: { ...listing, last: { closedAt, close } },
    basis: { closedAt: bar.closedAt, close: candle.close * splitsSince(span.splits, asOfMs) },
  };
}

async function onFile(parts: Foundation, store: PaperStore, session: Session): Promise<Start> {
  const { reader } = parts;
  const active = assetOf(store.activeAssets(), session);
  const inWorker = reader.runIf(reader.hasManyCandles(session.id), 'fileListing', { session, active });
  const followed = (await inWorker) ?? fileListing(parts, session, active);
  return { followed, basis: followed.last };
}

/** Places the verdict's order. `placedAt` is read once the prices are in, so that no open can slip by before it. */
export async function follow(
  parts: Foundation,
  store: PaperStore,
  session: Session,
  placedAt: () => number,
): Promise<PaperOrder> {
  const check = (): void => {
    const refusal = whyNot(parts, store, session, placedAt());
    if (refusal) throw badInput(refusal);
  };
  check();
  const [{ currency }, generation] = [requireAccount(store), store.generation()];
  const { followed, basis } = await (session.dossier.origin.kind === 'file' ? onFile : onMarket)(
    parts,
    store,
    session,
  );
  const isAtPar =
    assetOf(store.activeAssets(), session)?.isAtPar ||
    (await needsPar(parts, followed, { time: basis.closedAt }, currency));

  return store.atomically(() => {
    const active = assetOf(store.activeAssets(), session);
    if (store.generation() !== generation || placeOf(active ?? followed) !== placeOf(followed)) {
      throw unavailable('The paper account changed meanwhile. Try again.');
    }
    check();
    if (!active) {
      const { instrument, exchange, timeframe, anchor, last } = followed;
      const flow = assetOf(store.assets(), session)?.flow ?? '0';
      const empty = { holding: null, size: '0', worth: '0', problem: null };
      store.saveAsset({ instrument, exchange, timeframe, anchor, isAtPar, last, flow, ...empty });
    }
    return store.addOrder({ ...orderFor(session, placedAt()), basis });
  });
}

const NEW_VERDICTS = `
  SELECT id, (SELECT at FROM events WHERE session_id = sessions.id ORDER BY seq DESC LIMIT 1) AS reachedAt
  FROM sessions
  WHERE status = 'done' AND deleted_at IS NULL AND reachedAt >= @since
    AND summary_json ->> '$.verdict.action' IN ('BUY', 'SELL')
    AND summary_json ->> 'origin' IN ('exchange', 'yahoo', 'file')
    AND summary_json ->> 'startedBy' IS NOT 'backtest' AND ${NOT_IMPORTED}
    AND (@autoFollow = 'all' OR summary_json ->> 'startedBy' = 'watch')
    AND COALESCE(summary_json ->> 'sampleGroup', id) = id
    AND NOT EXISTS (SELECT 1 FROM paper_orders WHERE session_id = sessions.id)
  ORDER BY reachedAt, number`;

/**
 * Follows the verdicts that the standing choice covers, each from the moment it was reached: the choice was made
 * before them, so nothing is picked with hindsight. Returns, by symbol, why any must wait for another try.
 */
export async function followNewVerdicts(
  parts: Foundation,
  store: PaperStore,
  { isLastTry = false } = {},
): Promise<Map<string, string>> {
  const [account, generation] = [store.account(), store.generation()];
  const waiting = new Map<string, string>();
  if (!account || account.autoFollow === 'none') return waiting;
  const verdicts = parts.database
    .prepare<object, { id: string; reachedAt: number }>(NEW_VERDICTS)
    .all({ since: account.autoFollowSince, autoFollow: account.autoFollow });
  for (const { id, reachedAt } of verdicts) {
    if (store.generation() !== generation) break;
    const session = parts.log.read(id);
    // An asset's verdicts are followed in their order.
    if (waiting.has(session.symbol)) continue;
    try {
      await follow(parts, store, session, () => reachedAt);
    } catch (error) {
      if (!(error instanceof RostrumError)) throw error;
      if (error.kind === 'unavailable' && !isLastTry) waiting.set(session.symbol, error.message);
      else {
        const refused = { ...orderFor(session, reachedAt), status: 'refused' as const, note: error.message };
        store.atomically(
          () => store.generation() === generation && !store.orderOf(id) && store.addOrder(refused),
        );
      }
    }
  }
  return waiting;
}
