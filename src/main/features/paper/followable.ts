import type { Session } from '../../../shared/debate/session';
import type { PaperOrder } from '../../../shared/paper/account';
import { describeDuration } from '../../../shared/time';
import { limitSize } from '../../debate/constitution/sizing';
import { isStaleAt } from '../../debate/constitution/vetoes';
import { directionOf } from '../ledger/ledger';

/** Why the session's verdict can't be followed at that time, whatever the account holds; null if it can. */
export function refusalOf({ verdict, dossier, terms }: Session, atMs: number): string | null {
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
export function orderFor(session: Session, placedAt: number): Omit<PaperOrder, 'id'> {
  const { id, symbol, verdict, dossier } = session;
  const share = shareOf(session);
  return {
    symbol,
    sessionId: id,
    status: 'pending',
    placedAt,
    direction: directionOf(verdict?.action ?? 'HOLD', share, true),
    share: Math.abs(share),
    stop: verdict?.plan?.stop ?? null,
    target: verdict?.plan?.target ?? null,
    basis: null,
    regime: dossier.regime?.name ?? null,
    note: null,
  };
}
