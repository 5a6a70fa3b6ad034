import { foldStored, type StoredEvent } from '../../../shared/debate/any-session';
import type { SessionEvent } from '../../../shared/debate/events';
import type { SessionSummary } from '../../../shared/debate/session-views';
import { WITHHELD } from '../../../shared/export/withheld';
import type { Audit } from '../../../shared/harvest/audit';
import type { HarvestSession, ImportedSession } from '../../../shared/harvest/session';
import type { LibraryItem } from '../../../shared/library/views';
import { auditOf } from '../../debate/harvest/audit/write';
import { WHOLE_PORTFOLIO } from '../../debate/harvest/summary';
import { eventsOf, type SessionDocument } from '../document/document';
import { publicAssetEvents } from './asset-events';
import { publicAudit } from './audit';
import { publicPart, shown } from './policy';
import { sizeTellsHolding } from './verdict';

function publicLog(document: SessionDocument): SessionDocument['events'] {
  const { id, createdAt, events: entries } = document;
  const events = eventsOf(document);
  const [first] = events;
  const at = (seq: number): string => entries.at(seq)?.at ?? createdAt;
  const logOf = (seen: StoredEvent[]): SessionDocument['events'] =>
    seen.map((event, seq) => ({ seq, at: at(seq), event }));
  if (first?.type === 'started') return logOf(publicAssetEvents(first, events as SessionEvent[]));
  const session = foldStored(id, events) as HarvestSession | ImportedSession;
  const audit =
    session.format === 'imported' ? session.audit : (auditOf(session, createdAt, at(-1)) as Audit);
  return logOf([{ type: 'audit-imported', audit: publicAudit(id, audit) }]);
}

/** The session as others may see it. Every export without the private parts is made from this, and from nothing else. */
export function publicDocument(document: SessionDocument): SessionDocument {
  const candle = shown('time', 'closedAt', 'open', 'high', 'low', 'close', 'volume');
  return publicPart(document, {
    ...shown('kind', 'version', 'id', 'createdAt'),
    journal: () => ({ tags: [], note: '', did: '' }),
    events: () => publicLog(document),
    followUps: () => [],
    calls: () => [],
    candles: candle,
    dailyCandles: candle,
  });
}

export function publicItem(item: LibraryItem, holds: boolean): LibraryItem {
  const { outcome, tags } = item;
  return { ...publicSummary(item, holds), outcome, tags: tags.length > 0 ? [WITHHELD] : [] };
}

/** `holds` tells whether the debate was given a holding. */
export function publicSummary(summary: SessionSummary, holds: boolean): SessionSummary {
  const isHarvest = summary.format === 'harvest';
  const hidesSize = summary.verdict !== null && sizeTellsHolding(summary.verdict, holds);
  const seen = publicPart(summary, {
    ...shown('id', 'format', 'status', 'createdAt', 'asOf', 'timeframe', 'origin', 'models'),
    ...shown('sampleGroup', 'startedBy', 'imported', 'withheld'),
    symbol: (symbol) => (isHarvest ? WHOLE_PORTFOLIO : symbol),
    name: (name) => (isHarvest ? WITHHELD : name),
    verdict: {
      ...shown('action', 'headline', 'consensus', 'confidence'),
      position: (position) => (hidesSize ? null : position),
    },
    plan: () => WITHHELD,
    hypothetical: shown('of', 'changes'),
  });
  return { ...seen, withheld: true };
}
