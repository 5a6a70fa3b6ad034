import { homedir } from 'node:os';
import { foldStored, type StoredEvent } from '../../../shared/debate/any-session';
import { candleSchema, type Candle } from '../../../shared/market';
import type { SentCall } from '../../../shared/review/calls';
import { isoTime } from '../../../shared/time';
import { addFollowUp, readFollowUps } from '../../debate/followup/store';
import { formatOf } from '../../debate/formats';
import { saveCandles } from '../../debate/sessions/candle-sets';
import { queueForSearch } from '../../debate/sessions/queries';
import type { Database } from '../../store/database';
import type { Foundation } from '../foundation';
import { readJournal } from '../library/journals';
import {
  DOCUMENT_KIND,
  DOCUMENT_VERSION,
  callSchema,
  eventsOf,
  type SessionDocument,
} from './document/document';

function importedCalls(database: Database, id: string): SentCall[] {
  const stored = database.prepare<[string], string>('SELECT json FROM imported_calls WHERE session_id = ?');
  return JSON.parse(stored.pluck().get(id) ?? '[]') as SentCall[];
}

/** The requests that a session's file told of, and then those that it sent here. */
export function callsOf({ database, log, models }: Foundation, id: string): SentCall[] {
  return [...importedCalls(database, log.summary(id).id), ...models.sentCalls(id)];
}

/** The message of a failure can name a file of this machine. */
export function withoutLocalPaths<Value>(value: Value, { host }: Foundation): Value {
  const folders = [host.home, homedir()].filter((folder) => /[\\/]./.test(folder));
  return JSON.parse(JSON.stringify(value), (name, field: unknown) =>
    name === 'message' && typeof field === 'string'
      ? folders.reduce((text, folder) => text.replaceAll(folder, '~'), field)
      : field,
  ) as Value;
}

/** An article may have come over plain http, and a file with such a link is refused. */
const withHttpsLinks = (events: StoredEvent[]): StoredEvent[] =>
  events.map((event) => {
    if (event.type !== 'started' || !event.dossier.reading) return event;
    const { reading } = event.dossier;
    const documents = reading.documents.map((one) =>
      one.url?.startsWith('https://') ? one : { ...one, url: null },
    );
    return { ...event, dossier: { ...event.dossier, reading: { ...reading, documents } } };
  });

/** Sources build candles in their own ways, and a document must not depend on that. */
const inFieldOrder = (candle: Candle): Candle => candleSchema.parse(candle);

/** The events with their times, of a session in the bin too. */
export function loadLog(parts: Foundation, id: string): SessionDocument['events'] {
  // A clock that was set back must not make the file read as out of order.
  const times = parts.database
    .prepare<[string], number>(
      'SELECT MAX(at) OVER (ORDER BY seq) FROM events WHERE session_id = ? ORDER BY seq',
    )
    .pluck()
    .all(id);
  const events = withHttpsLinks(withoutLocalPaths(parts.log.events(id), parts));
  return events.map((event, seq) => ({ seq, at: isoTime(times[seq] ?? 0), event }));
}

/** The session as it stands, read in one transaction. */
export function loadDocument(parts: Foundation, id: string): SessionDocument {
  const { database, log } = parts;
  return database.transaction((): SessionDocument => {
    const { createdAt } = log.summary(id);
    const daily = log.candles(id, 'daily');
    return {
      kind: DOCUMENT_KIND,
      version: DOCUMENT_VERSION,
      id,
      createdAt,
      journal: readJournal(database, id),
      events: loadLog(parts, id),
      followUps: readFollowUps(database, id),
      calls: callsOf(parts, id).map((call) => callSchema.parse(call)),
      candles: log.candles(id).map(inFieldOrder),
      dailyCandles: daily.length > 0 ? daily.map(inFieldOrder) : null,
    };
  })();
}

/** Stores the log and the candles. Call it in a transaction. */
export function storeDocument({ database }: Foundation, document: SessionDocument): void {
  const { id, createdAt, events, candles, dailyCandles: daily } = document;
  const session = foldStored(id, eventsOf(document));
  const summarised = formatOf(session).summarise(session, createdAt);
  const summary = {
    ...summarised,
    // Otherwise a file could add a run to one of the user's own debates.
    sampleGroup: null,
    // Lists leave a backtest's sessions to their backtest, and this one has none here.
    ...(summarised.startedBy === 'backtest' && { startedBy: undefined }),
    ...(session.format !== 'imported' && { imported: true }),
  };
  database
    .prepare(
      'INSERT INTO sessions (id, symbol, status, summary_json, candles_hash, daily_hash) VALUES (?, ?, ?, ?, ?, ?)',
    )
    .run(
      id,
      summary.symbol,
      session.status,
      JSON.stringify(summary),
      saveCandles(database, candles),
      daily && saveCandles(database, daily),
    );
  const insert = database.prepare('INSERT INTO events (session_id, seq, at, json) VALUES (?, ?, ?, ?)');
  for (const { seq, at, event } of events) insert.run(id, seq, Date.parse(at), JSON.stringify(event));
  queueForSearch(database, id);
}

function lacking<Entry>(stored: readonly Entry[], offered: readonly Entry[]): Entry[] {
  const known = new Set(stored.map((entry) => JSON.stringify(entry)));
  return offered.filter((entry) => !known.has(JSON.stringify(entry)));
}

/** Adds the follow-ups and requests that an imported session lacks: a later export may have more. */
export function storeExchanges(parts: Foundation, id: string, { followUps, calls }: SessionDocument): void {
  const { database } = parts;
  for (const followUp of lacking(readFollowUps(database, id), followUps)) addFollowUp(database, id, followUp);
  const stored = callsOf(parts, id).map((call) => callSchema.parse(call));
  database
    .prepare('INSERT OR REPLACE INTO imported_calls VALUES (?, ?)')
    .run(id, JSON.stringify([...importedCalls(database, id), ...lacking(stored, calls)]));
}
