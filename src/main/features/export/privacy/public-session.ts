import { foldStored, byKind, kindOf, type StoredEvent } from '../../../../shared/debate/any-session';
import type { SessionEvent, StartedEvent } from '../../../../shared/debate/events';
import type { SessionSummary } from '../../../../shared/debate/session-views';
import { WITHHELD } from '../../../../shared/export/withheld';
import type { Audit } from '../../../../shared/harvest/audit';
import type { LibraryItem } from '../../../../shared/library/views';
import { auditOf } from '../../../debate/harvest/audit/write';
import { WHOLE_PORTFOLIO } from '../../../debate/harvest/summary';
import { eventsOf, type SessionDocument } from '../document/document';
import { publicAssetEvents } from './asset-events';
import { publicAudit } from './audit';
import { publicPart, shown } from './policy';
import { ODDS, publicSize } from './verdict';

function publicLog(document: SessionDocument): SessionDocument['events'] {
  const { id, createdAt, events: entries } = document;
  const events = eventsOf(document);
  const at = (seq: number): string => entries.at(seq)?.at ?? createdAt;
  const votesOf = (audit: Audit): StoredEvent[] => [
    { type: 'audit-imported', audit: publicAudit(id, audit) },
  ];
  const seen = byKind<StoredEvent[]>(foldStored(id, events), {
    asset: () => publicAssetEvents(events[0] as StartedEvent, events as SessionEvent[]),
    harvest: (session) => votesOf(auditOf(session, createdAt, at(-1)) as Audit),
    imported: ({ audit }) => votesOf(audit),
  });
  return seen.map((event, seq) => ({ seq, at: at(seq), event }));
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
  const namesHoldings = kindOf(summary) !== 'asset';
  const verdict = summary.verdict && {
    ...summary.verdict,
    position: publicSize(summary.verdict.position, summary.verdict, holds),
  };
  const seen = publicPart(
    { ...summary, verdict },
    {
      ...shown('id', 'format', 'status', 'createdAt', 'asOf', 'timeframe', 'origin', 'models'),
      ...shown('sampleGroup', 'startedBy', 'imported', 'withheld'),
      symbol: (symbol) => (namesHoldings ? WHOLE_PORTFOLIO : symbol),
      name: (name) => (namesHoldings ? WITHHELD : name),
      verdict: {
        ...shown('action', 'headline', 'consensus', 'confidence'),
        position: true,
        plan: shown('entry', 'stop', 'target'),
        odds: ODDS,
      },
      plan: () => WITHHELD,
      hypothetical: shown('of', 'changes'),
    },
  );
  return { ...seen, withheld: true };
}
