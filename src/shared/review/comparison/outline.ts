import type { StoredSession } from '../../debate/any-session';
import { formatNumber, formatPrice, signed } from '../../figures';
import type { HarvestSession, ImportedSession } from '../../harvest/session';
import { ENDING_NAMES, planHeadline } from '../../harvest/wording';
import { FORMAT_NAMES } from '../../debate/seats';
import type { Session } from '../../debate/session';
import { describePosition } from '../../debate/verdict-wording';
import { auditEnding, auditHeadline } from '../../harvest/audit';
import { formatMoney } from '../../money';
import { described, type Described } from './rows';

export function titleOf(session: StoredSession): string {
  if (session.format === 'imported') return 'Imported harvest debate';
  if (session.format !== 'harvest') return `${session.symbol}, ${FORMAT_NAMES[session.format].toLowerCase()}`;
  return session.terms.only ? `Holding review: ${session.terms.only}` : 'Harvest debate';
}

function ofAsset({ dossier, verdict, status, rounds, asOf, terms }: Session): Described {
  const { origin, timeframe, instrument } = dossier;
  const price = (value: number): string => `${formatPrice(value)} ${instrument.currency ?? ''}`.trim();
  return described({
    Verdict: verdict?.action ?? `no verdict (${status})`,
    'In full': verdict && verdict.headline !== verdict.action && verdict.headline,
    Hypothetical: terms.hypothetical && 'yes, and never scored',
    'As of': `${asOf.slice(0, 16).replace('T', ' ')} UTC`,
    Prices: `${origin.kind === 'sample' ? 'sample' : origin.label}, ${timeframe} bars`,
    Regime: dossier.regime?.name,
    'Rounds held': String(rounds.length),
    Consensus: verdict && signed(formatNumber(verdict.consensus, 1)),
    Confidence: verdict?.confidence.toFixed(2),
    Position: verdict && describePosition(verdict),
    Stop: verdict?.plan && price(verdict.plan.stop),
    Target: verdict?.plan && price(verdict.plan.target),
    Constitution: verdict?.ruling.result,
  });
}

const ofHarvest = ({ outcome, book, status, rounds }: HarvestSession): Described =>
  described({
    Verdict: outcome ? planHeadline(outcome, book.currency) : `no plan (${status})`,
    'As of': book.today,
    'Rounds held': String(rounds.length),
    Ending: outcome && ENDING_NAMES[outcome.ending],
    'Tax saved this year': outcome && formatMoney(outcome.plan.taxSaved, book.currency),
    'Extra loss carried forward': outcome && formatMoney(outcome.plan.extraCarryForward, book.currency),
  });

function ofAudit({ audit }: ImportedSession): Described {
  return described({
    Verdict: `${auditHeadline(audit)} (imported and unchecked)`,
    'As of': audit.started_at.slice(0, 10),
    'Rounds held': String(audit.rounds.length),
    Ending: auditEnding(audit),
  });
}

/** What a session was about and what it came to. */
export function outlineOf(session: StoredSession): Described {
  if (session.format === 'imported') return ofAudit(session);
  return session.format === 'harvest' ? ofHarvest(session) : ofAsset(session);
}
