import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Imported } from '../../../shared/export/api';
import type { Journal } from '../../../shared/library/journal';
import type { Foundation } from '../foundation';
import { Journals } from '../library/journals';
import type { SessionDocument } from './document/document';
import { publicDocument } from './privacy/public-session';
import { loadLog, storeDocument, storeExchanges } from './stored-document';

/** Whether the stored log is the file's, or has gone on since. A file of a running debate ends in a stop of its own. */
function isStored(parts: Foundation, id: string, document: SessionDocument): boolean {
  const { events } = document;
  const stored = { ...document, id, events: loadLog(parts, id) };
  const told = events.at(-1)?.event.type === 'stopped' ? events.slice(0, -1) : events;
  const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const begins = ({ events: log }: SessionDocument): boolean =>
    told.every(({ event }, seq) => isDeepStrictEqual(asJson(event), asJson(log[seq]?.event)));
  // The file may be this session's export without the private parts.
  return begins(stored) || (stored.events.length > 0 && begins(publicDocument(stored)));
}

/** The file's own id, unless another session has it or once had it: a scored call and spending outlive their session. */
function placeFor(parts: Foundation, document: SessionDocument): { id: string; isKnown: boolean } {
  const isTaken = parts.database.prepare<{ id: string }>(
    'SELECT 1 FROM sessions WHERE id = @id UNION SELECT 1 FROM erased_sessions WHERE id = @id',
  );
  let { id } = document;
  while (isTaken.get({ id })) {
    if (isStored(parts, id, document)) return { id, isKnown: true };
    id = createHash('sha256').update(id).update(JSON.stringify(document.events)).digest('hex').slice(0, 12);
  }
  return { id, isKnown: false };
}

function bothTexts(own: string, other: string): string {
  if (own.includes(other)) return own;
  return other.includes(own) ? other : `${own}\n\n${other}`;
}

const merged = (own: Journal, other: Journal): Journal => ({
  tags: [...new Set([...own.tags, ...other.tags])],
  note: bothTexts(own.note, other.note),
  did: bothTexts(own.did, other.did),
});

/** Never changes a stored log, and only adds to a journal. Call it in a transaction. */
export function importDocument(parts: Foundation, document: SessionDocument): Imported {
  const { database, log } = parts;
  const { id, isKnown } = placeFor(parts, document);
  if (isKnown) log.revive(id);
  else storeDocument(parts, { ...document, id });
  // A session that was run here is not labelled as imported, so a file may add no replies or prompts to it.
  if (log.isImported(id)) storeExchanges(parts, id, document);
  const journals = new Journals(database, log);
  journals.write(id, merged(journals.read(id), document.journal));
  return { session: log.summary(id), result: isKnown ? 'known' : id === document.id ? 'added' : 'renamed' };
}
