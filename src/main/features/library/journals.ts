import { badInput } from '../../../shared/errors';
import { journalSchema, type Journal, type NoteEdit } from '../../../shared/library/journal';
import { queueForSearch } from '../../debate/sessions/queries';
import type { SessionLog } from '../../debate/sessions/session-log';
import type { Database } from '../../store/database';

export function readJournal(database: Database, id: string): Journal {
  const notes = database
    .prepare<[string], Omit<Journal, 'tags'>>('SELECT note, did FROM session_notes WHERE session_id = ?')
    .get(id);
  const tags = database.prepare<[string], string>(
    'SELECT tag FROM session_tags WHERE session_id = ? ORDER BY tag',
  );
  return { tags: tags.pluck().all(id), note: '', did: '', ...notes };
}

/** The user's tags and notes. Each change returns the journal as it then stands. */
export class Journals {
  constructor(
    private readonly database: Database,
    private readonly log: SessionLog,
  ) {}

  read(id: string): Journal {
    return readJournal(this.database, this.log.summary(id).id);
  }

  /** Replaces it whole, as an import does. It joins the caller's transaction, if there is one. */
  write(id: string, journal: Journal): Journal {
    return this.change(id, () => journal);
  }

  note(id: string, { field, text, seen }: NoteEdit): Journal {
    return this.change(id, (journal) => {
      const stored = journal[field];
      const wouldLose = seen !== undefined && stored !== seen && !text.includes(stored);
      return { ...journal, [field]: wouldLose ? `${stored}\n\n${text}`.trimEnd() : text };
    });
  }

  append(id: string, field: NoteEdit['field'], text: string): Journal {
    return this.change(id, (journal) => ({
      ...journal,
      [field]: [journal[field], text].filter(Boolean).join('\n'),
    }));
  }

  /** `remove` is spelt as stored: see `plainTag`. */
  tag(id: string, add: readonly string[], remove: readonly string[]): Journal {
    return this.change(id, (journal) => ({
      ...journal,
      tags: [...new Set([...journal.tags, ...add])].filter((tag) => !remove.includes(tag)),
    }));
  }

  private change(id: string, edit: (journal: Journal) => Journal): Journal {
    const { database } = this;
    return this.log.atomically(() => {
      const { data, error } = journalSchema.safeParse(edit(this.read(id)));
      if (!data) throw badInput(`${error.issues[0]?.message}.`);
      database.prepare('INSERT OR REPLACE INTO session_notes VALUES (?, ?, ?)').run(id, data.note, data.did);
      database.prepare('DELETE FROM session_tags WHERE session_id = ?').run(id);
      for (const tag of new Set(data.tags))
        database.prepare('INSERT INTO session_tags VALUES (?, ?)').run(id, tag);
      queueForSearch(database, id);
      return this.read(id);
    });
  }
}
