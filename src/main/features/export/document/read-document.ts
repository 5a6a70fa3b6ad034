import { restatedOnSleeve } from '../../../../shared/backtest/sleeve';
import { foldStored } from '../../../../shared/debate/any-session';
import type { Candle } from '../../../../shared/market';
import { readAudit } from '../../../debate/harvest/audit/read';
import { plausible } from './check-fields';
import { logFault } from './check-log';
import { DOCUMENT_KIND, DOCUMENT_VERSION, documentSchema, eventsOf, type SessionDocument } from './document';
import { faultIn, refusal } from './read-json';

/** Its `kind` or its `events` is enough, so that a damaged export is not refused as a faulty audit file. */
export function isDocument(json: unknown): json is Record<string, unknown> {
  if (typeof json !== 'object' || json === null) return false;
  return ('kind' in json && json.kind === DOCUMENT_KIND) || ('events' in json && !('session_id' in json));
}

/** A debate that was running is stopped where the file ends, since nothing runs it here. */
export function ended(document: SessionDocument): SessionDocument {
  const { id, events } = document;
  const last = events.at(-1);
  if (!last || foldStored(id, eventsOf(document)).status !== 'running') return document;
  return {
    ...document,
    events: [...events, { seq: events.length, at: last.at, event: { type: 'stopped' } }],
  };
}

/** A backtest's session that lacks `onSleeve` was exported with the bars of the whole run, and sized on four sleeves. */
function withBacktestMended(document: SessionDocument): SessionDocument {
  const first = document.events[0]?.event;
  if (first?.type !== 'started' || first.terms.startedBy !== 'backtest' || first.terms.onSleeve)
    return document;
  const known = (candles: Candle[]): Candle[] =>
    candles.filter(({ closedAt }) => closedAt <= Date.parse(first.dossier.asOf));
  return {
    ...document,
    events: document.events.map((entry) => ({ ...entry, event: restatedOnSleeve(entry.event, first.terms) })),
    candles: known(document.candles),
    dailyCandles: document.dailyCandles && known(document.dailyCandles),
  };
}

/** Reads an exported session whole, or refuses it whole. */
export function readDocument(name: string, json: Record<string, unknown>): SessionDocument {
  if (typeof json.version === 'number' && json.version > DOCUMENT_VERSION) {
    throw refusal(
      name,
      `it is of version ${json.version}, from a newer Rostrum, and this one reads version ${DOCUMENT_VERSION}; update Rostrum`,
    );
  }
  const { data: document, error } = documentSchema.safeParse(json);
  if (!document) {
    const [issue] = error.issues;
    throw refusal(name, `${issue?.path.join('.').slice(0, 200)} is missing or not valid (${issue?.message})`);
  }
  const { events, followUps } = document;
  const first = events[0]?.event;
  if (first?.type === 'audit-imported') readAudit(name, first.audit);
  // An audit's other fields are its writer's own, whatever their names.
  const implausible = first?.type === 'audit-imported' ? null : faultIn({ events, followUps }, plausible);
  if (implausible) throw refusal(name, implausible);
  const mended = withBacktestMended(document);
  const fault = logFault(mended);
  if (fault) throw refusal(name, fault);
  return ended(mended);
}
